/* Drawing a real-time scenario at random. */
#ifndef SIM_NET_SWARM_H
#define SIM_NET_SWARM_H

#include "sim/network/scenario.h"

/* As struct simulator's draw(). */
enum karst_status net_swarm_draw(struct scenario *scenario, uint64_t seed,
                                 struct karst_error *error);

#endif
