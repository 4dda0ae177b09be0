#include "cli/base/catalog.h"
#include "replay/playback/seek.h"
#include "tests/support/bench.h"
#include "tests/support/wander.h"

enum { TURNS = 1000000 };

static double verify_long_game(void *context)
{
    (void)context;
    return json_number_at(sh_json("karst verify long.karst --json"), "turns");
}

TEST(verifying)
{
    wander_record("long.karst", TURNS);
    assert_int_equal(verify_long_game(NULL), TURNS);
    goal_at_least("classic turns verified a second, with a hash each",
                  scaled_rate(verify_long_game, NULL), 2e6);
}

TEST(seeking_in_a_million_turns)
{
    wander_record("long.karst", TURNS);
    struct seek seek;
    double began = cpu_s(), slowest = 0;
    assert_ok(seek_open(&seek, "long.karst", catalog_games(), 0, &test_error));
    report_figure("opening, s", cpu_s() - began);

    struct karst_dice dice = dice_open(1, 0);
    for (int i = 0; i < 2000; i++) {
        uint32_t turn = karst_below(&dice, TURNS + 1);
        began = cpu_s();
        assert_ok(seek_to(&seek, turn, 0, &test_error));
        double took = cpu_s() - began;
        slowest = took > slowest ? took : slowest;
    }
    goal_at_most("the slowest of 2,000 seeks, ms", slowest * 1000, 10);
    goal_at_most("snapshots, MiB", (double)seek.snapshot_bytes / (1 << 20), 64);
    seek_close(&seek);
}
