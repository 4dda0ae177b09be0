/* Replays the scripts of a check, with one thing varied that must make no difference. */
#ifndef REPLAY_CHECK_RERUN_H
#define REPLAY_CHECK_RERUN_H

#include "replay/check/moment.h"

/* A check tries them in this order, since a fault that one finds may upset those after it too. */
enum variation {
    VARY_NOTHING,      /* the baseline: the rules alone, with events, and a new run for each game */
    VARY_ADDRESSES,    /* the state, the heap, the stack and the code are somewhere else */
    VARY_EMPTY_INPUTS, /* the bytes of an input of size 0 are not zero */
    VARY_LISTENING,    /* nobody listens to events */
    VARY_OBSERVERS,    /* some observers are called: see observers.h */
    VARY_ORDER,        /* the games come in the opposite order */
    VARY_INTERLEAVING, /* another game takes steps between each two */
    VARY_COPYING,   /* play goes on from a copy of the state, after the original has gone ahead */
    VARY_REUSE,     /* one run serves all the games of a set-up */
    VARY_SNAPSHOTS, /* the self-check follows each step */
    VARY_COUNT
};

struct rerun {
    const struct check *check;
    const struct scripts *scripts;
    enum variation variation;
    unsigned observers;

    /* Is called with each moment, and returns whether to go on. */
    bool (*visit)(void *context, size_t number, const struct moment *moment, const struct run *run);
    void *context;
};

/* Fails with KARST_DIVERGED only for what the self-check finds. The activity says where it stopped.
 * It is for a process that ends afterwards, since it may load code. */
enum karst_status rerun_scripts(const struct rerun *rerun, volatile struct activity *activity,
                                struct karst_error *error);

#endif
