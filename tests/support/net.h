/* Up to five members of a party, ana to ed, on a channel that loses only what a test cuts. */
#ifndef TESTS_SUPPORT_NET_H
#define TESTS_SUPPORT_NET_H

#include "core/party/party.h"
#include "replay/session/recording.h"
#include "tests/support/games.h"

enum { NODES = 5, TAPE = 400 };

struct net_host {
    struct party *party;
    struct party_config config;
    const struct karst_game *games[3];
    struct duty duty;
    struct recording recording;
    int events[PARTY_EVENT_JOURNAL + 1];
    char chat[8192];
    struct karst_text said;
    int64_t announced_us, sent_us;
    unsigned deaf_to;
};

extern struct net {
    struct net_host hosts[NODES];
    struct radio radio;
    int64_t now_us;
    bool playing;
    struct party_frame tape[TAPE];
    int taped;
} net;

void net_close(void *unused);
/* Starts a node afresh, as after a crash but with no recording. */
struct party *net_start(int node);
/* Starts the first `count` nodes. All of them are closed when the test ends. */
void net_open(int count, enum party_link link);
struct party *party_at(int index);
const struct party_game *game_at(int index);
void net_give_input(int index);
void net_serve(int from);
void net_pass(int seconds);
void net_call(int caller, const struct karst_game *which, bool seed_chosen);
/* Node 0 calls a delve, the first `count` join, and it begins. */
void net_set_off(int count, bool seed_chosen);
/* Lets time pass with everybody playing at once. */
void net_play_out(int seconds);
void net_stop(int index);
/* Starts a node afresh from its recording. */
void net_resume(int index);

#endif
