/* A game of Crawl of 50,000 inputs. Its times are scaled to the reference machine. */
#include "recorder/keyframe.h"
#include "tests/support/bench.h"
#include "tests/support/games.h"
#include "tests/support/long_crawl.h"

enum { SEED = 1, TURNS = 50000, PLANTED_TURN = 43210, TOLD_TURNS = 200 };

/* Ctrl-C comes once the screen has been drawn. Waiting takes none of the processor time counted. */
#define RESUME_ON_TERMINAL                                                 \
    "(sleep 1; printf '\\003') | TERM=xterm-256color LINES=24 COLUMNS=80 " \
    "script -qc 'karst play --resume long.karst' screen"

static double run_command(void *command)
{
    require(sh("%s > /dev/null", (const char *)command).status <= 1);
    return 1;
}

static double scaled_s(const char *command)
{
    return 1 / scaled_rate(run_command, test_format("%s", command));
}

TEST(a_long_game)
{
    record_crawl("long.karst", SEED, TURNS, (struct planting){0});
    json_t *verdict = sh_json("karst verify long.karst --json");
    assert_string_equal(json_text_at(verdict, "status"), "unfinished");
    assert_int_equal(json_number_at(verdict, "turns"), TURNS);
    json_t *state = json_at(sh_json("karst inspect long.karst --json"), "state");
    require(json_number_at(state, "steps") > TURNS && json_number_at(state, "deepest") == 16);
    goal_at_most("its recording, KiB", (double)file_read("long.karst").size / 1024, 1024);
    goal_at_most("verifying it, s", scaled_s("karst verify long.karst"), 2);
    goal_at_most("resuming it on a terminal, s", scaled_s(RESUME_ON_TERMINAL), 0.2);
    assert_contains(file_text("screen"), "\033[?1049h");
    assert_contains(file_text("screen"), "Saved at turn 50,000");

    /* The most turns are replayed when those that are retold begin at a keyframe's own turn. */
    uint64_t interval = keyframe_interval(test_run(karst_game_named("crawl"), "", 1, SEED));
    sh_ok("karst play --resume long.karst --at %d -o cut.karst && mv cut.karst long.karst",
          (int)(TURNS / interval * interval + TOLD_TURNS - 1));
    goal_at_most("the same from the worst turn, s", scaled_s(RESUME_ON_TERMINAL), 0.2);
    assert_contains(file_text("screen"), "Saved at turn");

    record_crawl("planted.karst", SEED, PLANTED_TURN + 100,
                 (struct planting){PLANTED_TURN, "hero.gold", 1});
    json_t *diff = sh_json("karst diff planted.karst --json");
    assert_int_equal(json_number_at(diff, "turn"), PLANTED_TURN);
    assert_string_equal(json_text_at(diff, "fields.0.path"), "hero.gold");
    report_figure("tracing a planted change, s", scaled_s("karst diff planted.karst"));
}
