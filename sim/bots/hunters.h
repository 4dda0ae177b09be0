/* The three simple hunters, whose odds are known exactly. */
#ifndef SIM_BOTS_HUNTERS_H
#define SIM_BOTS_HUNTERS_H

#include "sim/bot.h"

extern const struct bot blind_bot, nose_bot, wild_bot;

#endif
