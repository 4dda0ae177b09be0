/* karst's own transport. karst.h has most of it. An address is u8 4 or 6, the port with its high
 * byte first, and then the IPv4 or IPv6 address. */
#ifndef REPLAY_NET_UDP_H
#define REPLAY_NET_UDP_H

#include "core/text.h"

/* "192.0.2.7:4717" or "[::1]:4717" */
void udp_say_address(struct karst_text *text, const struct karst_address *address);
int udp_port(const struct karst_udp *udp);
/* Gives the broadcast address of each network that this machine is on, and then its own loopback,
 * all with one port. Returns how many. */
int udp_local_networks(int port, struct karst_address addresses[KARST_MAX_CONTACTS]);

#endif
