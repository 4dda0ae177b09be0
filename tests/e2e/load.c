/* Somebody else's game, through --load. */
#include "tests/support/hunts.h"

#define KARST "karst --load \"$KARST_BUILD/pig.so\""

TEST(a_loaded_game_is_played_recorded_and_replayed)
{
    const char *live =
        sh_ok("yes roll | " KARST " play pig --seed 1 --players ana,bot:random -o a.karst");
    assert_contains(live, "ana> roll");
    assert_contains(live, "Standings");
    assert_string_equal(sh_ok(KARST " replay a.karst"), live);
    sh_ok(KARST " verify --paranoid a.karst && " KARST " export a.karst | " KARST
                " import - -o b.karst");
    assert_true(json_is_true(json_at(sh_json(KARST " diff a.karst b.karst --json"), "same")));
}

TEST(a_recording_does_not_load_its_game)
{
    sh_ok(
        "cp \"$KARST_BUILD/pig.so\" . && karst play pig --load pig.so --seed 1 --bot random -o a.karst");
    json_t *verdict = sh_json("karst verify --json a.karst");
    assert_string_equal(json_text_at(verdict, "status"), "unsupported");
    assert_contains(json_text_at(verdict, "message"), "--load");
}

TEST(a_loaded_game_is_simulated_with_and_without_a_radio)
{
    json_t *batch = sh_json(KARST " sim pig --games 2000 --json");
    assert_string_equal(json_text_at(batch, "bot"), "random");
    assert_near(json_number_at(batch, "outcomes.seat0_won.rate"), 0.5, 0.05);
    assert_true(json_number_at(sh_json(KARST " radio pig --set goal=10 --runs 5 --loss 0.2 --json"),
                               "finished") == 5);
}

TEST(what_is_not_a_game_is_refused)
{
    assert_contains(sh_trouble("karst --load nothing.so games"), "nothing.so");
    assert_contains(sh_trouble("karst play pig"), "with --load FILE.so");
    assert_contains(sh_trouble("echo 'int x;' > nim.c; karst --load nim.c games"),
                    "cc -shared -fPIC nim.c");
    assert_contains(sh_trouble(KARST " games --load \"$KARST_BUILD/pig.so\""),
                    "already a game 'pig'");
}

TEST(completion_knows_commands_flags_and_games)
{
    assert_string_equal(sh_ok("karst complete -- ver"), "verify\n");
    assert_string_equal(sh_ok("karst complete -- play --wiz"), "--wizard\n");
    assert_string_equal(sh_ok("karst complete -- sim delve --bot v"), "veteran\n");
    assert_string_equal(sh_ok("karst complete -- play delve --skin p"), "plain\n");
    assert_string_equal(sh_ok(KARST " complete -- play p"), "pig\n");
    assert_string_equal(sh_ok("karst complete -- replay ''"), "");
}
