/* The hunter that reasons. docs/bots.md has its method, and sim/bots/sage/ its parts. */
#ifndef SIM_BOTS_SAGE_H
#define SIM_BOTS_SAGE_H

#include "sim/bot.h"

extern const struct bot sage_bot;

#endif
