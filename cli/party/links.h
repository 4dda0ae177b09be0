/* Passing frames between the link and the protocol. */
#ifndef CLI_PARTY_LINKS_H
#define CLI_PARTY_LINKS_H

#include "cli/party/live.h"

/* The link's listener. Its context is the live party. */
void links_on_event(void *context, const struct link_event *event);
/* Sends the frames that are due, each after what led to it is on the disk. */
void links_send(struct live_party *live);
/* Whether the connection on which a member was last heard has been lost. */
bool links_have_lost(const struct live_party *live, const char *name);

#endif
