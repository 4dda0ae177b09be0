/* karst check, on the mistakes of tests/games/faulty.c and of mk/test.mk. */
#include "tests/support/shell.h"

#define CHECK "karst --load \"$KARST_BUILD/faulty.so\" check faulty "

/* Each of some mistakes, with spaces between them, must be found and blamed on the cause alone. */
static void assert_cause(const char *mistakes, const char *cause)
{
    char *rest = test_format("%s", mistakes);
    for (const char *mistake; (mistake = strsep(&rest, " "));) {
        struct ran ran = sh(CHECK "--set mistake=%s", mistake);
        if (ran.status != 1 || !strstr(ran.out, cause) || strstr(ran.out, "field list"))
            fail_msg("%s is not blamed on \"%s\": %s%s", mistake, cause, ran.out, ran.err);
    }
}

TEST(sound_games_pass)
{
    static const char *const games[] = {"pig", "wumpus", "delve"};
    static const char *const sound[] = {"none", "scratch_global_ok", "constant_pointer_ok",
                                        "prepared_table_ok"};
    for (size_t i = 0; i < COUNT(games); i++)
        assert_contains(sh_ok("karst --load \"$KARST_BUILD/pig.so\" check %s --games 10", games[i]),
                        "no fault");
    for (size_t i = 0; i < COUNT(sound); i++)
        assert_contains(sh_ok(CHECK "--set mistake=%s", sound[i]),
                        "no fault in 200 games of its bots");
}

TEST(a_global_that_an_observer_changes_is_blamed_on_that_observer)
{
    assert_cause("words_global words_thread_local words_heap words_rand words_late words_to_event "
                 "words_to_check words_to_score",
                 ": words() changes a global");
    assert_cause("draw_global caption_global key_global confirm_global draw_state",
                 ": drawing the screen");
    assert_cause("format_global", ": format() or parse() changes a global");
    assert_cause("observe_global", ": observe() changes a global");
    assert_cause("score_global", ": score(), ");
    assert_cause("check_global", ": check(), ");
    assert_cause("bot_global", ": a bot changes a global");
}

TEST(a_side_effect_in_an_events_arguments_is_blamed_on_the_macro)
{
    const char *line = sh_ok("grep -n 'here \\*/' '%s' | cut -d: -f1 | tr -d '\\n'",
                             source_path("tests/games/faulty.c"));
    assert_cause(
        "emit_draw",
        test_format("the draw at faulty.c:%s, in apply(), is then not made. KARST_EMIT", line));
    assert_cause("emit_draw_at_start emit_draw_in_helper",
                 "in roll(), is then not made. KARST_EMIT");
    assert_cause("emit_increment tests_events", "KARST_EMIT does not evaluate its arguments then");
}

TEST(a_rule_that_depends_on_any_address_is_found)
{
    assert_cause("state_address state_address_bit state_address_high stack_address heap_address "
                 "code_address constant_address dice_address unset_variable",
                 "a rule depends on an address");
}

TEST(state_behind_a_pointer_is_found)
{
    assert_cause("heap_pointer heap_pointer_maximum self_pointer self_pointer_read listed_pointer",
                 "behind a pointer");
    assert_cause("static_pointer", "There is a pointer at byte");
}

TEST(state_that_outlives_a_game_or_lies_outside_it_is_found)
{
    assert_cause("game_counter first_game_cache", "in another order: a rule reads a global");
    assert_cause("state_in_global seeded_rand",
                 "between its turns: a rule keeps something in a global");
    assert_cause("clock process_id", "a rule reads a clock, the process id");
    assert_cause("stale_field", "start() must set everything");
}

TEST(a_bot_or_a_list_of_actions_that_breaks_the_rules_is_found)
{
    assert_cause("bot_cheats", "the bot runner gave an illegal input for turn 4");
    assert_cause("no_legal_action", "check() refuses all 2 inputs in the list of action()");
    assert_cause("bad_outcome", "outcome() gives 1000");
}

TEST(a_misreading_of_the_table_is_explained)
{
    assert_cause("others_input", "a rule reads the input of a seat that is idle or not due");
    assert_cause("over_at_once", "every game is over before its first turn");
}

TEST(the_tutorials_mistakes_are_found)
{
    static const char *const cases[][2] = {{"unlisted", "the field list misses some state"},
                                           {"global", "differ in seat"},
                                           {"range", "outside its range of 0 to 9"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct ran ran = sh("karst --load \"$KARST_BUILD/pig-%s.so\" check pig", cases[i][0]);
        assert_int_equal(ran.status, 1);
        assert_contains(ran.out, cases[i][1]);
        assert_lacks(ran.out, ": turn "); /* the turn is named once, after a comma */
    }
}

TEST(a_crash_or_a_hang_is_placed_and_its_command_repeats_it)
{
    static const struct {
        const char *mistake, *message;
        int turn;
    } cases[] = {
        {"null_pointer", "apply() crashed (Segmentation fault", 4},
        {"aborts", "apply() crashed (Abort", 4},
        {"exits", "apply() ended the program, with exit status 0", 4},
        {"divides", "apply() crashed", 4},
        {"recurses", "apply() crashed", 4},
        {"overwrites", "apply() crashed", 4},
        {"loops --timeout 0.5", "apply() hangs or loops for ever", 4},
        {"sleeps --timeout 0.5", "apply() hangs or loops for ever", 4},
        {"start_crashes", "start() crashed", 0},
        {"later_game_crashes", "start() crashed", 0},
        {"words_crash", "words() crashed", 2},
        {"draw_crashes", "drawing the screen crashed", 4},
        {"check_trusts_bytes", "check() crashed", 1},
        {"bot_crashes", "choose() of the bot runner crashed", 4},
        {"bot_loops --timeout 0.5", "choose() of the bot runner hangs", 4},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        json_t *fault =
            json_at(sh_json(CHECK "--json --set mistake=%s", cases[i].mistake), "fault");
        const char *command = json_text_at(fault, "command");
        assert_contains(json_text_at(fault, "message"), cases[i].message);
        assert_int_equal(json_number_at(fault, "turn"), cases[i].turn);
        assert_true(!strstr(command, " --game ") ==
                    (strcmp(cases[i].mistake, "later_game_crashes") == 0));
        struct ran again = sh("%s", command);
        assert_int_equal(again.status, 1);
        assert_contains(again.out,
                        test_format("(seed %s), turn %d: %s", json_text_at(fault, "seed"),
                                    cases[i].turn, cases[i].message));
    }
}

TEST(the_command_to_play_deals_the_same_game)
{
    sh_ok("cp \"$KARST_BUILD/faulty.so\" \"it's here.so\"");
    const char *check =
        "karst --load \"it's here.so\" check faulty --players 3 --set mistake=self_pointer";
    const char *play = rest_of_line(sh("%s", check).out, "To play a game that begins like it: ");
    sh_ok("%s --bot random -o a.karst", play);
    json_t *game = sh_json("karst --load \"it's here.so\" inspect --json a.karst");
    assert_string_equal(json_text_at(game, "seed"),
                        json_text_at(sh_json("%s --json", check), "fault.seed"));
    assert_string_equal(json_text_at(game, "settings.mistake"), "self_pointer");
    assert_int_equal(json_array_size(json_at(game, "players")), 3);
}
