/* The notices that come because time has passed, or because frames keep being rejected. */
#ifndef CLI_PARTY_REMINDERS_H
#define CLI_PARTY_REMINDERS_H

#include "cli/party/live.h"

void reminders_serve(struct live_party *live);

#endif
