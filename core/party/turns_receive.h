/* Acting on a turn frame: its entries, votes and hash. */
#ifndef CORE_PARTY_TURNS_RECEIVE_H
#define CORE_PARTY_TURNS_RECEIVE_H

#include "core/party/node.h"

/* `size` is of the whole frame. */
void turns_receive(struct party *party, struct node_link *link, struct neighbour *from,
                   struct cursor body, size_t size);

#endif
