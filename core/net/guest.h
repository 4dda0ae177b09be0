/* Following a host: sending it our players' inputs, taking its turns, and keeping its time. */
#ifndef CORE_NET_GUEST_H
#define CORE_NET_GUEST_H

#include "core/net/node.h"

/* A survivor goes back to seeking if the host's log has forked from its own. Any other member then
 * gives up its world. */
void guest_begin(struct net *net, struct net_peer *host, bool is_survivor);
void guest_update(struct net *net);
/* These are from the host. The second reads the mentions of a status. */
void guest_take_turns(struct net *net, struct cursor *in, bool is_newest);
void guest_take_status(struct net *net, struct cursor *mentions);

/* Stops following or hosting, and looks for a host. */
void guest_seek(struct net *net, bool is_survivor);
/* Notes whether the world has a seat for us. Once it has had none for a while the member moves on
 * to the next world if it may, and then this is true. */
bool guest_note_room(struct net *net, bool has_room);

#endif
