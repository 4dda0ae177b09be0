/* The other nodes that a member knows of, and a sealed link to each.
 *
 * Datagrams are the frames of core/party/seal.h. A node draws a salt when it starts, and the first
 * 8 bytes are its name. Its greetings are sealed under that salt, and their body is
 *
 *     u8 version, and unless it is for anybody: u64 the peer's name, our nonce, the peer's or zeros
 *
 * Each side draws a nonce for the link, and all else is sealed under keys that are made from both.
 * A datagram that opens was therefore made for this link, and a window of counters lets each in
 * once. A node that lacks the passphrase gets no answer. A greeting that is played back to a node
 * which has never heard its sender gets one greeting, and takes only a spare place in the table. */
#ifndef CORE_NET_PEERS_H
#define CORE_NET_PEERS_H

#include "core/net/message.h"
#include "core/party/seal.h"

enum { NET_MAX_PEERS = 48, REPLAY_WINDOW = 512 };

#define LONG_AGO (INT64_MIN / 2)

struct net_peer {
    uint64_t name; /* 0 in an empty place */
    struct karst_address address;
    bool is_genuine; /* it has been heard on its link, or a genuine peer has mentioned it */
    bool is_member;  /* of our world: at the host a guest, and at a guest one of the roster */
    int64_t heard_us, status_us;
    struct net_status status;

    /* The member's own notes on it. */
    bool was_reported;     /* as having another game */
    bool has_forked;       /* its log, in the epoch of its status, does not go on from ours */
    int64_t next_chunk_us; /* limits the rate of its fetches */
    struct net_guest {     /* at the host */
        uint64_t held;     /* bytes of the log */
        unsigned flags;    /* of its latest `inputs` */
        unsigned answers;  /* the flags of our `turns` */
        uint16_t lag;
        uint8_t roster;
        int64_t heard_us, turns_sent_us, roster_sent_us;
    } guest;

    /* Private. */
    struct karst_address former_address; /* in case a played-back datagram has moved it */
    uint8_t own_nonce[SALT_SIZE], nonce[SALT_SIZE];
    bool has_keys;
    uint64_t next_greeting; /* the lowest counter that is still news */
    int64_t greeted_us;
    struct seal_session out, in;
    uint64_t next_counter, seen[REPLAY_WINDOW / 64];
};

struct net_peers {
    struct net_peer all[NET_MAX_PEERS];
    int count; /* places that have been used */
    uint64_t name;

    /* Private. */
    uint8_t key[PARTY_KEY_SIZE], entropy[PARTY_KEY_SIZE];
    uint64_t draws;
    struct seal_session greetings;
    void (*send)(void *context, const struct karst_address *to, const void *bytes, size_t size);
    void *context;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `peer` is a name being declared. */
#define FOR_EACH_PEER(peer, peers)                                                               \
    for (__typeof__(&(peers)->all[0]) peer = (peers)->all; peer < (peers)->all + (peers)->count; \
         peer++)
/* NOLINTEND(bugprone-macro-parentheses) */

void peers_open(struct net_peers *peers, const struct net_config *config);
/* An unpredictable number other than 0. */
uint64_t peers_draw(struct net_peers *peers);
/* The peer that somebody has mentioned, which is added if it is new. NULL if it is ourselves, or
 * there is no room. */
struct net_peer *peers_learn(struct net_peers *peers, const struct net_mention *mention,
                             int64_t now_us);

/* Greets whoever may be at an address. */
void peers_greet(struct net_peers *peers, const struct karst_address *address);
/* Sends a message if the link has keys, and a greeting too if it has not been working. */
void peers_send(struct net_peers *peers, struct net_peer *peer, const struct buffer *message,
                int64_t now_us);

struct net_arrival {
    enum {
        ARRIVED_NOTHING,
        ARRIVED_OTHER_PASSPHRASE,
        ARRIVED_OTHER_VERSION,
        ARRIVED_KEYS, /* the link can now be used, so the peer should be told our status */
        ARRIVED_MESSAGE,
    } kind;
    uint64_t name; /* of the sender of a greeting */
    struct net_peer *peer;
    struct cursor message; /* in `room` */
    bool is_newest;        /* nothing that was sent after it has come before it */
    uint8_t room[KARST_MAX_DATAGRAM];
};

void peers_receive(struct net_peers *peers, const struct karst_address *from, const uint8_t *bytes,
                   size_t size, int64_t now_us, struct net_arrival *arrival);

bool address_equal(const struct karst_address *a, const struct karst_address *b);

#endif
