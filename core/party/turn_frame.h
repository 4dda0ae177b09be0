/* The body of a turn frame: a member's position in the game, and what it holds there.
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
 * An entry is a seat's input, or an empty one if it is not due, and either way confirms the
 * hash. A single byte below 0xc0 stands for itself; anything else is u8 0xc0 + size, and the
 * bytes. */
#ifndef CORE_PARTY_TURN_FRAME_H
#define CORE_PARTY_TURN_FRAME_H

#include "core/party/ballot.h"

enum { TURN_FRAME_MAX_HEAD = 1 + 4 + 8 + 1, MAX_QUIET_S = 2 * 3600 + 1 };

struct entries {
    unsigned held;
    struct karst_input inputs[PARTY_MAX_SEATS];
};

/* The hash that each seat reported for the turn that diverged. */
struct hash_reports {
    unsigned held;
    unsigned aware; /* have stopped for it */
    struct heard heard[PARTY_MAX_SEATS];
};

struct turn_frame {
    int seat;
    unsigned members, left;
    bool partial;
    uint32_t turn;
    uint64_t hash;
    struct entries next, last;
    struct vote votes[PARTY_MAX_SEATS];
    uint32_t quiet_s[PARTY_MAX_SEATS];
    struct hash_reports reports;
};

/* Writes as much as fits in `out`, which must have room for the head. `rotation` chooses what is
 * left out, so that a series of frames carries everything. */
void turn_frame_encode(const struct turn_frame *frame, uint32_t rotation, struct buffer *out);
/* Appends a quiet note to an encoded frame. */
void turn_frame_put_quiet(int seat, uint32_t seconds, struct buffer *out);
/* As ballot_leavers(). */
unsigned turn_frame_leavers(const struct turn_frame *frame);
bool turn_frame_decode(struct cursor in, struct turn_frame *frame);

#endif
