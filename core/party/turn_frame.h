/* The body of a turn frame: one member's bulletin of where it is in the game and what it holds
 * there.
 *
 *     u8       members + 16 x the sender's seat + 64 if something was left out for lack of room
 *     varint   turn
 *     u64      the hash after that turn
 *     u8       the seats with an entry for the next turn + 16 x those with one for the last
 *     entries  for the next turn and then the last, in seat order
 *     notes    to the end; each is u8 4 x kind + seat, and then
 *                0 vote    a vote
 *                1 left    nothing
 *                2 quiet   varint seconds for which the seat has no airtime
 *                3 heard   a `heard` of evidence.h
 *                4 aware   u8 the seats known to have stopped on a divergence
 *
 * An entry is a seat's input, or an empty one if it is not due, and either way confirms the hash. A
 * single byte below 0xc0 stands for itself; anything else is u8 0xc0 + size, and the bytes. */
#ifndef CORE_PARTY_TURN_FRAME_H
#define CORE_PARTY_TURN_FRAME_H

#include "core/party/ballot.h"

enum { BULLETIN_MAX_HEAD = 1 + 4 + 8 + 1, MAX_QUIET_S = 2 * 3600 + 1 };

struct entries {
    unsigned held;
    struct karst_input inputs[PARTY_MAX_SEATS];
};

/* What is known of a divergence: what each seat said of the turn. */
struct findings {
    unsigned held;
    unsigned aware; /* have stopped for it */
    struct heard heard[PARTY_MAX_SEATS];
};

struct bulletin {
    int seat;
    unsigned members, left;
    bool partial;
    uint32_t turn;
    uint64_t hash;
    struct entries next, last;
    struct vote votes[PARTY_MAX_SEATS];
    uint32_t quiet_s[PARTY_MAX_SEATS];
    struct findings findings;
};

/* Writes as much as fits what is left of `out`, which must hold the head. If that is not all, the
 * choice goes round with `rotation`, so that a run of frames leaves nothing out. */
void bulletin_encode(const struct bulletin *bulletin, uint32_t rotation, struct buffer *out);
/* Appends a quiet note to an encoded bulletin. */
void bulletin_put_quiet(int seat, uint32_t seconds, struct buffer *out);
bool bulletin_decode(struct cursor in, struct bulletin *bulletin);

#endif
