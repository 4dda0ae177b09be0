/* Delve's speed, through the real program. */
#include "tests/support/bench.h"

static double turns_played(void *flags)
{
    return json_number_at(
        sh_json("karst sim delve --players 3 --threads 1 --json %s", (char *)flags), "turns");
}

TEST(delve_turns_a_second)
{
    goal_at_least("three-player greedy turns a second",
                  scaled_rate(turns_played, test_format("--bot greedy --games 150000")), 2500000);
    report_figure("three-player pathfinder turns a second",
                  scaled_rate(turns_played, test_format("--bot pathfinder --games 100000")));
    report_figure("three-player veteran turns a second",
                  scaled_rate(turns_played, test_format("--bot veteran --games 20000")));
}
