/* Quest's screen: its keys and taps, and what it shows in pixels and in letters. */
#include "core/games/quest/ui/screen.h"
#include "core/viewport.h"
#include "tests/support/quest.h"

static struct run *run;
static struct picture *picture;
static struct karst_canvas canvas;

static void look(void)
{
    picture_look(picture, run, 0);
    picture->frame.is_asked = picture->frame.is_live = true;
}

static void close_canvas(void *own)
{
    canvas_free(own);
}

static void begin(struct run *world, bool has_key_ups)
{
    run = world;
    picture = test_picture(&run->setup);
    picture->frame.has_key_ups = has_key_ups;
    test_defer(close_canvas, &canvas);
    look();
}

static void follow_turn(void)
{
    picture_next_turn(picture);
    for (int i = 0; i < run->events->count; i++)
        picture_event(picture, &run->events->list[i]);
    look();
}

/* Plays what a key made, and gives that as a line; "" if it made nothing. */
static const char *play(bool plays, const struct karst_input *input)
{
    char line[64];
    struct karst_text text = TEXT(line);
    if (plays) {
        quest_format(input, &text);
        quest_order(run, 0, line);
        follow_turn();
    }
    return test_format("%s", line);
}

static const char *press(int key)
{
    struct karst_input input;
    return play(picture_key(picture, key, &input) == KARST_KEY_PLAYS, &input);
}

static const char *release(int key)
{
    struct karst_input input;
    return play(picture_key_up(picture, key, &input), &input);
}

static const char *tap(int across, int down)
{
    return press(KEY_FIRST_TILE + (FIELD_Y + down) * KEYS_A_ROW + FIELD_X + across);
}

static const char *in_letters(int width, int height)
{
    static char all[1 << 16];
    struct karst_text text = TEXT(all);
    canvas_free(&canvas);
    picture_draw(picture, canvas_clear(&canvas, width, height));
    for (int y = 0; y < height; y++) {
        canvas_row_text(&canvas, y, &text);
        karst_say(&text, "\n");
    }
    return all;
}

static void draw_pixels(int width, int height, bool has_touch)
{
    canvas_free(&canvas);
    canvas = (struct karst_canvas){true,
                                   CANVAS_RICH,
                                   .lists_sprites = true,
                                   .has_touch = has_touch,
                                   .pixel_width = width,
                                   .pixel_height = height};
    picture_draw(picture, canvas_clear(&canvas, width / 9, height / 18));
}

static const struct viewport_label *label_with(const char *part)
{
    draw_pixels(1100, 650, false);
    FOR_EACH_MARK (struct viewport_label, label, canvas.viewport.labels)
        if (strstr(label->text, part))
            return label;
    return NULL;
}

TEST(held_keys_walk_and_letting_go_of_one_goes_back_to_the_other)
{
    begin(quest_field(1), true);
    assert_string_equal(press(KARST_KEY_RIGHT), "walk e");
    assert_string_equal(press('w'), "walk n");
    assert_string_equal(release('w'), "walk e");
    assert_string_equal(press('S'), "walk s");
    assert_string_equal(release(KARST_KEY_RIGHT), "");
    assert_string_equal(release('S'), "stop");
    assert_string_equal(press('a'), "walk w");
    assert_string_equal(press(' '), "act");
    assert_string_equal(release('a'), ""); /* which must not call the fight off */
    assert_string_equal(press(KARST_KEY_ESCAPE), "stop");
}

TEST(at_a_terminal_a_key_is_one_step_and_with_shift_keeps_going)
{
    begin(quest_field(1), false);
    quest_wait(run, 1);
    look();
    assert_string_equal(press(KARST_KEY_LEFT), "go 84 150");
    assert_string_equal(press(KARST_KEY_LEFT), "go 83 150");
    assert_string_equal(press(KARST_KEY_LEFT), ""); /* a repeat that comes faster than steps */
    assert_string_equal(press(KARST_KEY_SHIFT_UP), "walk n");
}

TEST(a_tap_aims_at_what_is_drawn_there_and_revives_the_fallen)
{
    begin(quest_field(1), true);
    quest_post(run, 7, VOLE, quest_field_spot(5, 0));
    quest_drop(run->state, quest_field_spot(-5, 0), FLASK);
    look();
    assert_string_equal(tap(5, -1), "target 7");
    assert_string_equal(tap(-5, 0), "target 500");
    assert_string_equal(tap(-5, -1), "go 80 149");
    assert_string_equal(tap(160, 900), "go 169 309");
    quest_hero(run, 0)->body.health = 0;
    look();
    assert_non_null(label_with("You have fallen."));
    assert_string_equal(press('d'), "");
    assert_string_equal(tap(1, 1), "revive");
}

TEST(a_tap_on_the_top_of_a_doorway_or_a_portal_goes_through_it)
{
    begin(quest_world(1, 1), true);
    const struct quest_land *land = &((struct quest *)run->state)->land;
    int tried = 0;
    for (const struct quest_door *door = land->doors; door < land->doors + land->door_count;
         door++) {
        if (door->from.y >= COUNTRY_HEIGHT)
            continue;
        quest_hero(run, 0)->body.spot = quest_next_spot(door->from, SOUTH);
        look();
        press(KEY_FIRST_TILE + (door->from.y - 1) * KEYS_A_ROW + door->from.x);
        tried += test_event(run, QUEST_PASSED) ? 1 : -100;
    }
    require(tried > 8);
}

TEST(a_click_at_a_terminal_finds_its_tile_near_the_edges_of_the_map_too)
{
    static const struct quest_spot spots[] = {{FIELD_X, FIELD_Y}, {8, 283}, {FIELD_X, 9}};
    begin(quest_field(1), false);
    for (size_t i = 0; i < COUNT(spots); i++) {
        quest_hero(run, 0)->body.spot = spots[i];
        look();
        in_letters(80, 24);
        int cell = 0;
        while (strcmp(canvas.cells[cell].glyph, "@") != 0)
            require(++cell < 80 * 24);
        assert_int_equal(canvas_key_at(&canvas, cell % 80, cell / 80),
                         KEY_FIRST_TILE + spots[i].y * KEYS_A_ROW + spots[i].x);
    }
}

TEST(a_newcomer_is_taught_one_thing_at_a_time)
{
    static const char *const lessons[][2] = {{"Click where you want to go", "stop"},
                                             {"somebody to talk", "target 300"},
                                             {"sword in the chest", "target 400"},
                                             {"Find a vole", "stop"}};
    begin(quest_world(1, 1), true);
    for (size_t i = 0; i < COUNT(lessons); i++) {
        assert_non_null(label_with(lessons[i][0]));
        quest_order(run, 0, lessons[i][1]);
        quest_wait(run, 100);
        look();
    }
}

TEST(chat_is_a_bubble_just_above_the_speaker_and_then_is_gone)
{
    begin(quest_field(2), true);
    quest_hero(run, 1)->body.spot = quest_field_spot(4, 2);
    look();
    picture_chat(picture, 1, "<b>hi\033[2J");
    const struct viewport_label *bubble = label_with("<b>hi");
    require(bubble && bubble->label.kind == KARST_BUBBLE && !strchr(bubble->text, '\033'));
    assert_int_equal(bubble->label.x, (FIELD_X + 4) * 16 + 8);
    assert_in_range(-bubble->label.top, 16, 26);
    assert_contains(in_letters(80, 24), "<b>hi");
    quest_hero(run, 1)->body.spot = quest_field_spot(40, 2);
    look();
    assert_int_equal(label_with("far off: <b>hi")->label.kind, KARST_SUBTITLE);
    for (int turn = 0; turn < SPEECH_TURNS; turn++)
        picture_next_turn(picture);
    assert_null(label_with("<b>hi"));
}

TEST(a_blow_that_is_predicted_and_then_confirmed_shows_and_sounds_once)
{
    begin(quest_field(1), true);
    quest_post(run, 7, GOLEM, quest_field_spot(1, 0));
    look();
    picture_event(picture,
                  &(struct karst_event){QUEST_STRUCK, 0, 1, 2, (int32_t[]){7, 11}, true, false});
    assert_int_equal(label_with("11")->label.kind, KARST_RISING);
    picture_next_turn(picture);
    picture_event(picture,
                  &(struct karst_event){QUEST_STRUCK, 0, 1, 2, (int32_t[]){7, 12}, false, false});
    require(!label_with("11") && label_with("12"));
    assert_int_equal(canvas.sounds.size, sizeof(struct canvas_sound));
}

static void assert_has_piece(const char *name)
{
    char heading[32];
    snprintf(heading, sizeof heading, "\n%s ", name);
    assert_contains(picture->ui->sounds, heading);
}

TEST(all_through_a_game_it_fits_any_screen_and_names_only_sounds_that_exist)
{
    static const int sizes[][2] = {{1100, 650}, {900, 550}, {320, 510},
                                   {200, 160},  {1, 1},     {5000, 200}};
    static const int keys[] = {KEY_MAP, KEY_FEATS, KEY_MORE, KEY_PAD, KARST_KEY_ESCAPE};
    struct karst_input input;
    unsigned regions = 0;
    begin(test_run(&quest_game, "", HEROES, 3), true);
    for (size_t shown = 0; !run_over(run);) {
        quest_bots_play(run);
        follow_turn();
        regions |= 1U << quest_hero(run, 0)->region;
        if (run->turn % (TEST_SANITIZED ? 199 : 29) != 0)
            continue;
        const int *size = sizes[shown++ % COUNT(sizes)];
        picture_key(picture, keys[shown % COUNT(keys)], &input);
        in_letters(size[0] / 20, size[1] / 20);
        draw_pixels(size[0], size[1], shown % 4 < 2);
        require(canvas.viewport.figures.size < CANVAS_MAX_MARKS * sizeof(struct karst_figure));
        assert_has_piece(canvas.music);
        FOR_EACH_MARK (struct canvas_sound, sound, canvas.sounds)
            assert_has_piece(sound->name);
    }
    require(seats_count(regions) >= 5);
}

TEST(the_map_shows_a_hero_who_is_in_a_cave_near_its_mouth)
{
    for (int cave = AT_CAVES; cave < CHECKPOINTS; cave++) {
        begin(quest_world(1, 1), false);
        const struct quest_land *land = &((struct quest *)run->state)->land;
        quest_order(run, 0, test_format("bring 1 1 %d 0", cave));
        quest_wait(run, 5); /* One's own mark blinks. */
        look();
        press(KEY_MAP);
        in_letters(80, 24);
        int cell = 0;
        while (strcmp(canvas.cells[cell].glyph, "@") != 0)
            require(++cell < canvas.width * canvas.height);
        int beacon = cave == AT_CAVES ? AT_GRAVEYARD + 2 : AT_DESERT + 2;
        assert_int_equal(cell % canvas.width - (80 - CHART_WIDTH) / 2,
                         land->checkpoints[beacon].x / CHART_SCALE);
    }
}

TEST(the_achievements_come_in_pages_that_fit)
{
    begin(quest_field(1), false);
    quest_hero(run, 0)->feats = 1U << FEAT_KING;
    look();
    press(KEY_FEATS);
    assert_contains(in_letters(80, 30), "Achievements: 1 of 20");
    assert_contains(in_letters(80, 30), "* The fire goes out");
    assert_lacks(in_letters(80, 16), "The fire goes out");
    press(' ');
    assert_contains(in_letters(80, 16), "The fire goes out");
    assert_string_equal(press(KARST_KEY_ESCAPE), "");
    assert_lacks(in_letters(80, 30), "Achievements");
}
