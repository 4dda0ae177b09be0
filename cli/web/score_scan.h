/* Works out the user's own best games of one kind a little at a time, so that a full data folder
 * does not hold up the loop. */
#ifndef CLI_WEB_SCORE_SCAN_H
#define CLI_WEB_SCORE_SCAN_H

#include "cli/base/store.h"
#include "cli/loop/loop.h"
#include "replay/scores/high_scores.h"

/* Zeroed, it is stopped. */
struct score_scan {
    const struct karst_game *games[2];
    struct listing listing;
    size_t done;
    struct playback playback;
    struct high_scores scores;
};

/* It stays stopped if the recordings cannot be listed. */
void score_scan_start(struct score_scan *scan, const struct karst_game *game);
/* For a source's prepare(). It gives the leaderboards once, when they are ready, and else NULL. */
json_t *score_scan_step(struct score_scan *scan, struct loop *loop);
void score_scan_stop(struct score_scan *scan);

#endif
