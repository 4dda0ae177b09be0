/* Searches for the change that explains a peer's state hash.
 *
 * A 64-bit hash may be all that is known of a peer's turn. Its state was the same as ours just
 * before, so the turn is replayed with one small change at a time. A hash matches by chance once in
 * about 10^13 searches, so any change that matches does produce the peer's state.
 *
 * A large state has too many fields to try them all, but its recording has a sum for every turn
 * (recorder/state_sum.h). The change that each field would need is worked out from that, and only
 * the fields near to what the turn wrote are tried one value at a time. A sum is short enough to
 * match by chance, so such a change must also give the later sums and the next hash. */
#ifndef REPLAY_DIFF_SEARCH_H
#define REPLAY_DIFF_SEARCH_H

#include "core/run.h"

enum { SEARCH_MAX_CANDIDATES = 256, SEARCH_MAX_SEQUEL = 4096 };

/* The unit is about one field hashed. The budget counts work rather than time, so every machine
 * gives the same answer. */
#define SEARCH_BUDGET INT64_C(120000000)

enum candidate_kind {
    CANDIDATE_BEFORE, /* a field had another value when the turn began */
    CANDIDATE_AFTER,  /* a field came out of the turn with another value, and nothing else did */
    CANDIDATE_STRAY,  /* draws were made that the rules do not make */
};

/* One change that gives the hash. */
struct search_candidate {
    enum candidate_kind kind;
    uint32_t field;
    int64_t ours, theirs;
    uint32_t strays, after_draws; /* how many stray draws, after how many of the turn's own */
    uint32_t draws;               /* the turn's total with this change */
};

/* The steps that follow, each encoded with its sum after it, up to the next hash if there is one.
 */
struct search_sequel {
    struct cursor steps;
    bool has_hash;
    uint64_t hash;
};

struct search_goal {
    struct cursor before;    /* a snapshot to start from; empty for the set-up of turn 0 */
    const struct step *step; /* NULL if the hash is of that state itself */
    uint64_t hash;
    bool has_sum; /* then the sum and the sequel stand in for the hash */
    uint32_t sum;
    struct search_sequel sequel;
    int64_t budget;
};

struct search_result {
    struct search_candidate candidates[SEARCH_MAX_CANDIDATES]; /* nearest first */
    size_t count;
    uint64_t found, tried; /* `found` goes on counting when `candidates` is full */
    bool unchanged;        /* there is no step, and the state has that hash as it is */
    bool complete;         /* every value of every field was tried */
    uint64_t reach;        /* otherwise, the distance from ours that was covered */
    bool solved;           /* each field's change was worked out from a sum */
    uint32_t nearby;       /* unless 0, only this many fields were tried one value at a time */
};

enum karst_status search_hash(const struct karst_setup *setup, const struct search_goal *goal,
                              struct search_result *result, struct karst_error *error);

#endif
