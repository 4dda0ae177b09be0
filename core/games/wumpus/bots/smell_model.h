/* The odds of the wumpus. */
#ifndef CORE_GAMES_WUMPUS_BOTS_SMELL_MODEL_H
#define CORE_GAMES_WUMPUS_BOTS_SMELL_MODEL_H

#include "core/games/wumpus/bots/beliefs.h"

/* Gives the odds of the wumpus in each room. Returns false if every room is ruled out. */
bool smell_odds(const struct beliefs *beliefs, chance *odds);
/* Gives the odds after the wumpus has woken and perhaps moved. They need not add up to CERTAIN. */
void smell_after_waking(const struct beliefs *beliefs, const chance *before, chance *after);
/* Marks the rooms from which known tunnels would bring a smell to `room`, and returns an estimate
 * of how many more there are. */
int smell_reach(const struct beliefs *beliefs, int room, bool *within);

#endif
