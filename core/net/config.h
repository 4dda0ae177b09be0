/* What a member of a real-time world is opened with, and the limits that all of core/net shares. */
#ifndef CORE_NET_CONFIG_H
#define CORE_NET_CONFIG_H

#include "core/party/party.h"

#define NET_MS INT64_C(1000)
#define NET_SECOND INT64_C(1000000)
#define NET_NEVER INT64_MAX

enum { NET_VERSION = 1, NET_MAX_PLAYERS = KARST_MAX_SEATS, NET_MAX_GUESTS = 15 };

/* Where the log's bytes are kept, so that a long one need not be in memory. */
struct net_store {
    bool (*append)(void *context, const void *bytes, size_t size);
    bool (*read)(void *context, uint64_t offset, void *bytes, size_t size);
    void (*clear)(void *context);
    void *context;
};

/* What a recording needs beside the confirmed session's steps. */
enum net_record_kind {
    NET_RECORD_OPENED,   /* a new session is about to start: attach a recorder and listeners */
    NET_RECORD_NOTE,     /* an entry of the log that is no step, for net_load() */
    NET_RECORD_CHAT,     /* the seat, and the words as a string */
    NET_RECORD_SEAT,     /* one of this member's players has taken a seat */
    NET_RECORD_EVIDENCE, /* see core/party/evidence.h */
    NET_RECORD_FINISHED,
    NET_RECORD_DIVERGED,
    NET_RECORD_CLOSED, /* the session is about to go, as the member moves to another world */
};

struct net_record {
    enum net_record_kind kind;
    struct karst_session *session;
    bool is_founder; /* the session is of a world that this member began */
    int seat, player;
    uint32_t world;
    const void *bytes;
    size_t size;
};

struct net_config {
    struct karst_setup setup; /* settled: of a world that it begins. Its file must last */
    /* The caller's options. Their game options and passphrase are not read. */
    struct karst_net_options options;
    uint8_t key[PARTY_KEY_SIZE];     /* from party_derive_key() */
    uint8_t entropy[PARTY_KEY_SIZE]; /* random, and never used again */
    uint64_t id;                     /* below 2^63. The lowest hosts, so the time is a good one */
    struct net_store store;

    enum karst_status (*record)(void *context, const struct net_record *record,
                                struct karst_error *error);
    void *record_context;
    /* Optional: is called just before each confirmed turn, to plant a divergence. */
    void (*before_turn)(void *context, struct run *run);
    void *before_turn_context;
};

#endif
