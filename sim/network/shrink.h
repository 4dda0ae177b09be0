/* What the two network simulators have in common, and finding the fewest faults that fail. */
#ifndef SIM_NETWORK_SHRINK_H
#define SIM_NETWORK_SHRINK_H

#include "sim/network/results.h"
#include "sim/network/scenario.h"
#include "sim/tally.h"

struct simulator {
    const char *command;
    /* Room for one run at a time. Call sodium_init() first. */
    enum karst_status (*open)(void **room, struct karst_error *error);
    void (*close)(void *room);
    /* Makes the draws that the scenario's `swarm` asks for, and leaves none to make. */
    enum karst_status (*draw)(struct scenario *scenario, uint64_t seed, struct karst_error *error);
    /* A violation is a result; it fails only if the scenario cannot be run. `keep` may be NULL. */
    enum karst_status (*run)(void *room, const struct scenario *scenario, uint64_t seed,
                             struct run_result *result, struct run_keep *keep,
                             struct karst_error *error);

    /* Optional: what the latest run measured many times over, a column each. */
    int sample_columns;
    const struct tally *(*samples)(void *room);
};

/* Leaves a failing run's scenario with the fewest of its faults that break the same guarantee, by
 * trying every set of them, the smaller first. A swarm keeps its other draws. */
enum karst_status scenario_shrink(const struct simulator *simulator, struct scenario *scenario,
                                  uint64_t seed, struct run_result *result,
                                  struct karst_error *error);

#endif
