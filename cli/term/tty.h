/* The terminal itself: taking it over, showing a canvas, reading keys, and giving it back however
 * the program stops. A process has one, so this has no handle. */
#ifndef CLI_TERM_TTY_H
#define CLI_TERM_TTY_H

#include "cli/screen.h"
#include "cli/term/canvas.h"

/* A key is a code point, or one of these. */
enum {
    PRESS_NONE = 0,
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 0x1b,
    PRESS_BACKSPACE = 0x7f,
    PRESS_UP = -64,
    PRESS_DOWN,
    PRESS_RIGHT,
    PRESS_LEFT,
    PRESS_SHIFT_UP,
    PRESS_SHIFT_DOWN,
    PRESS_SHIFT_RIGHT,
    PRESS_SHIFT_LEFT,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_PASTE_BEGIN,
    PRESS_PASTE_END,
    PRESS_UNKNOWN, /* a key of no use here, or a change of size: draw again */
};

#define PRESS_CONTROL(letter) ((letter) - 'A' + 1)

/* False, with nothing changed, unless term_is_fit(). From here on Ctrl-C is a request to quit. */
bool tty_open(void);
void tty_close(void);

/* A blank canvas of the terminal's present size, to draw on and then show. */
struct box tty_blank(void);
void tty_show(void);

/* Waits as screen_poll() does, and gives a key or PRESS_NONE. It may return early. */
enum screen_wake tty_wait(struct pollfd *others, int count, int timeout_ms, int *key);

#endif
