/* Tests that a game keeps the determinism rules of karst.h, and names the cause if it does not.
 *
 * Games are played at random and kept as scripts (script.h). The scripts are replayed by the rules
 * alone, which gives a baseline, and then once for each variation (rerun.h). A variation changes
 * one thing that must not matter, so the first that differs from the baseline names the cause. Each
 * of these passes has a process of its own, and so starts with the game's globals as they were
 * loaded. */
#ifndef REPLAY_CHECK_CHECK_H
#define REPLAY_CHECK_CHECK_H

#include "replay/check/script.h"
#include "replay/check/subprocess.h"

struct check_result {
    uint64_t random_games, bot_games, turns; /* the turns are those of the random games */

    /* These say where a fault was found. */
    struct activity at; /* its variant is an index into the set-ups */
    uint64_t seed;
    bool crashed;
    struct crash crash;
};

/* Appends a struct karst_setup for each preset, with live defaults, and within that for each party
 * size. Whichever of those is not to vary is taken from `asked`. */
enum karst_status check_list_setups(const struct karst_setup *asked, bool each_preset,
                                    bool each_size, struct buffer *setups,
                                    struct karst_error *error);

/* A fault in the game is KARST_DIVERGED, with a message that says what to mend. The calling process
 * runs none of the game's code, and must have no other thread. */
enum karst_status check_run(const struct check *check, struct time_limit limit,
                            struct check_result *result, struct karst_error *error);
/* Narrows a check to the game in which it crashed, if the crash happens in that game alone. */
bool check_narrow(struct check *check, struct time_limit limit, const struct check_result *result);

#endif
