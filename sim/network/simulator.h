/* The radio simulator: whole parties, running the real protocol over a simulated channel, on a
 * virtual clock. A run follows from its scenario and its seed alone. */
#ifndef SIM_NETWORK_SIMULATOR_H
#define SIM_NETWORK_SIMULATOR_H

#include "sim/network/shrink.h"

extern const struct simulator radio_simulator;

/* Room for one run at a time. Call sodium_init() first. */
struct world;
enum karst_status world_open(struct world **opened, struct karst_error *error);
void world_close(struct world *world);

/* A violation is a result; it fails only if the scenario cannot be run. `keep` may be NULL. */
enum karst_status radio_run(struct world *world, const struct scenario *scenario, uint64_t seed,
                            struct run_result *result, struct run_keep *keep,
                            struct karst_error *error);

#endif
