/* karst sim with a loaded game that fails, and the commands that experiments print. */
#include <signal.h>

#include "tests/support/shell.h"

#define KARST "karst --load \"$KARST_BUILD/faulty.so\" "
#define SIM KARST "sim faulty "
/* This is the first game of seed 0 that tests/games/faulty.c picks for its crashes. */
#define FIRST_BAD "32"
#define BAD_GAME "game " FIRST_BAD " (seed "

TEST(a_failure_is_placed_and_the_games_before_it_are_kept)
{
    static const char *const cases[][2] = {
        {"null_pointer", "turn 4: apply() crashed (Segmentation fault"},
        {"aborts", "turn 4: apply() crashed (Abort"},
        {"exits", "turn 4: apply() ended the program"},
        {"recurses", "turn 4: apply() crashed"},
        {"overwrites", "turn 4: apply() crashed"},
        {"start_crashes", "turn 0: start() crashed"},
        {"bot_crashes", "turn 4: choose() of the bot runner crashed"},
        {"loops --timeout 0.5", "turn 4: apply() hangs or loops for ever"},
        {"sleeps --timeout 0.5", "turn 4: apply() hangs or loops for ever"},
        {"bot_loops --timeout 0.5", "turn 4: choose() of the bot runner hangs"},
    };
    sh_ok(SIM "--games " FIRST_BAD " --per-game sound.csv");
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *said = sh_trouble(
            SIM "--threads %zu --record a.karst --per-game a.csv --force --set mistake=%s",
            1 + i % 4, cases[i][0]);
        assert_contains(rest_of_line(said, BAD_GAME), cases[i][1]);
        assert_string_equal(
            rest_of_line(sh_trouble("%s", rest_of_line(said, "To repeat it: ")), BAD_GAME),
            rest_of_line(said, BAD_GAME));
        assert_string_equal(file_text("a.csv"), file_text("sound.csv"));
        json_t *verdict = sh_json(KARST "verify --json a.karst");
        assert_string_equal(json_text_at(verdict, "status"), "ok");
        assert_string_equal(test_format("%.0f", json_number_at(verdict, "games")), FIRST_BAD);
    }
}

TEST(a_failure_in_a_bots_loop_is_placed_as_well)
{
    static const char *const cases[][2] = {
        {"null_pointer", "turn 4: apply() crashed"},
        {"null_pointer --record a.karst", "turn 4: apply() crashed"},
        {"bot_crashes", "turn 4: choose() of the bot sprinter crashed"},
        {"loops --timeout 0.5", "turn 4: apply() hangs or loops for ever"},
        {"bot_cheats", "the bot sprinter gave an illegal input for turn 4"},
        {"bad_outcome", "outcome() gives 1000"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct ran ran =
            sh(SIM "--bot sprinter --threads %zu --set mistake=%s", 1 + i % 3, cases[i][0]);
        assert_int_not_equal(ran.status, 0);
        assert_contains(rest_of_line(ran.err, BAD_GAME), cases[i][1]);
    }
    assert_string_equal(skip_lines(sh_ok(SIM "--bot sprinter --games 5k"), 1),
                        skip_lines(sh_ok(SIM "--bot runner --games 5k"), 1));
}

TEST(the_command_repeats_a_crash_in_a_shard_of_a_sweep)
{
    struct ran ran =
        sh(SIM "--games 1000 --shard 3/4 --json --seed word --players 3 --bot random --bot runner "
               "--sweep mistake=none,bot_crashes --sweep max-turns=3,9");
    assert_int_equal(ran.status, 2);
    assert_int_equal(strtol(rest_of_line(ran.err, "karst: game "), NULL, 10) / 250, 3);
    assert_contains(ran.err, "of the bot runner crashed");
    assert_contains(ran.out, "\"sweep\": {\"mistake\": \"bot_crashes\", \"max_turns\": 3");
    assert_string_equal(
        rest_of_line(sh_trouble("%s", rest_of_line(ran.err, "To repeat it: ")), "karst: game "),
        rest_of_line(ran.err, "karst: game "));
}

TEST(a_checkpoint_keeps_the_games_before_a_crash)
{
    assert_contains(sh_trouble(SIM "--set mistake=aborts --checkpoint saved"), BAD_GAME);
    struct ran resumed = sh(SIM "--set mistake=aborts --checkpoint saved --games " FIRST_BAD);
    assert_contains(resumed.err, FIRST_BAD " more from the checkpoint");
    assert_string_equal(resumed.out, sh_ok(SIM "--set mistake=aborts --games " FIRST_BAD));
}

TEST(a_crash_that_needs_earlier_games_gets_a_command_that_plays_them)
{
    const char *said = sh_trouble(SIM "--set mistake=later_game_crashes --threads 3");
    assert_contains(said, "look for a global");
    assert_contains(sh_trouble("%s", rest_of_line(said, "after other games: ")), "start() crashed");
}

TEST(an_outcome_that_is_not_listed_is_refused)
{
    assert_contains(
        rest_of_line(sh_trouble(SIM "--set mistake=bad_outcome --per-game -"), BAD_GAME),
        "outcome() gives 1000");
}

TEST(subprocesses_change_no_byte)
{
    const char *flags = "sim wumpus --bot nose --bot random --games 30k --top 5 --json --force";
    assert_string_equal(sh_ok(KARST "%s --record a --threads 3", flags),
                        sh_ok("karst %s --record b", flags));
    sh_ok("cmp a b");
    assert_string_equal(skip_lines(sh_ok(SIM "--game 7 --per-game -"), 1),
                        skip_lines(sh_ok(SIM "--games 8 --per-game -"), 8));
}

TEST(ctrl_c_ends_a_game_that_loops)
{
    pid_t run = sh_start(
        "exec " SIM "--set mistake=loops --timeout 0 --threads 1 --checkpoint saved > out 2> err");
    await_text("err", " games, ");
    kill(run, SIGINT);
    assert_int_equal(sh_wait(run), 130);
    assert_contains(file_text("out"), "games of faulty");
    assert_int_equal(kill(-run, 0), -1);
}

TEST(every_command_that_is_printed_works_when_pasted)
{
    sh_ok("cp \"$KARST_BUILD/faulty.so\" \"it's here.so\"");
    const char *karst = "karst --load \"it's here.so\"";
    const char *said = sh_ok("%s sim faulty --games 3 --record='-a b.karst' 2>&1", karst);
    assert_contains(sh_ok("%s", rest_of_line(said, "To watch one: ")), "moves.");
    said = sh_trouble("%s sim faulty --set mistake=bot_cheats", karst);
    assert_contains(sh("%s", rest_of_line(said, "so far: ")).out, "moves.");

    json_t *line = sh_json(
        "%s radio faulty --runs 2 --set mistake=constant_pointer_ok --bot random --fault bug:false-alarm --json",
        karst);
    json_t *again = sh_json("%s --json", json_text_at(line, "failure.command"));
    assert_true(json_equal(json_at(again, "failure"), json_at(line, "failure")));

    said = sh_trouble("PATH=\"$KARST_BUILD\" karst sim wumpus --games 9 --plot='-a b.svg'");
    sh_ok("%s", rest_of_line(said, "To draw it later: "));
    assert_contains(file_text("-a b.svg"), "</svg>");
}
