/* Finds where and why recordings of one game differ.
 *
 * The recordings are read side by side while this build replays their inputs as the referee. After
 * each step, all that is known of each machine is collected: the hash in its own file, the hash
 * that others received from it, and its evidence. The first step at which the machines disagree is
 * then explained, from evidence where there is some and by search where there is none. */
#ifndef REPLAY_DIFF_DIFF_H
#define REPLAY_DIFF_DIFF_H

#include "replay/diff/result.h"

struct diff_request {
    const char *const *paths; /* which must outlive the diff */
    int count;
    const struct karst_game *const *games;
    uint64_t game;  /* its number in each file */
    int64_t budget; /* of a search; 0 for SEARCH_BUDGET */
};

/* Returns KARST_OK even if the recordings differ. The diff must be freed whatever this returns. */
enum karst_status diff_recordings(const struct diff_request *request, struct diff **diff,
                                  struct karst_error *error);
void diff_free(struct diff *diff);

#endif
