/* Frames between one host and the others. Each function takes a packet to its next stage. */
#ifndef SIM_NETWORK_PACKETS_H
#define SIM_NETWORK_PACKETS_H

#include "sim/network/world.h"

void packet_send(struct world *world, int from, const struct party_frame *frame);
/* Puts a queued packet on the air, or delays it if its module cannot send yet. */
void packet_transmit(struct world *world, struct sim_packet *packet);
/* Takes it off the air, and decides who received it. */
void packet_land(struct world *world, struct sim_packet *packet);
/* Moves one that has arrived out of the list, into `packet`, and queues any echo of it. */
void packet_remove(struct world *world, struct sim_packet *queued, struct sim_packet *packet);

#endif
