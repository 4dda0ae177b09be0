/* The guarantee that a game goes on, and that nobody is dropped or gives up without cause. A fault
 * excuses only what it can explain, so adding a harmless one hides no violation. */
#ifndef SIM_NETWORK_LIVENESS_H
#define SIM_NETWORK_LIVENESS_H

#include "sim/network/world.h"

/* Whether a fault can cost a turn much time. */
bool fault_hinders(const struct fault *fault);
/* Whether these nodes are all up, and joined by links that work both ways and lose at most half. */
bool can_all_talk(const struct world *world, unsigned nodes);

/* The run has made no progress for world->stall_us. */
void check_stall(struct world *world);
/* The host has dropped a seat. */
void check_drop(struct sim_host *host, int seat);
/* The host has given up. */
void check_stranding(struct sim_host *host);

#endif
