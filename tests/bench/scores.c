/* `karst scores` and `karst list` on a full folder, with times scaled to the reference machine. */
#include <unistd.h>

#include "cli/base/summary_cache.h"
#include "tests/support/bench.h"
#include "tests/support/ranked.h"

enum { RECORDINGS = 2000, LONG_ONES = 20 };

static double run_command(void *command)
{
    sh_ok("%s > /dev/null", (const char *)command);
    return 1;
}

/* An entry costs the same however long its game was, so only a few are long. That keeps the first
 * run short. */
TEST(two_thousand_games_of_quest_and_crawl)
{
    sh_ok("mkdir games; karst play crawl -o short.karst");
    for (int i = 0; i < RECORDINGS; i++) {
        const char *path = test_format("games/%d.karst", i);
        if (i >= LONG_ONES && i % 2)
            require(link("short.karst", path) == 0);
        else if (i % 2)
            record_as_ranked("crawl", "", (uint64_t)i, path);
        else
            record_as_ranked("quest", i < LONG_ONES ? "seconds=3600" : "seconds=5", (uint64_t)i,
                             path);
    }
    sleep(CACHE_SETTLE_S);
    double began = cpu_s();
    json_t *ladders = json_at(sh_json("karst scores games --json"), "ladders");
    report_figure("the first scores, in processor seconds", cpu_s() - began);
    assert_int_equal(json_array_size(ladders), 2);
    goal_at_most("scores from the cache, s",
                 1 / scaled_rate(run_command, test_format("karst scores games")), 0.3);
    report_figure("list from the cache, s",
                  1 / scaled_rate(run_command, test_format("karst list games")));
}
