/* The radio simulator: whole parties, running the real protocol over a simulated channel, on a
 * virtual clock. A run follows from its scenario and its seed alone. */
#ifndef SIM_NETWORK_SIMULATOR_H
#define SIM_NETWORK_SIMULATOR_H

#include "sim/bot.h"
#include "sim/network/fault.h"

enum topology {
    TOPOLOGY_MESH,   /* everybody hears everybody */
    TOPOLOGY_CHAIN,  /* only the nodes on either side */
    TOPOLOGY_BRIDGE, /* the last node has no radio, but a wire to node 0 */
    TOPOLOGY_WIRE,   /* nobody has a radio, and everybody a wire to node 0 */
};

/* Ends with NULL. */
extern const char *const topology_names[];

enum { SCENARIO_MAX_FAULTS = 16 };

/* What a swarm draws afresh for each run. */
enum {
    SWARM_PLAYERS = 1,
    SWARM_MODULE = 2,
    SWARM_THINK = 4,
    SWARM_TOPOLOGY = 8,
    SWARM_PATIENCE = 16,
    SWARM_FAULTS = 32,
    SWARM_ALL = 63,
};

struct scenario {
    struct karst_setup setup; /* settled; its seed is not used, as the party makes one */
    const struct karst_game *rules[PARTY_MAX_SEATS]; /* a node's own build of the game, or NULL */
    const struct bot *const *bots;
    const char *seat_bots[PARTY_MAX_SEATS]; /* by node, as --bot takes them */

    struct radio radio; /* settled */
    enum topology topology;
    int64_t loss;                       /* in millionths */
    int64_t think_min_us, think_max_us; /* uniform, before each input */
    int64_t patience_us;                /* see struct party_config */
    int64_t evening_us;                 /* games are called until then; with 0 there is one */

    unsigned swarm;
    int fault_count;
    struct fault faults[SCENARIO_MAX_FAULTS];
};

/* One game on eu868 with Waveshare modules, thinking for 2 to 10 s, with nothing going wrong. */
struct scenario scenario_plain(const struct karst_setup *setup, const struct bot *const *bots,
                               const char *bot);
/* Adds a fault as fault.h spells it, such as "tamper:1:5:players[0].hp=3". */
enum karst_status scenario_add_fault(struct scenario *scenario, const char *typed,
                                     struct karst_error *error);
enum karst_status scenario_check(const struct scenario *scenario, struct karst_error *error);
/* Makes the draws that `swarm` asks for. What comes out has none left to make. */
enum karst_status scenario_draw(struct scenario *scenario, uint64_t seed,
                                struct karst_error *error);

enum run_ending { RUN_FINISHED, RUN_STALLED, RUN_DIVERGED, RUN_ABANDONED };

/* A frame on the air, for a timeline. */
struct transmission {
    int node;
    int64_t start_us, airtime_us;
    int kind;        /* enum frame_kind */
    unsigned missed; /* the nodes that it was meant for and did not reach */
};

struct radio_result {
    enum run_ending ending;
    enum violation violation; /* the first, which ends the run */
    char why[200];

    int players;
    int64_t games, turns, frames;
    int64_t airtime_us, busiest_hour_us; /* of all the players; of any one */
    int64_t playing_us;                  /* from turn 0 to the last turn, over all the games */
    int64_t elapsed_us, longest_turn_us;
    int64_t drops, unsigned_games; /* games in which a member that finished lacks a signature */
    int64_t lines_said, lines_heard;
    bool tampered; /* a tampering took place */
    uint32_t diverged_turn;
};

/* What to keep of a run besides. The caller frees the buffers. */
struct radio_keep {
    struct buffer
        recordings[PARTY_MAX_SEATS]; /* of the last game, by seat; empty if there is none */
    struct buffer transmissions;     /* struct transmission */
    struct buffer turns_us;          /* int64_t: when each turn was first played */
};

void radio_keep_free(struct radio_keep *keep);

/* Room for one run at a time. Call sodium_init() first. */
struct world;
enum karst_status world_open(struct world **opened, struct karst_error *error);
void world_close(struct world *world);

/* A violation is a result; it fails only if the scenario cannot be run. `keep` may be NULL. */
enum karst_status radio_run(struct world *world, const struct scenario *scenario, uint64_t seed,
                            struct radio_result *result, struct radio_keep *keep,
                            struct karst_error *error);

/* Takes faults out of a failing run's scenario until it needs every one that is left to break the
 * same guarantee. A swarm keeps its other draws. */
enum karst_status radio_shrink(struct world *world, struct scenario *scenario, uint64_t seed,
                               struct radio_result *result, struct karst_error *error);

#endif
