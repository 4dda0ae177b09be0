/* A stash: what parties have brought home, in the games that all who remained have signed. */
#ifndef REPLAY_SCORES_STASH_H
#define REPLAY_SCORES_STASH_H

#include <jansson.h>

#include "replay/playback/playback.h"

/* Zeroed, it is empty. */
struct stash {
    size_t count;
    int unsigned_games;    /* that have a haul, and lack a signature which can still be collected */
    struct buffer digests; /* of the games counted, since each member has a recording of each */
};

/* Takes a party's game that has been replayed to its end. True if it counts and is new. */
bool stash_add(struct stash *stash, const struct playback *p);
void stash_free(struct stash *stash);

/* What a seat took home, written in `room`; or NULL if it took nothing. */
const char *haul_of(const struct run *run, int seat, char room[TEXT_MAX_LINE]);
/* {"file", "game", "digest", "outcome", "turns", "seed_chosen", "seat", "hauls"} */
json_t *json_of_hauls(const struct playback *p);

#endif
