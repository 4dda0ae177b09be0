/* Working back from a hash to what could have given it.
 *
 * All that may be known of a peer's turn is 8 bytes. But its state was ours until lately, so the
 * turn is played again with one small thing changed at a time. Chance alone matches a 64-bit hash
 * once in some 10^13 searches, so whatever matches is a true way to get the peer's state. */
#ifndef REPLAY_DIFF_SEARCH_H
#define REPLAY_DIFF_SEARCH_H

#include "core/run.h"

enum { SEARCH_MAX_LEADS = 256 };

/* In units of about one field hashed. Being work and not time, it gives every machine the same
 * answer. */
#define SEARCH_BUDGET INT64_C(120000000)

enum lead_kind {
    LEAD_BEFORE, /* a field had another value when the turn began */
    LEAD_AFTER,  /* a field came out of the turn with another value, and nothing else did */
    LEAD_STRAY,  /* draws were made that the rules do not make */
};

/* One change that gives the hash. */
struct lead {
    enum lead_kind kind;
    uint32_t field;
    int64_t ours, theirs;
    uint32_t strays, after_draws; /* so many stray draws, after so many of the turn's own */
    uint32_t draws;               /* that the turn then makes */
};

struct search_goal {
    struct cursor before;    /* a snapshot to start from; empty for the set-up of turn 0 */
    const struct step *step; /* NULL if the hash is of that state itself */
    uint64_t hash;
    int64_t budget;
};

struct search_result {
    struct lead leads[SEARCH_MAX_LEADS]; /* nearest first */
    size_t count;
    uint64_t found, tried; /* `found` goes on counting when `leads` is full */
    bool unchanged;        /* there is no step, and the state has that hash as it is */
    bool complete;         /* every value of every field was tried */
    uint64_t reach;        /* otherwise, every value this near to ours was */
};

enum karst_status search_hash(const struct karst_setup *setup, const struct search_goal *goal,
                              struct search_result *result, struct karst_error *error);

#endif
