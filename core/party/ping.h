/* Pings, which ask each neighbour how well it hears us. They travel in gossip frames. */
#ifndef CORE_PARTY_PING_H
#define CORE_PARTY_PING_H

#include "core/party/node.h"

void ping_begin(struct party *party);
/* Appends our ping, if one is due, and the pongs that we owe. */
void ping_put(struct party *party, struct node_link *link, struct buffer *out);
void ping_take(struct party *party, struct node_link *link, struct neighbour *from);
void ping_take_pong(struct party *party, struct node_link *link, struct neighbour *from,
                    struct cursor *in);

#endif
