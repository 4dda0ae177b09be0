/* A party's news as records. */
#ifndef RECORDER_PARTY_H
#define RECORDER_PARTY_H

#include "core/party/party.h"
#include "recorder/writer.h"

/* Adds whatever a piece of news calls for, so a listener can pass on all of it. Give it a fresh
 * writer at a NEWS_BEGAN that is not replayed, and commit before sending or showing anything. */
void writer_party_news(struct writer *writer, const struct party *party,
                       const struct party_news *news);

#endif
