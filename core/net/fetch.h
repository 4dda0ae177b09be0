/* Copying the log from `net->source`, and serving ours to those who copy it. */
#ifndef CORE_NET_FETCH_H
#define CORE_NET_FETCH_H

#include "core/net/node.h"

void fetch_begin(struct net *net, struct net_peer *source);
/* Takes the source's bytes, and appends the entries that they complete. If one is refused although
 * this member agrees with itself, it dissents, and takes no more. */
void fetch_take(struct net *net, uint64_t offset, struct cursor bytes, uint64_t source_end);
/* Takes a few of the chunks that have come, and asks for more if it lacks over `slack` bytes. */
void fetch_update(struct net *net, uint64_t slack);
/* Answers a fetch message. */
void fetch_serve(struct net *net, struct net_peer *peer, struct cursor *in);

#endif
