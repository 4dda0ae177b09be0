/* Tests that a game keeps its side of the bargain in karst.h, by playing it at random. */
#ifndef REPLAY_CHECK_CHECK_H
#define REPLAY_CHECK_CHECK_H

#include "core/run.h"

struct check {
    uint64_t games;     /* to play; game i has the seed dice_game_seed(setup->seed, i) */
    uint32_t max_turns; /* of each */
    uint64_t turns;     /* played so far */
    uint64_t seed;      /* of the latest game */
};

/* A fault in the game is KARST_DIVERGED, with a message that says what to mend. */
enum karst_status check_game(struct check *check, const struct karst_setup *setup,
                             struct karst_error *error);

#endif
