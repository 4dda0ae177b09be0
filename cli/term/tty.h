/* The terminal itself: taking it over, showing a canvas, reading keys, and giving it back however
 * the program stops. A process has one, so this has no handle. Only tty.c knows curses. */
#ifndef CLI_TERM_TTY_H
#define CLI_TERM_TTY_H

#include "cli/loop/loop.h"
#include "core/canvas.h"
#include "replay/term/codes.h"

struct tty_client {
    /* Before each wait of the loop: draws on a blank canvas of the terminal's present size. */
    void (*draw)(void *context, struct karst_box screen);
    /* At most one key a round, so that each is answered before the next. */
    void (*press)(void *context, int key);
    void *context;
};

/* Whether stdin and stdout are a terminal that can place its cursor. */
bool tty_is_fit(void);

/* False, with nothing changed, unless tty_is_fit(). From here on Ctrl-C is a request to quit. */
bool tty_open(struct loop *loop, struct tty_client client);
void tty_close(void);

#endif
