/* Delve's rules, one at a time, in rooms that are laid out by hand. */
#include "core/games/delve/state.h"
#include "tests/support/canvas.h"
#include "tests/support/games.h"

static struct run *run;
static struct delve *state;
static struct delve_view *seen;
static struct delve_actor *players, *monsters;

static void put(struct delve_actor *actor, int x, int y)
{
    actor->x = (uint8_t)x;
    actor->y = (uint8_t)y;
}

/* The players stand down the west wall, and the only rubble is in the south-east corner. */
static void empty_room(int seats, const char *settings)
{
    run = test_run(&delve_game, settings, seats, 1);
    state = run->state;
    seen = &state->seen;
    players = seen->players;
    monsters = seen->monsters;
    memset(seen->monsters, 0, sizeof seen->monsters);
    memset(state->loot, 0, sizeof state->loot);
    seen->shrine = (struct delve_place){0};
    for (int i = 0; i < DELVE_RUBBLE; i++)
        state->rubble[i] = (struct delve_place){9, 7};
    for (int seat = 0; seat < seats; seat++)
        put(&players[seat], 1, 1 + seat);
}

static void monster(int index, enum delve_species species, int x, int y)
{
    monsters[index] =
        (struct delve_actor){.species = (uint8_t)species, .hp = delve_species[species].health};
    put(&monsters[index], x, y);
}

static struct delve_item item(enum delve_kind kind, enum delve_tier tier)
{
    return (struct delve_item){.noun = delve_kinds[kind].first_noun, .tier = (uint8_t)tier};
}

static void lay(int slot, struct delve_item thing, int x, int y)
{
    thing.fresh = true;
    seen->floor[slot] = (struct delve_lying){{(uint8_t)x, (uint8_t)y}, thing};
}

/* Plays a turn of inputs with commas between them, one for each seat that is due. */
static enum karst_status attempt(const char *inputs)
{
    require(delve_restore(state));
    struct step step = {.kind = STEP_TURN};
    char *line = strtok(test_format("%s", inputs), ",");
    FOR_EACH_SEAT (seat, run_due(run)) {
        require(line && delve_parse(line, &step.inputs[seat], NULL) == KARST_PARSED);
        line = strtok(NULL, ",");
    }
    return run_apply(run, &step, &test_error);
}

#define play(inputs) assert_ok(attempt(inputs))
#define assert_at(actor, at_x, at_y) require((actor).x == (at_x) && (actor).y == (at_y))

static const char *told(void)
{
    static const char *const names[] = {"ana", "bo", "cy", "di"};
    char said[4096];
    struct karst_text text = TEXT(said);
    for (int i = 0; i < run->events->count; i++) {
        size_t before = text.length;
        delve_words(&run->events->list[i], names, run->setup.seats, &text);
        karst_say(&text, text.length > before ? "\n" : "");
    }
    return test_format("%s", said);
}

TEST(each_player_meets_the_state_that_the_last_one_left)
{
    empty_room(2, "");
    monster(0, DELVE_RAT, 9, 1);
    play("s,s");
    assert_at(players[0], 1, 1);
    assert_at(players[1], 1, 3);
    assert_string_equal(told(), "ana bumps into a friend to the south.\n");
    play("s,n");
    assert_at(players[0], 1, 2);
    assert_at(players[1], 1, 3);
    play("w,e");
    assert_string_equal(told(), "ana bumps into stone to the west.\n");
}

TEST(monsters_close_the_larger_gap_or_else_the_other)
{
    static const struct {
        int x, y, rubble_x, rubble_y, to_x, to_y;
    } cases[] = {
        {5, 3, 9, 7, 4, 3}, {3, 5, 9, 7, 3, 4}, {4, 4, 9, 7, 3, 4},
        {5, 3, 4, 3, 5, 2}, {3, 5, 3, 4, 2, 5}, {5, 1, 4, 1, 5, 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        empty_room(1, "");
        monster(0, DELVE_RAT, cases[i].x, cases[i].y);
        state->rubble[0].x = (uint8_t)cases[i].rubble_x;
        state->rubble[0].y = (uint8_t)cases[i].rubble_y;
        play("wait");
        assert_at(monsters[0], cases[i].to_x, cases[i].to_y);
    }
}

TEST(a_monster_between_two_players_takes_the_lower_seat)
{
    empty_room(2, "");
    put(&players[0], 3, 2);
    monster(0, DELVE_RAT, 2, 2);
    play("wait,wait");
    assert_int_equal(test_event(run, DELVE_MAULED)->seat, 0);
}

TEST(a_shot_stops_at_a_friend_a_wall_or_the_end_of_its_reach)
{
    empty_room(2, "");
    players[0].pack[0] = item(DELVE_BOW, DELVE_PLAIN);
    monster(0, DELVE_OGRE, 6, 1);
    monster(1, DELVE_OGRE, 1, 5);
    play("a e,wait");
    assert_string_equal(told(), "ana strikes east, at nothing.\n");
    play("a e,wait");
    assert_int_equal(test_event(run, DELVE_STRUCK)->args[5], 4);
    play("a s,wait");
    assert_contains(told(), "ana holds back: bo is in the way.");
    state->rubble[0] = (struct delve_place){2, 1};
    play("a e,wait");
    require(test_event(run, DELVE_SWUNG));
}

TEST(the_largest_die_that_reaches_is_used_and_a_rod_wins_a_tie)
{
    empty_room(1, "");
    monster(0, DELVE_RAT, 9, 1);
    players[0].pack[0] = item(DELVE_BOW, DELVE_PLAIN);
    players[0].pack[1] = item(DELVE_ROD, DELVE_FINE);
    require(delve_restore(state));
    static const struct delve_weapon wanted[] = {
        {DELVE_NOTHING, 6}, {DELVE_ROD, 4}, {DELVE_ROD, 4}, {DELVE_BOW, 4}, {DELVE_NOTHING, 0}};
    for (int i = 0; i < (int)COUNT(wanted); i++) {
        struct delve_weapon weapon = delve_weapon_for(&players[0], i + 1);
        assert_memory_equal(&weapon, &wanted[i], sizeof weapon);
    }
}

TEST(guard_turns_its_share_of_blows_but_never_a_rod)
{
    enum { BLOWS = 4000 };
    for (int with_rod = 0; with_rod <= 1; with_rod++) {
        empty_room(1, "");
        players[0].pack[0] = item(with_rod ? DELVE_ROD : DELVE_CHARM, DELVE_RARE);
        players[0].pack[1] = item(DELVE_ARMOUR, DELVE_NAMED);
        players[0].pack[2] = item(DELVE_ARMOUR, DELVE_FINE);
        double missed = 0, dodged = 0, damage = 0;
        for (int i = 0; i < BLOWS; i++) {
            monster(0, DELVE_OGRE, 2, 1);
            players[0].hp = 20;
            seen->turn = 0;
            play("a e");
            missed += monsters[0].hp == 20;
            damage += 20 - monsters[0].hp;
            dodged += players[0].hp == 20;
        }
        assert_near(missed / BLOWS, with_rod ? 0 : 0.4, with_rod ? 0 : 0.025);
        assert_near(damage / (BLOWS - missed), 3.5, 0.1);
        assert_near(dodged / BLOWS, 0.5, 0.025);
    }
}

TEST(the_dead_leave_everything_after_what_lay_there)
{
    empty_room(2, "");
    players[0].pack[0] = item(DELVE_ROD, DELVE_RARE);
    monster(0, DELVE_RAT, 2, 1);
    monsters[0].hp = 1;
    monsters[0].coin = 3;
    monsters[0].pack[0] = item(DELVE_BOW, DELVE_PLAIN);
    state->loot[0].item = item(DELVE_BLADE, DELVE_NAMED);
    lay(0, item(DELVE_ARMOUR, DELVE_FINE), 2, 1);
    seen->purses[0] = (struct delve_purse){{2, 1}, 4};
    play("a e,wait");
    assert_contains(told(), "On the floor: a named amber dirk, an amber longbow and 3 coins.");
    assert_contains(told(), "The room falls quiet.");
    play("e,wait");
    assert_contains(told(), "ana takes a fine amber buckler (guard 6), a named amber dirk (d12), "
                            "an amber longbow (d4, reach 4) and 7 coins.");
    assert_string_equal(run_outcome(run), "cleared");
}

TEST(a_full_pack_takes_only_coin)
{
    empty_room(1, "");
    for (int slot = 0; slot < DELVE_PACK - 1; slot++)
        players[0].pack[slot] = item(DELVE_BLADE, DELVE_PLAIN);
    lay(0, item(DELVE_BOW, DELVE_PLAIN), 2, 1);
    lay(1, item(DELVE_ROD, DELVE_NAMED), 2, 1);
    play("e");
    assert_contains(told(), "You leave 1 item lying: the pack is full.");
    assert_int_equal(players[0].pack[DELVE_PACK - 1].kind, DELVE_BOW);
    seen->purses[0] = (struct delve_purse){{2, 1}, 4};
    play("w");
    play("e");
    assert_int_equal(players[0].coin, 4);
    assert_int_equal(seen->floor[0].item.kind, DELVE_ROD);
}

TEST(drop_picks_spares_then_the_lowest_tier_then_the_oldest)
{
    empty_room(1, "");
    const struct delve_item pack[] = {
        item(DELVE_ROD, DELVE_FINE),   item(DELVE_BOW, DELVE_PLAIN),
        item(DELVE_BLADE, DELVE_RARE), item(DELVE_BLADE, DELVE_NAMED),
        item(DELVE_CHARM, DELVE_FINE), item(DELVE_CHARM, DELVE_FINE),
    };
    static const int order[] = {4, 2, 1, 0, 5, 3};
    for (int slot = 0; slot < DELVE_PACK; slot++) {
        players[0].pack[slot] = pack[slot];
        players[0].pack[slot].adjective = (uint8_t)slot;
    }
    players[0].coin = 5;
    for (int i = 0; i < DELVE_PACK; i++) {
        play("drop");
        assert_int_equal(seen->floor[i].item.adjective, order[i]);
    }
    play("drop");
    assert_string_equal(told(), "You find nothing to drop.\n");
    assert_int_equal(players[0].coin, 5);
}

TEST(a_charm_heals_by_the_rise_and_only_once)
{
    empty_room(1, "");
    lay(0, item(DELVE_CHARM, DELVE_PLAIN), 2, 1);
    lay(1, item(DELVE_CHARM, DELVE_RARE), 3, 1);
    lay(2, item(DELVE_BOW, DELVE_PLAIN), 9, 1);
    play("e");
    assert_int_equal(players[0].hp, 24);
    play("e");
    assert_contains(told(), "(+10 health), and heal by 6.");
    play("drop");
    play("drop");
    assert_int_equal(players[0].hp, 20);
    play("w");
    play("e");
    require(players[0].hp == 20 && players[0].max_hp == 30);
}

TEST(monsters_use_what_they_walk_over_but_not_what_they_hide)
{
    empty_room(2, "");
    players[1].hp = 0;
    monster(0, DELVE_RAT, 5, 1);
    state->loot[0].item = item(DELVE_ARMOUR, DELVE_NAMED);
    lay(0, item(DELVE_BOW, DELVE_NAMED), 4, 1);
    lay(1, item(DELVE_CHARM, DELVE_PLAIN), 4, 1);
    seen->purses[0] = (struct delve_purse){{4, 1}, 8};
    seen->shrine = (struct delve_place){3, 1};
    monsters[0].hp = 2;
    play("wait");
    assert_contains(told(), "The rat snatches a named amber longbow");
    play("wait");
    require(monsters[0].hp == 6 && monsters[0].guard == 2 && monsters[0].coin == 8);
    play("wait");
    require(players[0].hp == 20 && seen->shrine_at);
    play("wait");
    assert_int_equal(test_event(run, DELVE_MAULED)->args[4], DELVE_BOW);
}

TEST(a_shrine_mends_as_far_as_coin_and_wounds_go)
{
    static const struct {
        int hp, coin, hp_after, coin_after;
    } cases[] = {{10, 7, 13, 1}, {18, 9, 20, 5}, {20, 9, 20, 9}, {5, 1, 5, 1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        empty_room(1, "");
        seen->shrine = (struct delve_place){2, 1};
        seen->purses[0] = (struct delve_purse){{2, 1}, (uint16_t)cases[i].coin};
        players[0].hp = (uint8_t)cases[i].hp;
        play("e");
        assert_int_equal(players[0].hp, cases[i].hp_after);
        assert_int_equal(players[0].coin, cases[i].coin_after);
        assert_int_equal(seen->shrine_at != 0, cases[i].hp == cases[i].hp_after);
    }
}

TEST(a_useful_shrine_keeps_a_room_open_unless_it_is_the_last)
{
    for (int depth = 1; depth <= 2; depth++) {
        empty_room(1, test_format("depth=%d", depth));
        seen->shrine = (struct delve_place){2, 1};
        players[0].hp = 5;
        players[0].coin = 2;
        play("wait");
        assert_int_equal(run_over(run), depth == 1);
        require(!seen->choosing);
    }
    play("e");
    require(seen->choosing);
    assert_int_equal(attempt("wait"), KARST_REFUSED);
    assert_contains(test_error.message, "Say \"descend\" or \"leave\".");
}

TEST(the_sixtieth_turn_ends_a_room)
{
    empty_room(1, "depth=2");
    monster(0, DELVE_RAT, 9, 1);
    seen->turn = 58;
    assert_int_equal(attempt("leave"), KARST_REFUSED);
    assert_contains(test_error.message, "while a monster lives");
    play("wait");
    require(!run_over(run));
    play("wait");
    assert_string_equal(run_outcome(run), "withdrew");

    empty_room(1, "depth=2");
    lay(0, item(DELVE_BOW, DELVE_PLAIN), 9, 1);
    seen->turn = 59;
    play("wait");
    require(seen->choosing);
}

TEST(it_takes_everybody_to_descend)
{
    empty_room(3, "depth=9");
    lay(0, item(DELVE_BOW, DELVE_PLAIN), 9, 1);
    players[0].hp = 3;
    players[0].pack[0] = item(DELVE_ROD, DELVE_FINE);
    players[1].hp = 0;
    players[2].hp = 15;
    play("descend,wait");
    assert_string_equal(told(), "ana waits to descend.\n");
    play("descend,descend");
    require(seen->room == 2 && seen->turn == 0 && seen->floor_count == 0);
    require(players[0].hp == 13 && players[1].hp == 0 && players[2].hp == 20);
    require(players[0].held == 1 && seats_count(seen->prowling) == 2);

    memset(seen->monsters, 0, sizeof seen->monsters);
    play("descend,leave");
    assert_string_equal(told(), "The party climbs back to daylight, with 2 rooms cleared.\n"
                                "ana brings home a fine amber wand: a haul worth 15.\n"
                                "cy brings home nothing but the story.\n");
}

TEST(a_seat_that_leaves_takes_its_pack_along)
{
    empty_room(2, "");
    monster(0, DELVE_RAT, 9, 1);
    players[1].pack[0] = item(DELVE_BOW, DELVE_RARE);
    players[1].coin = 1;
    require(delve_restore(state));
    assert_ok(run_apply(run, &(struct step){.kind = STEP_LEAVE, .seat = 1}, &test_error));
    play("s");
    assert_at(players[0], 1, 2);
    assert_int_equal(players[0].held, 0);
    assert_ok(run_apply(run, &(struct step){.kind = STEP_LEAVE, .seat = 0}, &test_error));
    assert_string_equal(run_outcome(run), "withdrew");
    char haul[100];
    struct karst_text text = TEXT(haul);
    delve_haul(state, 1, &text);
    assert_string_equal(haul, "a rare amber longbow and 1 coin");
}

TEST(a_room_is_drawn_in_letters_with_the_party_beside_it)
{
    empty_room(2, "depth=9");
    state->rubble[0] = (struct delve_place){8, 1};
    state->rubble[1] = (struct delve_place){9, 2};
    monster(1, DELVE_OGRE, 5, 4);
    lay(0, item(DELVE_CHARM, DELVE_PLAIN), 3, 1);
    seen->purses[0] = (struct delve_purse){{4, 1}, 8};
    seen->shrine = (struct delve_place){2, 7};
    players[0].pack[0] = item(DELVE_BOW, DELVE_RARE);
    players[0].coin = 12;
    players[1].hp = 0;
    require(delve_restore(state));
    struct karst_canvas *canvas = test_canvas((struct karst_canvas){0});
    struct picture *picture = test_picture(&run->setup);
    picture_look(picture, run, 0);
    picture_draw(picture, canvas_clear(canvas, 79, 13));
    const char *drawing = test_canvas_text(canvas, "\n");
    assert_string_equal(drawing, " # # # # # # # # # # #\n"
                                 " # 1 . * $ . . . % % #  1 Player 1 ########## 20/20 $12 }\n"
                                 " # . . . . . . . . % #  2 Player 2 dead\n"
                                 " # . . . . . . . . . #  O ogre     ########## 20/20\n"
                                 " # . . . . O . . . . #\n"
                                 " # . . . . . . . . . #  On the floor\n"
                                 " # . . . . . . . . . #  * amber ring +4 health\n"
                                 " # . _ . . . . . . % #\n"
                                 " # # # # # # # # # # #  The pack of Player 1\n"
                                 "                        } rare amber longbow d7, reach 4\n"
                                 "\n\n\n");
}

TEST(inputs_are_read_as_people_type_them)
{
    static const char *const forms[][2] = {
        {"move n", "move n"}, {"m north", "move n"},  {"n", "move n"},
        {"south", "move s"},  {"w", "move w"},        {"attack east", "attack e"},
        {"a e", "attack e"},  {"aw", "attack w"},     {"wait", "wait"},
        {".", "wait"},        {"d", "drop"},          {"drop", "drop"},
        {"leave", "leave"},   {"descend", "descend"},
    };
    static const char *const wrong[] = {"l", "de", "desc", "move up", "a n n",  "ne",
                                        "x", "",   ">",    "mm",      "drop 2", "attacks"};
    struct karst_input input;
    char said[200];
    for (size_t i = 0; i < COUNT(forms); i++) {
        struct karst_text text = TEXT(said);
        assert_int_equal(delve_parse(forms[i][0], &input, NULL), KARST_PARSED);
        assert_int_equal(input.size, 1);
        delve_format(&input, &text);
        assert_string_equal(said, forms[i][1]);
    }
    for (size_t i = 0; i < COUNT(wrong); i++) {
        struct karst_text why = TEXT(said);
        assert_int_equal(delve_parse(wrong[i], &input, &why), KARST_MALFORMED);
        require(why.length > 0);
    }
    assert_int_equal(delve_parse("a", &input, NULL), KARST_INCOMPLETE);
    assert_int_equal(delve_parse("move", &input, NULL), KARST_INCOMPLETE);
}
