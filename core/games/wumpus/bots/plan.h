/* Chooses the sage's move from its beliefs. */
#ifndef CORE_GAMES_WUMPUS_BOTS_PLAN_H
#define CORE_GAMES_WUMPUS_BOTS_PLAN_H

#include "core/games/wumpus/bots/endgame.h"

void plan_turn(const struct beliefs *beliefs, struct endgame_cache *cache,
               struct karst_input *input);

#endif
