/* The replay viewer: a page with a reel in it, which is a frame for each turn of a recording. */
#ifndef CLI_WEB_REPLAY_FRAMES_H
#define CLI_WEB_REPLAY_FRAMES_H

#include <jansson.h>

#include "replay/diff/diff.h"
#include "replay/playback/playback.h"

/* A reel stops at whichever it reaches first. */
enum { REEL_MAX_FRAMES = 2000, REEL_MAX_BYTES = 6 << 20, REEL_LEAD_IN = 200 };

struct reel {
    uint32_t at;             /* the turn to open at; a long game is cut to the turns around it */
    bool paged;              /* the page may ask for other turns, at its own URL with ?at=TURN */
    bool reveal;             /* tell also what the players could not see */
    const struct diff *diff; /* of two recordings; otherwise NULL */
};

/* Writes the page for one or two playbacks with events, each at turn 0. They are played to the end,
 * and any trouble is left in them and told on the page. */
void reel_page(struct buffer *page, struct reel reel, struct playback *playbacks, int count);
json_t *reel_json(struct reel reel, struct playback *playbacks, int count);

#endif
