#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "tests/support/bench.h"
#include "tests/support/tampering.h"

static void measure(const struct karst_game *game)
{
    struct tamperings tally = tamper_with(game, 500);
    goal_at_least("of 500 divergences, explained from all recordings", tally.explained, 500);
    report_figure("those that were changes to a field", tally.of_fields);
    goal_at_least("found from one honest recording, %", 100.0 * tally.guessed / tally.of_fields,
                  95);
    goal_at_most("the slowest search, s", tally.slowest_s, 1);
}

TEST(tampering_with_wumpus)
{
    measure(&wumpus_game);
}

TEST(tampering_with_delve)
{
    measure(&delve_game);
}
