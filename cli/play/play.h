/* One run of `karst play`: a game on a screen, and on a page any more that are asked for. */
#ifndef CLI_PLAY_PLAY_H
#define CLI_PLAY_PLAY_H

#include "cli/base/request.h"
#include "cli/play/open_screen.h"
#include "cli/play/resume.h"

struct play_plan {
    struct request request;           /* a new game, */
    const struct resume_plan *resume; /* unless this is set */
    struct destination destination;   /* for the first new game; later ones go to the data folder */
    struct screen_choice screen;
    const char *board; /* where finished games are posted, or NULL */
    bool wizard;
    bool asks_first; /* begin with the set-up form, on a screen that has one */
};

enum karst_status play_run(struct play_plan *plan, struct karst_error *error);

#endif
