/* The Wumpus bot that plays by probabilities. docs/bots.md describes its method. */
#ifndef CORE_GAMES_WUMPUS_BOTS_SAGE_H
#define CORE_GAMES_WUMPUS_BOTS_SAGE_H

#include "core/bot.h"

extern const struct karst_bot sage_bot;

#endif
