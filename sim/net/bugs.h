/* Defects that a fault plants, most of them in node 1, to show that each checker can fire. */
#ifndef SIM_NET_BUGS_H
#define SIM_NET_BUGS_H

#include "sim/net/sim.h"

/* Whether the bug that provokes a violation is active now. If so it counts as having fired. */
bool bug_fires(struct net_sim *sim, enum violation violation);
/* Does the damage of whatever bugs there are. Call it before each update of any member. */
void bugs_act(struct sim_member *member);

#endif
