/* How things stand: who is here, and what the party is waiting for. */
#ifndef CLI_PARTY_PANEL_H
#define CLI_PARTY_PANEL_H

#include "cli/party/live.h"

/* Shows the scene, with the party's panel. */
void panel_show(struct live_party *live);
/* Says the same in sentences, with everybody's key. */
void panel_say(struct live_party *live);

#endif
