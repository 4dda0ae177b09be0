/* The inside of a simulated run, for the files of sim/radio alone.
 *
 *     world.c    the clock, the faults, and frames on their way
 *     member.c   one machine: a party's host, with a bot for its user
 *     judge.c    the guarantees, checked from outside the protocol */
#ifndef SIM_NETWORK_WORLD_H
#define SIM_NETWORK_WORLD_H

#include "core/party/seal.h"
#include "recorder/writer.h"
#include "sim/network/channel.h"
#include "sim/network/simulator.h"

/* The players come first, and then the two of a rival party. */
enum { RIVALS = 2, WORLD_MAX_NODES = PARTY_MAX_SEATS + RIVALS, BUGGY_NODE = 1 };

struct member {
    struct world *world;
    int node;
    const struct karst_game *games[2];
    struct karst_game buggy_game;
    struct party *party; /* NULL while it is down */
    struct duty duty;
    struct agent agent;
    struct karst_dice dice;
    int starts;

    struct writer writer;
    size_t committed;
    bool must_commit;

    int64_t due_us; /* the soonest of these, and of what the party waits for */
    int64_t start_us, input_us, talk_us;
    unsigned pending;   /* faults that wait for it to be in a game */
    bool in_lobby_news; /* there is some that it has not acted on */

    /* Of its latest game. */
    bool began, ended;
    bool lost;     /* it could not resume that game */
    bool recalled; /* it has been resumed to collect signatures */
    int seat;
    enum party_ending ending;
    int64_t stepped_us;
    bool tampered;
    uint32_t lines;

    /* judge.c */
    bool pledged;
    uint64_t pledged_place;
    int64_t next_line[PARTY_MAX_SEATS]; /* from each node; -1 for any */
    struct buffer sent;                 /* struct transmission, of which `expired` are too old */
    size_t expired;
    int64_t hour_us;
    uint8_t salts[PARTY_LINKS][SALT_SIZE];
};

/* A frame in a module, on the air, or about to be handed over. */
struct packet {
    enum { PACKET_QUEUED, PACKET_ON_AIR, PACKET_ARRIVING } stage;
    int64_t due_us;
    uint64_t order;
    int from; /* -1 for a copy */
    unsigned to;

    struct party_frame frame;
};

/* The game that the players are in, or were last. */
struct match_notes {
    uint64_t seed;
    struct buffer visits; /* judge.c's record of where each node has been */
    uint32_t turns;
    int64_t began_us, last_turn_us;
    unsigned nodes, finishers, satisfied; /* that began it, finished it, hold every signature */
    unsigned dropped;                     /* seats */
    bool diverged;
};

struct world {
    uint64_t seed;
    struct radio_result *result;
    struct radio_keep *keep;
    enum karst_status status;
    struct karst_error *error;

    int64_t now_us;
    int64_t fault_us;    /* when one next begins or ends */
    int64_t healed_us;   /* after which none does */
    int64_t progress_us; /* when any player last got anywhere */
    int64_t stall_us;
    int spins;
    unsigned active; /* faults */
    bool lasting;    /* one that can stop a game never heals */
    bool lenient;    /* a tampering that the state will not have is passed over */
    bool recorded;   /* recordings are needed */
    int64_t echo, noise;
    enum violation bug;

    int players, node_count;
    struct karst_dice dice;
    struct buffer packets;
    uint64_t packets_made;
    struct buffer sessions; /* judge.c's record of nonces */
    struct match_notes match;

    /* All above is zeroed for each run. */
    struct scenario scenario;
    struct channel channel;
    struct member members[WORLD_MAX_NODES];
    struct {
        uint8_t key[32], secret[PARTY_SECRET_SIZE];
    } identities[WORLD_MAX_NODES];
};

/* world.c */
void world_send(struct world *world, int from, const struct party_frame *frame);
/* Whether a fault of that kind holds for a node now. */
bool world_suffers(const struct world *world, enum fault_kind kind, int node);
bool world_has_link(const struct world *world, int node, enum party_link link);
/* Ends the run with this status, unless that is KARST_OK. Returns whether it is. */
bool world_goes_on(struct world *world, enum karst_status status);
int64_t dice_between(struct karst_dice *dice, int64_t low, int64_t high);

/* member.c */
void member_init(struct member *member, struct world *world, int node);
void member_free(struct member *member);
/* Starts the machine at that time, from its recording if it has a game to go on with. */
void member_wake(struct member *member, int64_t at_us);
void member_crash(struct member *member, bool torn);
/* Does whatever is due. */
void member_serve(struct member *member);

/* judge.c */
void judge_violation(struct world *world, enum violation violation, const char *format, ...)
    KARST_PRINTF(3, 4);
void judge_frame(struct member *member, const struct party_frame *frame);
void judge_airtime(struct member *member, const struct transmission *transmission);
void judge_input(struct member *member);
void judge_news(struct member *member, const struct party_event *event);
/* Adds the latest game to the result. */
void judge_close_game(struct world *world);

#endif
