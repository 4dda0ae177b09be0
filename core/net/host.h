/* Hosting: putting inputs, joins and leaves in order, and closing each turn on time. Nothing here
 * waits for a guest. */
#ifndef CORE_NET_HOST_H
#define CORE_NET_HOST_H

#include "core/net/node.h"

/* Goes on from the member's log, or begins a world if it has none. */
void host_begin(struct net *net);
void host_update(struct net *net);
void host_take_inputs(struct net *net, struct net_peer *peer, struct cursor *in);
void host_drop_guest(struct net *net, struct net_peer *peer);

#endif
