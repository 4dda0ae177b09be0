/* What a node does unasked: forming a party, and playing a bot's moves. */
#ifndef CLI_PARTY_AUTOPLAY_H
#define CLI_PARTY_AUTOPLAY_H

#include "cli/party/live.h"

void autoplay_serve(struct live_party *live);

#endif
