/* Members of a real-time world inside the test, on a wire that takes 50 ms and a clock of its own.
 * Member N is at the one-byte address N, and records to N.karst. */
#ifndef TESTS_SUPPORT_WORLDS_H
#define TESTS_SUPPORT_WORLDS_H

#include "replay/net/member.h"
#include "tests/support/beads.h"
#include "tests/support/games.h"

enum { WORLD_MEMBERS = 17, WORLD_TAPE = 4096 };

struct world_datagram {
    int64_t at_us;
    int from, to;
    size_t size;
    uint8_t bytes[KARST_MAX_DATAGRAM];
};

struct world_member {
    struct member_plan plan; /* may be changed between world_plan() and world_enter() */
    struct karst_address contact;
    struct karst_net *net;
    enum karst_status status;
    struct karst_error error;
    unsigned deaf_to; /* a bit for each member */
    int sent, events[KARST_NET_ENDED + 1];
    int predictions, repeats; /* among its game events */
    char words[1 << 14];      /* of all its other events, a line each */
    struct karst_text said;
};

extern struct world_wire {
    struct world_member members[WORLD_MEMBERS];
    int64_t now_us;
    struct world_datagram tape[WORLD_TAPE]; /* the latest, by their number */
    int sent, delivered;
} wire;

/* A member that plays Beads and looks for member 0. The first call of a test clears the wire. */
struct world_member *world_plan(int number, const char *settings);
/* Opens it with a player, and without one if `name` is NULL. */
struct karst_net *world_enter(struct world_member *member, const char *name);
/* Members 0 to `count` - 1, all seated, of which the first hosts. */
void world_gather(int count, const char *settings);
/* It stops without a word, as after kill -9. */
void world_kill(int number);
void world_pass_ms(int ms);

struct karst_net *world_net(int number);
struct karst_net_info world_info(int number);
const struct beads *world_confirmed(int number);
const struct beads *world_predicted(int number);
/* Its first player takes so many beads. */
void world_take(int number, int count);

#endif
