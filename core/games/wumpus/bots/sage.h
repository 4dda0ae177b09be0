/* The hunter that reasons. docs/bots.md has its method, and sim/bots/sage/ its parts. */
#ifndef CORE_GAMES_WUMPUS_BOTS_SAGE_H
#define CORE_GAMES_WUMPUS_BOTS_SAGE_H

#include "core/bot.h"

extern const struct karst_bot sage_bot;

#endif
