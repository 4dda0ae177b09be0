/* Choosing what to do. */
#ifndef CORE_GAMES_WUMPUS_BOTS_PLAN_H
#define CORE_GAMES_WUMPUS_BOTS_PLAN_H

#include "core/games/wumpus/bots/endgame.h"

void plan_turn(const struct beliefs *beliefs, struct endgames *endgames, struct karst_input *input);

#endif
