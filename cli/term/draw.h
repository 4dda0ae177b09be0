/* Drawing a live game: its layout, with the prompt, the party's panel and hints at the foot. */
#ifndef CLI_TERM_DRAW_H
#define CLI_TERM_DRAW_H

#include "replay/term/term_screen.h"

/* As in struct tty_client, with a struct term_screen for its context. */
void term_draw(void *context, struct karst_box screen);

#endif
