/* Voting to drop seats, at one position in a game. These are pure rules; members send each other
 * the votes and merge what they receive.
 *
 * A drop request binds nobody, so one that finds no support never holds the game up. Once every
 * seat of some quorum has requested to drop all the seats outside it, each of them votes to keep
 * just that quorum. A vote binds: its seat takes no turn and casts no other vote until this one
 * is known to be dead, which it is when a seat that it would keep can never cast the same. It
 * carries when all of those seats have cast it.
 *
 * Any two quorums share a seat, and that seat cannot get out of a vote that carried, so at most
 * one carries. Rival votes make each other dead, and the next round starts from the same
 * requests.
 *
 * A disk that loses committed records can make a seat forget its vote. `in_doubt` and `partners`
 * keep that from splitting a party; tests/model/drop.pml shows that each rule is needed. */
#ifndef CORE_PARTY_BALLOT_H
#define CORE_PARTY_BALLOT_H

#include "core/party/party.h"

enum { BALLOT_MAX_ROUND = (1 << 21) - 1 };

struct vote {
    unsigned drop_request; /* the seats that it would go on without; this only grows */
    uint32_t round;        /* 0 until it has voted */
    unsigned keep;
};

struct ballot {
    unsigned members;
    unsigned left;  /* said, while not bound, that they will never play or vote again */
    unsigned ahead; /* known to have taken the next turn */
    /* A seat that requests its own drop has gone as well, but still counts towards a quorum. */
    struct vote votes[PARTY_MAX_SEATS];

    /* These are of our own seat. */
    bool in_doubt;         /* it may have forgotten a vote, so it drops only those who have left */
    unsigned partners;     /* of its votes to keep three, in this turn or the last */
    unsigned new_partners; /* those of this turn */
};

/* A quorum is more than half of those who have not left, or half with the lowest of them. */
bool ballot_is_quorum(const struct ballot *ballot, unsigned seats);
bool ballot_binds(const struct ballot *ballot, int seat);
/* Whether the vote that `seat` cast has carried. One that would drop nobody never does. */
bool ballot_carried(const struct ballot *ballot, int seat);
/* Casts a vote for a seat that is not bound, if there is one for it to cast. */
bool ballot_cast(struct ballot *ballot, int seat);

/* Takes a vote of our own seat's, from its recording or from another who remembers it. */
void ballot_recall(struct ballot *ballot, int seat, const struct vote *vote);
/* The ballot of the next position. */
struct ballot ballot_next(const struct ballot *ballot, bool is_new_turn);

/* The seats that have gone, whether they said so in `left` or by requesting their own drop. */
unsigned ballot_leavers(const struct ballot *ballot);
/* Our seat, which is not bound, says in one of those ways that it has gone. */
void ballot_leave(struct ballot *ballot, int seat);

/* Whether `vote` says anything that `known` does not. */
bool vote_is_newer(const struct vote *vote, const struct vote *known);
void vote_merge(struct vote *known, const struct vote *vote);
/* u8 drop_request + 16 x keep, varint round */
void vote_encode(const struct vote *vote, struct buffer *out);
struct vote vote_decode(struct cursor *in);

#endif
