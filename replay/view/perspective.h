/* Whose side a recording is watched from. */
#ifndef REPLAY_VIEW_PERSPECTIVE_H
#define REPLAY_VIEW_PERSPECTIVE_H

#include "replay/text/transcript.h"

/* Zeroed, it is the side of whoever sat at the screen: see transcript_audience(). */
struct perspective {
    bool has_seat;
    int seat;
    bool reveal; /* tell also what that side could not see */
};

/* Sets a transcript's `audience` and `reveal`. It refuses a seat that the game cannot have. */
enum karst_status perspective_apply(struct perspective perspective, const struct karst_setup *setup,
                                    struct note note, struct transcript *transcript,
                                    struct karst_error *error);

#endif
