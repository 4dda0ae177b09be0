/* Somebody's own bot: a program that is sent lines of JSON, as docs/bots.md describes.
 *
 * choose() fails with KARST_REFUSED if the program crashes, hangs or talks nonsense, and the next
 * game then starts it afresh. It fails with KARST_SYSTEM if the program cannot be run at all. */
#ifndef SIM_BOTS_EXEC_H
#define SIM_BOTS_EXEC_H

#include "core/bot.h"

enum { EXEC_PROTOCOL = 1 };

extern const struct karst_bot exec_bot;

#endif
