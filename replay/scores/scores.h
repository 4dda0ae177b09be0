/* High scores. They are only ever worked out by replaying recordings, so none can be claimed. */
#ifndef REPLAY_SCORES_SCORES_H
#define REPLAY_SCORES_SCORES_H

#include "replay/playback/playback.h"

enum { LADDER_ROWS = 50 };

/* Why a game that has been played to its end does not count, as in "its seed was chosen"; or NULL
 * if it does. */
const char *scores_unranked(const struct playback *p);
/* The feats that the latest step of a run with events has earned a seat, a bit each. */
uint32_t scores_earned(const struct run *run, int seat);

/* One player of one game. */
struct score {
    char name[KARST_MAX_NAME + 1];
    int seat, seats;
    int64_t scores[KARST_MAX_SCORES];
    uint32_t turns;
    const char *outcome;
    uint8_t digest[DIGEST_SIZE];
    uint64_t source; /* the caller's number for the recording; of equals, the lower ranks first */
};

/* The best of one game under one preset. */
struct ladder {
    const struct karst_game *game;
    const char *preset; /* NULL for all custom rules together */
    int count;
    struct score rows[LADDER_ROWS];
};

/* Whether a game belongs on this ladder. */
bool ladder_takes(const struct ladder *ladder, const struct karst_setup *setup);
/* Adds each player of a finished game who is good enough. A game that is there already is not
 * added again. */
void ladder_add(struct ladder *ladder, const struct run *run, uint64_t source);

#endif
