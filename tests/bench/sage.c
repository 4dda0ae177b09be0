/* sage's speed and its share of wins, through the real program. Each run starts with no sieges
 * solved, so the time that those take is counted. */
#include "tests/support/bench.h"

static double hunt(void *wins)
{
    json_t *result = sh_json("karst sim wumpus --bot sage --games 500000 --threads 1 --json");
    *(double *)wins = json_number_at(result, "outcomes.won.low");
    return json_number_at(result, "games");
}

TEST(sage_is_quick_and_wins)
{
    double wins = 0;
    goal_at_least("sage: classic hunts a second", scaled_rate(hunt, &wins), 40000);
    goal_at_least("sage: % won, at the low end of the 95% interval", 100 * wins, 97.0);
}
