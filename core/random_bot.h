/* The bot that plays any game, with the game's own idea of a random input. */
#ifndef CORE_RANDOM_BOT_H
#define CORE_RANDOM_BOT_H

#include "core/bot.h"

extern const struct bot random_bot;

#endif
