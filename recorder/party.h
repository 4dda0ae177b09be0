/* Recording a party's events. */
#ifndef RECORDER_PARTY_H
#define RECORDER_PARTY_H

#include "core/party/party.h"
#include "recorder/writer.h"

/* Adds the records that an event needs, if any. Give it a fresh writer at a PARTY_EVENT_BEGAN
 * that is not replayed, and commit before sending or showing anything. */
void writer_party_event(struct writer *writer, const struct party *party,
                        const struct party_event *event);

#endif
