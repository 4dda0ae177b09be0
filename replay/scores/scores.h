/* Which games count for scores. A score is always worked out by replaying a recording, and never
 * read from one, so none can be forged. */
#ifndef REPLAY_SCORES_SCORES_H
#define REPLAY_SCORES_SCORES_H

#include "replay/playback/playback.h"

/* Why a game that has been replayed to its end does not count, as in "its seed was chosen"; or NULL
 * if it does. */
const char *scores_unranked(const struct playback *p);
/* The same for a game that has only been opened: NULL if it may yet count. */
const char *scores_ruled_out(const struct playback *p);
/* The feats that the latest step of a run with events has earned a seat, a bit each. */
uint32_t scores_earned(const struct run *run, int seat);

#endif
