/* Watching a recording on the full screen, forwards and backwards. */
#ifndef CLI_TERM_VIEWER_H
#define CLI_TERM_VIEWER_H

#include "replay/view/perspective.h"

/* What to watch. When the viewer closes, `skin` and `turn` are as the user left them. */
struct viewing {
    const char *path;
    uint64_t number; /* of the game, in a batch */
    struct perspective perspective;
    const char *skin; /* or NULL */
    uint32_t turn;

    bool takes_over; /* set if the user wants to play on from `turn` */
};

/* It shows what there is of a damaged recording, and returns its trouble afterwards. */
enum karst_status term_view(struct viewing *viewing, struct karst_error *error);

#endif
