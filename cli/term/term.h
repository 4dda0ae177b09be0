/* The full-screen terminal, as a screen for live play. */
#ifndef CLI_TERM_TERM_H
#define CLI_TERM_TERM_H

#include "cli/loop/loop.h"
#include "replay/screen/screen.h"

/* NULL if there is no fit terminal. `skin`, which must outlive the screen, is NULL for each game's
 * first. */
struct screen *term_open(struct loop *loop, const char *skin);

#endif
