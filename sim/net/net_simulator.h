/* The real-time simulator: the members of a world, running the real protocol over a simulated
 * network, on a virtual clock. A run follows from its scenario and its seed alone. Work takes no
 * time in it. */
#ifndef SIM_NET_NET_SIMULATOR_H
#define SIM_NET_NET_SIMULATOR_H

#include "sim/net/samples.h"
#include "sim/network/shrink.h"

extern const struct simulator net_simulator;

/* Two minutes at 50 ms, give or take 15, with nothing going wrong. It still needs a game and bots.
 */
struct scenario net_scenario_plain(void);

#endif
