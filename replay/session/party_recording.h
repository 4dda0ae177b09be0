/* Recording a party's game: its session's steps, and the party's own records between them. */
#ifndef REPLAY_SESSION_PARTY_RECORDING_H
#define REPLAY_SESSION_PARTY_RECORDING_H

#include "core/party/party.h"
#include "replay/session/recording.h"

/* Attaches the recording to each game's session, and adds the records that an event needs. Give it
 * a fresh writer at a PARTY_EVENT_OPENED that is not replayed. Each step is committed as it is
 * taken; commit the rest before sending or showing anything. */
void recording_party_event(struct recording *recording, const struct party *party,
                           const struct party_event *event);

#endif
