/* The three simple hunters, whose odds are known exactly. */
#ifndef CORE_GAMES_WUMPUS_BOTS_SIMPLE_H
#define CORE_GAMES_WUMPUS_BOTS_SIMPLE_H

#include "core/karst_loop.h"

extern const struct karst_bot blind_bot, nose_bot, wild_bot;

#endif
