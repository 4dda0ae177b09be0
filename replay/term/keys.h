/* The keys of a live game.
 *
 * What a letter does depends on one thing. While the text line is open it is text: a command, or
 * in a party chat. Otherwise it belongs to the game, which either gives it a meaning at once or
 * has it typed at a prompt of its own. */
#ifndef REPLAY_TERM_KEYS_H
#define REPLAY_TERM_KEYS_H

#include "replay/term/term_screen.h"

/* As in struct tty_client, with a struct term_screen for its context. */
void term_press(void *context, int key);

#endif
