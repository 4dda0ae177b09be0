/* What a simulated run is to be: its game, network and faults. */
#ifndef SIM_NETWORK_SCENARIO_H
#define SIM_NETWORK_SCENARIO_H

#include "core/bot.h"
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
    SWARM_BAND = 64,
    SWARM_SF = 128,
    SWARM_RADIO = SWARM_MODULE | SWARM_BAND | SWARM_SF,
    SWARM_NODES = 2048, /* the module may be a mesh node */
    SWARM_ALL = 255 | SWARM_NODES,
    /* In real time, beside the players and the faults. */
    SWARM_LATENCY = 256,
    SWARM_LOSS = 512,
    SWARM_CROWD = 1024, /* extra nodes */
};

struct scenario {
    enum network network;
    struct karst_setup setup; /* settled, with a seat for each node; its seed is not used */
    const struct karst_game *rules[KARST_MAX_SEATS]; /* a node's own build of the game, or NULL */
    const struct karst_bot *const *bots;
    const char *seat_bots[KARST_MAX_SEATS]; /* by node, as --bot takes them */
    int64_t loss;                           /* in millionths */
    bool (*stop)(void); /* if set, a run asks this now and then, and is cut off once it is true */

    /* On the radio. */
    struct radio radio; /* settled */
    enum topology topology;
    int64_t think_min_us, think_max_us; /* uniform, before each input */
    int64_t patience_us;                /* see struct party_config */
    int64_t evening_us;                 /* games are called until then; with 0 there is one */
    uint32_t max_turns;                 /* a run is cut off when a game gets this far */

    /* In real time. */
    int64_t latency_us, jitter_us;
    int64_t length_us; /* with 0, until the faults have been over for a while */
    int extra_nodes;   /* beyond the seats of the set-up, to fill a world; 4 at most */

    unsigned swarm;
    int fault_count;
    struct fault faults[SCENARIO_MAX_FAULTS];
};

/* One game on eu868 with Waveshare modules, thinking for 2 to 10 s, with nothing going wrong. */
struct scenario scenario_plain(const struct karst_setup *setup, const struct karst_bot *const *bots,
                               const char *bot);
/* Adds a fault as fault.h spells it, such as "tamper:1:5:players[0].hp=3". */
enum karst_status scenario_add_fault(struct scenario *scenario, const char *typed,
                                     struct karst_error *error);
enum karst_status scenario_check(const struct scenario *scenario, struct karst_error *error);
/* Draws a turn up to `last_turn`, and a stray draw or a field and a small value for it. */
enum karst_status scenario_draw_tampering(const struct karst_setup *setup, uint32_t last_turn,
                                          struct karst_dice *dice, struct fault *fault,
                                          struct karst_error *error);
/* Makes the draws that `swarm` asks for on the radio. What comes out has none left to make. */
enum karst_status scenario_draw(struct scenario *scenario, uint64_t seed,
                                struct karst_error *error);

/* A uniform draw from `low` to `high`, inclusive. */
int64_t dice_between(struct karst_dice *dice, int64_t low, int64_t high);

#endif
