/* The bot that plays any game, with the game's own idea of a random input. */
#ifndef SIM_BOTS_RANDOM_H
#define SIM_BOTS_RANDOM_H

#include "sim/bot.h"

extern const struct bot random_bot;

#endif
