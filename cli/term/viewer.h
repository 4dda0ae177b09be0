/* Watching a recording on the full screen, forwards and backwards. */
#ifndef CLI_TERM_VIEWER_H
#define CLI_TERM_VIEWER_H

#include "replay/playback/seek.h"

struct viewing {
    /* How it begins. */
    const char *skin; /* or NULL */
    bool reveal;
    uint32_t turn;

    /* How it ended. */
    bool takes_over; /* the watcher wants to play on from `turn`, in `skin` */
};

enum karst_status viewer_run(struct seek *seek, struct viewing *viewing, struct karst_error *error);

#endif
