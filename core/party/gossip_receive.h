/* Acting on the items of a gossip frame. */
#ifndef CORE_PARTY_GOSSIP_RECEIVE_H
#define CORE_PARTY_GOSSIP_RECEIVE_H

#include "core/party/node.h"

void gossip_receive(struct party *party, struct node_link *link, struct neighbour *from,
                    struct cursor body);

#endif
