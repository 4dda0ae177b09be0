/* The simulated network: every node can reach every other, and SIM_EVERYBODY is a broadcast. */
#ifndef SIM_NET_WIRE_H
#define SIM_NET_WIRE_H

#include "sim/net/sim.h"

/* A member's transport, with the member as its context. */
void wire_send(void *context, const struct karst_address *to, const void *bytes, size_t size);
int64_t wire_next_us(const struct net_sim *sim);
/* Takes the next datagram to arrive. The caller frees its bytes. */
struct sim_datagram wire_take(struct net_sim *sim);
/* Frees a list of datagrams, and leaves it empty. */
void wire_discard(struct buffer *datagrams);

#endif
