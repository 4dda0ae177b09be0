/* Appending to a member's log, with all that must follow: the recording, the players' seats and
 * queues, the prediction and the events. The host and the guests do this alike. */
#ifndef CORE_NET_REPLICA_H
#define CORE_NET_REPLICA_H

#include "core/net/node.h"

/* Takes in an entry's payload. KARST_REFUSED, for one that does not fit this member's game, changes
 * nothing. After any other failure the member has stopped. */
enum karst_status replica_append(struct net *net, const uint8_t *payload, size_t size);
/* The member has reached the end of its world's log, and from now on tells what happens. */
void replica_catch_up(struct net *net);
/* Takes our players out of their seats, with their characters. They will ask for them again. */
void replica_forget_seats(struct net *net);
/* Gives up the world, whose recording is kept. */
void replica_abandon(struct net *net);

/* Whether the last second plays out the same way again. If not, the member has stopped. */
bool replica_is_consistent(struct net *net);
/* Records the evidence, and stops. `why` completes "this machine's game differed". */
void replica_diverge(struct net *net, const char *why);

#endif
