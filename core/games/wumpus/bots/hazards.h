/* The odds of pits and of bats. */
#ifndef CORE_GAMES_WUMPUS_BOTS_HAZARDS_H
#define CORE_GAMES_WUMPUS_BOTS_HAZARDS_H

#include "core/games/wumpus/bots/beliefs.h"

/* Gives the odds of SENSE_PIT or SENSE_BATS in each room. Returns false if no deal fits the notes.
 */
bool hazard_odds(const struct beliefs *beliefs, int kind, chance *odds);

#endif
