/* Agreeing to go on without somebody, at one place in a game. These are pure rules; members gossip
 * the votes and merge what they hear.
 *
 * A wish binds nobody, so one that finds no support never holds the game up. Once every seat of
 * some quorum wishes away all the seats outside it, each of them votes to keep just that quorum. A
 * vote binds: its seat takes no turn and casts no other until the vote is known to be dead, which
 * it is when one of those whom it would keep can never cast the same. It carries when all of them
 * have.
 *
 * Any two quorums share a seat, and that seat cannot get out of a vote that carried, so at most one
 * carries. Rival votes kill each other, and the next round is cast from more of the same wishes. */
#ifndef CORE_PARTY_BALLOT_H
#define CORE_PARTY_BALLOT_H

#include "core/party/party.h"

enum { BALLOT_MAX_ROUND = (1 << 21) - 1 };

struct vote {
    unsigned wish;  /* the seats that it would go on without; this only grows */
    uint32_t round; /* 0 until it has voted */
    unsigned keep;
};

struct ballot {
    unsigned members;
    unsigned left;  /* said, while not bound, that they will never play or vote again */
    unsigned ahead; /* known to have taken the next turn */
    struct vote votes[PARTY_MAX_SEATS];
};

/* More than half of those who have not left, or half with the lowest of them. */
bool ballot_is_quorum(const struct ballot *ballot, unsigned seats);
bool ballot_binds(const struct ballot *ballot, int seat);
/* Whether the vote that `seat` cast has carried. One that would drop nobody never does. */
bool ballot_carried(const struct ballot *ballot, int seat);
/* Casts a vote for a seat that is not bound, if there is one for it to cast. */
bool ballot_cast(struct ballot *ballot, int seat);

/* Whether `vote` says anything that `known` does not. */
bool vote_is_news(const struct vote *vote, const struct vote *known);
void vote_merge(struct vote *known, const struct vote *vote);
/* u8 wish + 16 x keep, varint round */
void vote_encode(const struct vote *vote, struct buffer *out);
struct vote vote_decode(struct cursor *in);

#endif
