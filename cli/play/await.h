/* Takes answers from a screen. A signal counts as a request to quit. */
#ifndef CLI_PLAY_AWAIT_H
#define CLI_PLAY_AWAIT_H

#include "cli/loop/loop.h"
#include "replay/screen/screen.h"

/* The answer that has come, once. False if there is none. */
bool screen_take(struct screen *screen, struct answer *answer);
/* Turns the loop until there is an answer. */
void screen_await(struct screen *screen, struct answer *answer);

#endif
