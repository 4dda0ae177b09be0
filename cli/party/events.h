/* Recording the protocol's events, and showing them. */
#ifndef CLI_PARTY_EVENTS_H
#define CLI_PARTY_EVENTS_H

#include "cli/party/live.h"

/* The party's listener. Its context is the live party. */
void events_on_party_event(void *context, const struct party_event *event);
/* Shows the cause of a divergence, if that is still owed. */
void events_show_divergence(struct live_party *live);

#endif
