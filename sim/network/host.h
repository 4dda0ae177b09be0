/* One simulated machine: it hosts a party, has a disk in memory, and has a bot for its user. */
#ifndef SIM_NETWORK_HOST_H
#define SIM_NETWORK_HOST_H

#include "sim/network/world.h"

void host_init(struct sim_host *host, struct world *world, int node);
void host_free(struct sim_host *host);
/* Starts the machine at that time, from its recording if it has a game to go on with. */
void host_wake(struct sim_host *host, int64_t at_us);
void host_crash(struct sim_host *host, bool torn);
/* Does whatever is due. */
void host_serve(struct sim_host *host);

#endif
