/* What passes between a terminal and the code that draws on it and reads its keys. */
#ifndef REPLAY_TERM_CODES_H
#define REPLAY_TERM_CODES_H

/* What comes besides the keys of karst_ui.h. */
enum { TTY_PASTE_BEGIN = -1000, TTY_PASTE_END, TTY_HANG_UP };

#define TTY_CONTROL(letter) ((letter) - 'A' + 1)

/* A style besides those of karst_ui.h. */
enum { TTY_CAPITALS = 1 << 16 };

#endif
