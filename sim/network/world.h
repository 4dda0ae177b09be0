/* The state of a simulated run, which only the files of sim/network may see. Each file calls
 * only those that are listed above it:
 *
 *     world.c        queries, and the record of which faults have fired
 *     liveness.c     the guarantee that a game goes on unless the faults forbid it
 *     invariants.c   the protocol's other guarantees
 *     packets.c      frames on their way
 *     host.c         one machine
 *     simulator.c    the clock, and the faults that begin and end by it */
#ifndef SIM_NETWORK_WORLD_H
#define SIM_NETWORK_WORLD_H

#include "core/party/seal.h"
#include "replay/session/recording.h"
#include "sim/network/channel.h"
#include "sim/network/results.h"
#include "sim/network/scenario.h"

/* The players come first, and then the two of a rival party. */
enum { RIVALS = 2, WORLD_MAX_NODES = PARTY_MAX_SEATS + RIVALS, BUGGY_NODE = 1 };
enum { MAX_LOGS = SCENARIO_MAX_FAULTS + 2 };

struct sim_host {
    struct world *world;
    int node;
    const struct karst_game *games[2];
    struct karst_game buggy_game;
    struct party *party; /* NULL while it is down */
    struct duty duty;
    struct karst_dice dice;
    int starts;

    struct recording recording;
    size_t committed, first_commit; /* bytes of it that are on the disk, and that were at first */
    bool must_commit;

    int64_t due_us; /* the soonest of these, and of what the party waits for */
    int64_t start_us, input_us, talk_us;
    int64_t wanting_us; /* since when its user has been thinking of a move, or PARTY_NEVER */
    unsigned pending;   /* faults that wait for it to be in a game */
    bool has_left;      /* its latest game */
    bool has_joined;    /* a game that it has yet to record */
    bool lobby_changed; /* there is a lobby event that it has not acted on */

    /* Of its latest game. */
    bool began, ended;
    bool lost; /* it could not resume that game */
    int seat;
    enum party_ending ending;
    bool torn; /* its disk has lost committed bytes since its last commit */
    int64_t stepped_us, stepped_before_us; /* when it took its last turn, and the one before */
    bool tampered;
    int logs; /* from its first tear on, each restart begins a new log of messages */
    uint32_t lines[MAX_LOGS]; /* that it said in each */

    /* For invariants.c. */
    bool input_sent;
    uint64_t input_position;
    int64_t next_line[PARTY_MAX_SEATS][MAX_LOGS]; /* by speaker and log; -1 for any */
    uint32_t groups[1 << PARTY_MAX_SEATS]; /* 1 + the first turn at which it had just those seats */
    unsigned known_groups;                 /* a bit for each of those that is set */
    bool has_finished;
    uint8_t final_digest[DIGEST_SIZE];
    struct buffer sent; /* struct transmission, of which `expired` are too old */
    size_t expired;
    int64_t hour_us;
    uint8_t salts[PARTY_LINKS][SALT_SIZE];
};

/* A frame in a module, on the air, or about to be handed over. */
struct sim_packet {
    enum { PACKET_QUEUED, PACKET_ON_AIR, PACKET_ARRIVING } stage;
    int64_t due_us;
    uint64_t order;
    int from; /* -1 for a copy */
    unsigned to;

    struct party_frame frame;
};

/* A record that one node reached one position in the game. */
struct position_visit {
    uint32_t turn;
    unsigned present; /* 0 if the node has forgotten it */
    int node, seat;
    bool tampered;
    uint8_t digest[DIGEST_SIZE]; /* which covers the hash */
};

/* No member is more than 15 turns behind, so its visits are among this many of the latest. */
enum { RECENT_VISITS = 24 * PARTY_MAX_SEATS };

/* The game that the players are in, or were last. */
struct game_notes {
    uint64_t seed;
    struct position_visit visits[RECENT_VISITS]; /* a ring */
    size_t visit_count;
    uint32_t turns;
    int64_t began_us, last_turn_us;
    unsigned nodes, finishers, satisfied; /* that began it, finished it, hold every signature */
    unsigned dropped;                     /* seats */
    bool diverged;
};

struct world {
    uint64_t seed;
    struct run_result *result;
    struct run_keep *keep;
    enum karst_status status;
    struct karst_error *error;

    int64_t now_us;
    int64_t fault_us;    /* when one next begins or ends */
    int64_t healed_us;   /* after which none does */
    int64_t progress_us; /* when any player last made progress */
    int64_t stall_us;
    enum run_ending cut_off; /* why the run was, if it was */
    int spins;
    uint64_t events;
    unsigned active;           /* faults */
    unsigned deferred_crashes; /* nodes */
    unsigned hindering;        /* the faults that can cost a turn much time */
    int64_t hindered_us;       /* the last time at which a fault hindered play, or -1 */
    bool awaits_signatures;    /* members have been resumed for them, and can all talk */
    bool lenient;              /* a tampering that would make the state invalid is skipped */
    bool recorded;             /* recordings are needed */
    int64_t echo, noise;
    unsigned bugs; /* a bit for each enum violation */

    int players, node_count;
    struct karst_dice dice;
    struct buffer packets;
    uint64_t packets_made;
    struct buffer sessions; /* invariants.c's record of nonces */
    struct buffer digested; /* its latest digest, and then what that was made from */
    struct game_notes match;

    /* All above is zeroed for each run. */
    struct scenario scenario;
    struct run like; /* a run of the scenario's set-up, whose fields the nodes share */
    struct channel channel;
    struct sim_host hosts[WORLD_MAX_NODES];
    struct {
        uint8_t key[32], secret[PARTY_SECRET_SIZE];
    } identities[WORLD_MAX_NODES];
};

/* Whether a fault of that kind holds for a node now. */
bool world_has_fault(const struct world *world, enum network_fault_kind kind, int node);
/* Notes that the active faults of a kind have had an effect: those on a node, or on any for -1. */
void world_fire(struct world *world, enum network_fault_kind kind, int node);
/* Notes the same of the faults that come between two nodes, as one of them sends. */
void world_fire_between(struct world *world, int from, int to);
bool world_has_link(const struct world *world, int node, enum party_link link);
bool world_is_cut(const struct world *world, int from, int to);
/* Ends the run, unless an earlier violation has. */
void report_violation(struct world *world, enum violation violation, const char *format, ...)
    KARST_PRINTF(3, 4);
/* Ends the run with this status, unless that is KARST_OK. Returns whether it is. */
bool world_check(struct world *world, enum karst_status status);

#endif
