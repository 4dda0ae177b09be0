/* The three simple hunters, whose odds are known exactly. */
#ifndef CORE_GAMES_WUMPUS_BOTS_SIMPLE_H
#define CORE_GAMES_WUMPUS_BOTS_SIMPLE_H

#include "core/match_loop.h"

extern const struct karst_bot blind_bot, nose_bot, wild_bot;
match_player blind_loop, nose_loop, wild_loop;

#endif
