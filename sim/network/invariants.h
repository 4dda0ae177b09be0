/* The protocol's guarantees, checked by what a host can see: events, runs and frames. */
#ifndef SIM_NETWORK_INVARIANTS_H
#define SIM_NETWORK_INVARIANTS_H

#include "sim/network/world.h"

void check_frame(struct sim_host *host, const struct party_frame *frame);
void check_airtime(struct sim_host *host, const struct transmission *transmission);
/* The host is about to be asked for an input. */
void check_input(struct sim_host *host);
void check_event(struct sim_host *host, const struct party_event *event);
/* Forgets where the host has been: for a new game, or until it resumes from a torn disk. */
void forget_visits(struct sim_host *host);
/* Makes the last checks of the latest game, and adds it to the result. */
void count_game(struct world *world);

#endif
