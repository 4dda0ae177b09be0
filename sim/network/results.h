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
    bool tampered;    /* a tampering took place */
    unsigned unfired; /* a bit for each of the scenario's faults that never had an effect */
    uint32_t diverged_turn;
};

/* What to keep of a run besides. The caller frees the buffers. */
struct radio_keep {
    struct buffer
        recordings[PARTY_MAX_SEATS]; /* of the last game, by seat; empty if there is none */
    struct buffer transmissions;     /* struct transmission */
    struct buffer turns_us;          /* int64_t: when each turn was first played */
};

#endif
