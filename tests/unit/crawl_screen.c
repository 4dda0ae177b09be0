/* Crawl's screen on a canvas: its keys, menus, --More-- and layouts. */
#include "core/games/crawl/events.h"
#include "core/games/crawl/ui/bindings.h"
#include "core/games/crawl/ui/keys.h"
#include "core/games/crawl/ui/ui.h"
#include "replay/view/picture.h"
#include "tests/support/arena.h"

#define ESC "\x1b"

static struct picture picture;
static struct karst_canvas canvas;

static void close_screen(void *unused)
{
    (void)unused;
    picture_close(&picture);
    canvas_free(&canvas);
}

static void look(void)
{
    require(crawl_restore(arena));
    picture_look(&picture, arena_run, 0);
    picture.frame.is_asked = !run_over(arena_run);
}

static void follow_events(void)
{
    for (int i = 0; i < arena_run->events->count; i++)
        picture_event(&picture, &arena_run->events->list[i]);
    look();
}

/* Opens the screen on the arena as it now is. */
static void open_screen(void)
{
    close_screen(NULL);
    test_defer(close_screen, &picture);
    assert_ok(picture_open(&picture, &crawl_ui, &arena_run->setup, &test_error));
    canvas = (struct karst_canvas){.unicode = true, .colours = CANVAS_RICH};
    follow_events();
}

static const char *drawn_at(int width, int height)
{
    char rows[32768];
    struct karst_text text = TEXT(rows);
    picture_draw(&picture, canvas_clear(&canvas, width, height));
    for (int y = 0; y < height; y++) {
        canvas_row_text(&canvas, y, &text);
        karst_say(&text, "\n");
    }
    return test_format("%s", rows);
}

static const char *drawn(void)
{
    return drawn_at(80, 24);
}

static struct karst_ink ink_at(int x, int y)
{
    drawn();
    return canvas.cells[(y + 1) * canvas.width + x].ink;
}

/* The command that a key made, "QUESTION?" if karst would ask first, or "". */
static const char *press_key(int key)
{
    char words[256];
    struct karst_text text = TEXT(words);
    struct karst_input input;
    if (picture_key(&picture, key, &input) != KARST_KEY_PLAYS)
        return "";
    picture_confirm(&picture, &input, false, &text);
    if (text.length == 0) {
        crawl_game.format(&input, &text);
        assert_ok(test_type(arena_run, words));
        picture_next_turn(&picture);
        follow_events();
    }
    return test_format("%s;", words);
}

static const char *press(const char *keys)
{
    const char *played = "";
    for (; *keys; keys++)
        played = test_format("%s%s", played, press_key(*keys));
    return played;
}

static const char *tap(int column, int row)
{
    return press_key(canvas_key_at(&canvas, column, row));
}

static void tell(int kind, int who)
{
    picture_event(&picture,
                  &(struct karst_event){.kind = (uint8_t)kind, .args = (int32_t[EVENT_ARGS]){who}});
}

/* Twelve kinds of monster each do something. */
static void tell_of_many(int kind)
{
    for (int who = FIRST_MONSTER; who < FIRST_MONSTER + 12; who++)
        tell(kind, who);
}

TEST(every_way_of_giving_a_direction_makes_the_same_move)
{
    arena_hall();
    open_screen();
    assert_string_equal(press("lnjbkuyhh"),
                        "move e;move se;move s;move sw;move n;move ne;move nw;move w;");
    assert_contains(drawn(), "barred by a wall");
    assert_string_equal(press("=3698"), "move se;move e;move ne;move n;");
    assert_string_equal(press_key(KARST_KEY_PAGE_DOWN), "move se;");
    assert_string_equal(press_key(KARST_KEY_HOME), "move nw;");
    assert_string_equal(press_key(KARST_KEY_CENTRE), "wait;");
    assert_string_equal(press_key(KARST_KEY_SHIFT_RIGHT), "run e;");
    assert_string_equal(press("H=25ss3.Fk\x04j"),
                        "run w;search 25;search 10;search 3;attack n;kick s;");
}

TEST(the_map_has_all_of_80_by_24_in_either_skin)
{
    arena_draw("|||||||\n|.@...|\n|.....+##\n|||||||\n");
    open_screen();
    press(".");
    assert_contains(drawn(), "┌─────┐\n│·@···│\n│·····+\n└─────┘\n");
    picture.frame.skin = SKIN_ASCII;
    const char *screen = drawn();
    assert_contains(screen, "-------\n|.@...|\n|.....+\n-------\n");
    assert_contains(screen, "\n\nHealth ");
    assert_contains(screen, "\nDepth 1 ");
}

TEST(a_thick_wall_is_no_lattice_and_only_a_cavern_shows_its_rock)
{
    arena_draw("||||||||\n|@.||..|\n|..||..|\n|......|\n||||||||\n\n");
    open_screen();
    press("jjlllllkk");
    assert_contains(drawn(), "│<·││·@│\n│··└┘··│\n");
    arena_draw("\n @.####\n ..\n");
    open_screen();
    canvas.colours = 8;
    assert_string_equal(press("llll"), "move e;move e;move e;move e;");
    assert_contains(drawn(), "\n▒▒▒▒\n▒<·##@#\n▒··▒\n▒▒▒▒\n");
}

TEST(moods_wounds_and_memory_can_be_told_apart_with_any_number_of_colours)
{
    for (int colours = 0; colours <= CANVAS_RICH; colours += CANVAS_RICH) {
        arena_hall();
        arena_monster("badger", 10, 1, MOOD_HUNTING);
        arena_monster("badger", 11, 1, MOOD_DOZING);
        arena_monster("badger", 12, 1, MOOD_PEACEFUL);
        arena_monster("badger", 13, 1, MOOD_HUNTING)->health = 1;
        open_screen();
        canvas.colours = colours;
        for (int i = 0; i < 16; i++) {
            struct karst_ink a = ink_at(10 + i / 4, 1), b = ink_at(10 + i % 4, 1);
            assert_int_equal(a.style == b.style && a.paper == b.paper, i / 4 == i % 4);
        }
        struct karst_ink seen = ink_at(15, 6);
        arena->hero.body.timers[EFFECT_BLIND] = 9;
        look();
        require(ink_at(15, 6).colour != seen.colour || ink_at(15, 6).style != seen.style);
    }
}

TEST(the_first_screen_offers_the_roles_and_its_last_key_is_no_move)
{
    static const char *const keys[][2] = {
        {"\nl", "move e;"}, {"ll", "move e;"}, {"1", ""}, {"2l", "become poacher;move e;"}};
    for (size_t i = 0; i < COUNT(keys); i++) {
        arena_hall();
        arena->may_choose_role = true;
        open_screen();
        assert_contains(drawn(), "Sluice King");
        assert_contains(drawn(), "3 The apothecary");
        assert_string_equal(press(keys[i][0]), keys[i][1]);
        assert_lacks(drawn(), "Who goes down?");
    }
}

TEST(a_prompt_lists_what_fits_and_the_pack_offers_what_can_be_done)
{
    arena_hall();
    arena_give("potion of haste")->count = 3;
    open_screen();
    assert_string_equal(press("q"), "");
    assert_contains(drawn(), "z ! 3 ");
    assert_lacks(drawn(), "sword");
    assert_string_equal(press("al" ESC "r"), "");
    assert_contains(drawn(), "You have nothing to read.");
    assert_string_equal(press("iz"), "");
    assert_contains(drawn(), "You do not know what it does.");
    assert_contains(drawn(), "t Throw");
    assert_string_equal(press("\niz"), "quaff z;");
    assert_contains(drawn(), crawl_item_kinds[crawl_item_named("potion of haste")].help);
    assert_string_equal(press("t"), "");
    assert_contains(drawn(), "Throw which way?");
    assert_string_equal(press("l\\"), "throw z e;");
    assert_contains(drawn(), ": haste");
}

TEST(the_key_that_closes_a_menu_or_a_prompt_does_nothing_else)
{
    arena_hall();
    arena_lay("cudgel", 1, 4);
    arena_lay("hatchet", 1, 4);
    open_screen();
    for (const char *key = "iedtTFD;_\\M@mSA,"; *key; key++) {
        arena->hero.food = FOOD_FULL / 2;
        look();
        assert_string_equal(press_key(*key), "");
        require(crawl_mode(&picture.frame) != MODE_MAP);
        assert_string_equal(press(ESC), "");
        assert_int_equal(crawl_mode(&picture.frame), MODE_MAP);
    }
    assert_string_equal(press(",b,"), "pickup 2;pickup;");
}

TEST(every_item_of_a_full_pack_can_be_reached_on_the_smallest_phone)
{
    arena_hall();
    for (int slot = 0; slot < PACK_SLOTS; slot++)
        arena->hero.pack[slot] =
            (struct crawl_item){(uint8_t)crawl_item_named("cudgel"), .count = 1};
    open_screen();
    canvas.has_touch = true;
    press("d");
    uint64_t reached = 0;
    for (int pages = 0; pages < PACK_SLOTS; pages++) {
        drawn_at(40, 31);
        for (int row = 0; row < 28; row++)
            if (pack_slot(canvas_key_at(&canvas, 20, row)) >= 0)
                reached |= UINT64_C(1) << pack_slot(canvas_key_at(&canvas, 20, row));
        tap(20, 30);
    }
    assert_int_equal(reached, (UINT64_C(1) << PACK_SLOTS) - 1);
}

TEST(more_holds_the_keyboard_until_all_has_been_read_and_never_covers_a_monster)
{
    arena_hall();
    arena_monster("badger", 1, 1, MOOD_DOZING);
    open_screen();
    press(".");
    tell_of_many(EVENT_ATTACKED);
    tell(EVENT_BLED, MONSTER_HERO);
    const char *read = "";
    while (strstr(drawn(), "--More--")) {
        assert_contains(
            drawn(),
            test_format("│%c·", crawl_monster_kinds[crawl_monster_named("badger")].letter));
        read = test_format("%s%s", read, drawn());
        assert_string_equal(press("lo.i "), "");
    }
    assert_contains(read, "The cave rat bites");
    assert_contains(drawn(), "You are badly hurt!");
    assert_string_equal(press("l"), "move e;");
}

TEST(small_news_and_repeats_need_no_more_and_a_replay_has_none)
{
    arena_hall();
    open_screen();
    press(".");
    tell_of_many(EVENT_DODGED);
    for (int i = 0; i < 20; i++)
        tell(EVENT_ATTACKED, FIRST_MONSTER);
    assert_lacks(drawn(), "--More--");
    assert_contains(drawn(), "x20");
    tell_of_many(EVENT_ATTACKED);
    tell(EVENT_BLED, MONSTER_HERO);
    picture.frame.is_asked = false;
    assert_lacks(drawn(), "--More--");
    assert_contains(drawn(), "hurt!");
}

TEST(a_monster_is_introduced_once_and_a_look_tells_of_it_again)
{
    const struct crawl_monster_kind *olm = &crawl_monster_kinds[crawl_monster_named("olm")];
    const char *lore = test_format("%.20s", olm->lore);
    arena_hall();
    open_screen();
    for (int time = 0; time < 2; time++) {
        press(".");
        tell(EVENT_NOTICED, crawl_monster_named("olm"));
        assert_contains(drawn(), test_format("You see an olm (%c).", olm->letter));
        assert_int_equal(strstr(drawn(), lore) != NULL, time == 0);
    }
    arena_monster("olm", 9, 2, MOOD_DOZING);
    look();
    press(";");
    assert_contains(drawn(), test_format("dozing). %s", lore));
    press(">");
    assert_contains(drawn(), "A stairway down.");
    assert_string_equal(press("_"), "travel 20 7;");
}

TEST(the_status_line_and_a_look_tell_of_hunger_in_the_turn_of_its_message)
{
    static const struct {
        int food;
        const char *word;
    } stages[] = {{FOOD_HUNGRY, "hungry"}, {FOOD_WEAK, "weak"}, {1, "starving"}};
    for (size_t i = 0; i < COUNT(stages); i++) {
        arena_hall();
        arena->hero.food = (int16_t)stages[i].food;
        open_screen();
        assert_lacks(drawn(), stages[i].word);
        press(".");
        assert_contains(drawn(), test_format("You are %s", stages[i].word));
        assert_contains(drawn(), test_format("Depth 1  %s", stages[i].word));
        char words[1024];
        crawl_ui.describe(&picture.frame, (struct karst_text[]){TEXT(words)});
        assert_contains(words, test_format(", %s.", stages[i].word));
    }
}

TEST(a_look_at_an_unseen_monster_gives_no_level_or_speed)
{
    arena_hall();
    arena_monster("echo", 2, 4, MOOD_HUNTING);
    open_screen();
    press(";");
    assert_contains(drawn(), "Something that you cannot see.");
    assert_lacks(drawn(), "slow");
}

TEST(held_keys_stop_for_danger)
{
    arena_hall();
    arena_monster("olm", 15, 4, MOOD_HUNTING);
    open_screen();
    assert_string_equal(press("oooo"), "");
    assert_contains(drawn(), "Not with an olm");
    assert_string_equal(press("x"), "travel 15 4;");
    arena->hero.body.health = 2;
    look();
    assert_string_equal(press("xxx"), "");
}

TEST(f_shoots_the_best_missile_at_the_nearest_monster_and_leaves_a_trail)
{
    arena_hall();
    arena->hero.pack[pack_slot('y')] =
        (struct crawl_item){(uint8_t)crawl_item_named("arrow"), .count = 9};
    arena_give("dart");
    open_screen();
    assert_string_equal(press("f"), "");
    assert_contains(drawn(), "No monster is in a straight line");
    arena_monster("inkcap", 6, 4, MOOD_DOZING);
    look();
    assert_string_equal(press("f"), "throw z e;");
    assert_contains(drawn(), "@----");
    press(".");
    assert_lacks(drawn(), "@-");
}

TEST(slips_are_asked_about)
{
    arena_hall();
    arena_monster("badger", 2, 4, MOOD_PEACEFUL);
    arena_lay("cudgel", 1, 4)->flags = ITEM_FOR_SALE;
    arena->hero.gold = 5000;
    arena->hero.body.health = 2;
    open_screen();
    assert_contains(press("<"), "without the Pearl?");
    assert_contains(press("Fl"), "Attack the badger");
    assert_contains(press(","), "Buy a cudgel for ");
    assert_contains(press("o"), "Explore anyway?");
    assert_string_equal(press("Fk"), "attack n;");
}

TEST(a_click_travels_or_attacks_on_a_screen_of_any_size)
{
    static const int sizes[][2] = {{80, 24}, {40, 12}, {140, 50}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        arena_hall();
        open_screen();
        press("l");
        drawn_at(sizes[i][0], sizes[i][1]);
        int cell = 0;
        while (strcmp(canvas.cells[cell].glyph, "@") != 0)
            cell++;
        assert_string_equal(tap(cell % canvas.width + 1, cell / canvas.width - 1), "move ne;");
        assert_string_equal(tap(cell % canvas.width + 9, cell / canvas.width + 2), "travel 11 6;");
    }
}

TEST(a_button_of_the_pad_never_takes_another_meaning)
{
    arena_hall();
    arena_give("dart")->count = 9;
    arena_lay("cudgel", 2, 4);
    arena_monster("inkcap", 9, 4, MOOD_DOZING);
    open_screen();
    canvas.has_touch = true;
    int meanings[9 * 40] = {0};
    for (const char *key = ".l,tzl;" ESC "_" ESC "F"; *key; key++) {
        press_key(*key);
        drawn_at(40, 31);
        for (int cell = 0; cell < 9 * 40 && crawl_mode(&picture.frame) < FIRST_MENU; cell++) {
            int now = canvas_key_at(&canvas, cell % 40, 22 + cell / 40);
            require(!now || !meanings[cell] || now == meanings[cell]);
            meanings[cell] = now ? now : meanings[cell];
        }
    }
    for (size_t cell = 0; cell < COUNT(meanings); cell++)
        require(meanings[cell]);
}

TEST(a_replay_can_reveal_the_level)
{
    arena_draw("|||||||||\n|@.|....|\n|..+....|\n|||||||||\n");
    arena_monster("olm", 5, 1, MOOD_DOZING);
    arena_lay("cudgel", 6, 1);
    open_screen();
    assert_lacks(drawn(), "o)");
    picture.frame.state = arena;
    assert_contains(drawn(), "│@·│·o)·│");

    /* What a monster carries is on square NOWHERE, which is the map's top left corner. */
    press("."); /* The first screen has a message there. */
    picture.frame.state = arena;
    const char *revealed = drawn();
    crawl_lay_item(this_level(arena), (struct crawl_item){ITEM_GOLD, .count = 1, .carrier = 1},
                   NOWHERE);
    assert_string_equal(drawn(), revealed);
}

TEST(a_death_shows_its_cause_the_score_and_what_things_were)
{
    arena_hall();
    arena_give("potion of haste");
    arena_monster("badger", 2, 4, MOOD_HUNTING);
    arena->hero.body.health = 1;
    open_screen();
    while (!run_over(arena_run))
        press(". ");
    assert_contains(drawn(), "Killed by a badger");
    assert_contains(drawn(), "Score ");
    assert_contains(drawn(), "of haste");
    assert_contains(drawn(), "▀");
    press("v");
    assert_contains(drawn(), "│@");
    assert_int_equal(picture_key(&picture, KARST_KEY_ENTER, &(struct karst_input){0}),
                     KARST_KEY_IGNORED);
}

/* press_key() fails unless each command is one that the rules accept. */
TEST(any_keys_at_any_size_make_only_legal_commands)
{
    struct karst_dice dice = karst_dice_open(7, 0);
    uint32_t turns = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        arena_run = test_run(&crawl_game, "role=apothecary", 1, seed);
        arena = arena_run->state;
        open_screen();
        for (int i = 0; i < 400; i++) {
            int kind = (int)karst_below(&dice, 8), number = (int)karst_below(&dice, 2000);
            press_key(kind == 0   ? KARST_KEY_OWN + number
                      : kind == 1 ? KARST_KEY_UP + number % 14
                      : kind == 2 ? ESC "\n "[number % 3]
                                  : number % 128);
            canvas.has_touch = karst_below(&dice, 2);
            int width = (int)karst_below(&dice, 130);
            picture_draw(&picture, canvas_clear(&canvas, width, (int)karst_below(&dice, 40)));
        }
        turns += arena_run->turn;
    }
    require(turns > 100);
}
