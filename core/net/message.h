/* The messages of net protocol 1. Each is the body of one sealed datagram: see peers.h. It begins
 * with a u8 kind, and core/bytes.h gives the types. A stamp is a clock's milliseconds as a u16.
 *
 *     status   u8 role, u8 flags, u64 id, varint world, varint epoch, varint end of its log,
 *              u8 free seats, u8 roster number, string game, varint rules version, and to the end:
 *              u8 1 for a member or 0 for a host, u64 name, u8 size, an address
 *     inputs   varint epoch, varint bytes of the log held, stamp, u8 roster number, u8 flags,
 *              and to the end, for each player, one of
 *                  u8 8, u64 token, u64 former token or 0, a player as in a set-up
 *                  u8 seat, varint number of its first item, u8 count, and that many of
 *                      u8 size from 1 to 63, that input, the turn that it is meant for as a u16
 *                      u8 64, a string of chat
 *                      u8 0, to leave the seat
 *     turns    varint epoch, u8 flags, u16 lag, varint end of the log, and its last bytes
 *     fetch    varint epoch, stamp, and to the end the varint numbers of chunks
 *     chunk    varint epoch, the fetch's stamp, varint end of the log, varint number, its bytes
 *
 * A guest sends `inputs` and the host `turns`, and each repeats all that the other has not
 * acknowledged, so nothing is ever asked for again. The epoch is always that of the log which is
 * being copied. The lag is the world's clock when the latest `inputs` came, less their stamp. */
#ifndef CORE_NET_MESSAGE_H
#define CORE_NET_MESSAGE_H

#include "core/net/config.h"

enum net_message { MESSAGE_STATUS, MESSAGE_INPUTS, MESSAGE_TURNS, MESSAGE_FETCH, MESSAGE_CHUNK };

enum {
    MESSAGE_MAX = 1160, /* which leaves room to seal it */
    NET_CHUNK_SIZE = 1024,
    NET_MAX_LIVE = 1000, /* bytes of the log in `turns`; a guest that lacks more fetches them */
    WIRE_WANTS_SEAT = KARST_MAX_SEATS,
    WIRE_QUIT = 0,
    WIRE_CHAT = KARST_MAX_INPUT + 1,
};

enum { INPUTS_CAUGHT_UP = 1, INPUTS_DISSENT = 2 /* it cannot accept the log's next entry */ };
enum {
    TURNS_FULL = 1,     /* there is no seat for a player that wants one */
    TURNS_OUTVOTED = 2, /* the answer to a dissent: most members differ from this guest */
    TURNS_TIED = 4,     /* or as many as agree with it */
};

enum net_role { NET_SEEKING, NET_FOLLOWING, NET_HOSTING, NET_GONE };

enum {
    STATUS_WANTS_REPLY = 1,
    STATUS_HEARS_YOU = 2,
    STATUS_IS_SURVIVOR = 4, /* it seeks a host for the world that it has been playing in */
    STATUS_CANNOT_HOST = 8,
    STATUS_HAS_ENDED = 16,
    STATUS_HAS_ROSTER = 32, /* it is from a host to its guest, and mentions all the others */
    STATUS_IS_CROWDED = 64, /* it is from a host that can take no further guest */
};

struct net_status {
    enum net_role role;
    unsigned flags;
    uint64_t id, epoch, end;
    uint32_t world, rules_version;
    int room;
    uint8_t roster;
    char game[KARST_MAX_NAME + 1];
};

struct net_mention {
    bool is_member;
    uint64_t name;
    struct karst_address address;
};

/* These leave out the kind. Mentions follow the rest of a status. */
void status_encode(const struct net_status *status, struct buffer *out);
void status_decode(struct cursor *in, struct net_status *status);
/* One that does not fit is left out. */
void mention_encode(const struct net_mention *mention, struct buffer *out);
/* False when there are no more. */
bool mention_decode(struct cursor *in, struct net_mention *mention);

static inline uint16_t net_stamp(int64_t time_us)
{
    return (uint16_t)(time_us / NET_MS);
}

/* Of the numbers whose low 16 bits are `low`, the one that is nearest to `near`. */
static inline int64_t net_unwrap(uint64_t low, int64_t near)
{
    int64_t ahead = (uint16_t)(low - (uint64_t)near);
    return near + (ahead > INT16_MAX ? ahead - UINT16_MAX - 1 : ahead);
}

#endif
