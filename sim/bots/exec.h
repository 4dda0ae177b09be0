/* The bot that runs a user's program and exchanges lines of JSON with it, as docs/bots.md
 * describes.
 *
 * choose() fails with KARST_REFUSED if the program crashes, hangs or gives an invalid answer, and
 * the next game then restarts it. It fails with KARST_SYSTEM if the program cannot be run at
 * all. */
#ifndef SIM_BOTS_EXEC_H
#define SIM_BOTS_EXEC_H

#include "core/bot.h"

enum { EXEC_PROTOCOL = 1 };

extern const struct karst_bot exec_bot;

#endif
