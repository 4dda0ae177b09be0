/* Seeking: finding the world's host, or agreeing on who is to be one.
 *
 * Seekers tell each other how long their logs are, and take no more from the old host meanwhile. Of
 * those in touch, survivors come before newcomers and then the lowest id is chosen. It copies the
 * longest log before it goes on, so no turn that a survivor has recorded is lost.
 * tests/model/host_change.pml is a model of this. */
#ifndef CORE_NET_ELECTION_H
#define CORE_NET_ELECTION_H

#include "core/net/node.h"

void election_update(struct net *net);

#endif
