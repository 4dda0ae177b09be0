/* The radio simulator: whole parties, running the real protocol over a simulated channel, on a
 * virtual clock. A run follows from its scenario and its seed alone. */
#ifndef SIM_NETWORK_SIMULATOR_H
#define SIM_NETWORK_SIMULATOR_H

#include "sim/network/results.h"
#include "sim/network/scenario.h"

void radio_keep_free(struct radio_keep *keep);

/* Room for one run at a time. Call sodium_init() first. */
struct world;
enum karst_status world_open(struct world **opened, struct karst_error *error);
void world_close(struct world *world);

/* A violation is a result; it fails only if the scenario cannot be run. `keep` may be NULL. */
enum karst_status radio_run(struct world *world, const struct scenario *scenario, uint64_t seed,
                            struct radio_result *result, struct radio_keep *keep,
                            struct karst_error *error);

/* Leaves a failing run's scenario with the fewest of its faults that break the same guarantee, by
 * trying every set of them, the smaller first. A swarm keeps its other draws. */
enum karst_status radio_shrink(struct world *world, struct scenario *scenario, uint64_t seed,
                               struct radio_result *result, struct karst_error *error);

#endif
