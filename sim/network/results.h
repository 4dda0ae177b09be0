/* What comes out of a simulated run. */
#ifndef SIM_NETWORK_RESULTS_H
#define SIM_NETWORK_RESULTS_H

#include "sim/network/fault.h"

enum run_ending {
    RUN_FINISHED,
    RUN_STALLED,
    RUN_DIVERGED,
    RUN_ABANDONED,
    RUN_UNFINISHED,
    RUN_ENDINGS
};

/* A frame on the air, for a timeline. */
struct transmission {
    int node;
    int64_t start_us, airtime_us;
    int kind;        /* enum frame_kind */
    unsigned missed; /* the nodes that it was meant for and did not reach */
};

/* What a node of a real-time world was from some time on, for a timeline. */
struct role_change {
    int node;
    int64_t at_us;
    enum karst_net_phase phase;
};

/* A real-time run has no games, airtime or signatures, and its frames are datagrams. */
struct run_result {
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
    bool tampered;    /* a tampering took place */
    unsigned unfired; /* a bit for each of the scenario's faults that never had an effect */
    uint32_t diverged_turn;
};

/* What to keep of a run besides. The caller frees the buffers. */
struct run_keep {
    struct buffer
        recordings[KARST_MAX_SEATS]; /* of the last game, by seat or node; empty if there is none */
    struct buffer transmissions;     /* struct transmission */
    struct buffer turns_us;          /* int64_t: when each turn was first played */
    struct buffer roles;             /* in real time: struct role_change */
};

void run_keep_free(struct run_keep *keep);

#endif
