/* Crawl's speed, through the real program. */
#include "tests/support/bench.h"

static double steps_taken(void *context)
{
    enum { GAMES = 60 };
    (void)context;
    return GAMES * json_number_at(sh_json("karst sim crawl --games %d --threads 1 --json", GAMES),
                                  "metrics.steps.mean");
}

TEST(explorer_steps_a_second)
{
    goal_at_least("Crawl's explorer, steps a second", scaled_rate(steps_taken, NULL), 200000);
}
