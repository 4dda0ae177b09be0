/* Choosing among the screens. */
#ifndef CLI_PLAY_OPEN_SCREEN_H
#define CLI_PLAY_OPEN_SCREEN_H

#include "cli/loop/loop.h"
#include "replay/screen/screen.h"

struct screen_choice {
    const char *skin; /* "plain", or any game's; NULL for each game's first */
    const char *web;  /* where to serve the page, or "" for the usual place; NULL for no page */
};

/* Opens the screen that is asked for, or the best one for this terminal. From here on Ctrl-C is a
 * request to quit. */
enum karst_status screen_open(struct screen_choice choice, struct loop *loop,
                              struct screen **screen, struct karst_error *error);

#endif
