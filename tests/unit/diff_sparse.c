/* A game that keeps a hash only every so many turns. */
#include "recorder/writer.h"
#include "replay/diff/diff.h"
#include "tests/support/games.h"
#include "tests/support/quarry.h"

/* Makes a stray draw in the turn `stray`, and stops after `turns`. */
static void record(const char *path, uint32_t stray, uint32_t turns)
{
    struct run *run = test_run(&quarry_game, "", 2, 1);
    struct writer writer;
    assert_ok(writer_create(&writer, path, true, &test_error));
    writer_game(&writer, run, (struct note){.seat = -1});
    while (run->turn < turns) {
        struct step step = {.kind = STEP_TURN};
        run->stray_draws = run->turn + 1 == stray;
        assert_ok(run_apply(run, &step, &test_error));
        writer_step(&writer, run, &step);
    }
    assert_ok(writer_flush(&writer, &test_error));
    writer_close(&writer);
}

static void expect(const char *other, enum cause cause, uint32_t turn)
{
    struct diff *diff;
    struct diff_request request = {.paths = (const char *[]){"a", other},
                                   .count = 2,
                                   .games = (const struct karst_game *[]){&quarry_game, NULL},
                                   .budget = SEARCH_BUDGET / 10};
    assert_ok(diff_recordings(&request, &diff, &test_error));
    assert_int_equal(diff->cause, cause);
    assert_int_equal(diff->turn, turn);
    diff_free(diff);
}

TEST(turns_between_hashes_are_compared_too)
{
    record("a", 0, 250);
    record("short", 0, 130);
    record("stray", 2 * QUARRY_HASH_EVERY, 250);
    expect("a", CAUSE_NONE, 250);
    expect("short", CAUSE_LENGTH, 131);
    expect("stray", CAUSE_DRAWS, 2 * QUARRY_HASH_EVERY);
}
