/* Resuming a member of a party from its own recording. */
#ifndef REPLAY_SESSION_REJOIN_H
#define REPLAY_SESSION_REJOIN_H

#include "core/party/party.h"
#include "replay/playback/playback.h"

/* Whether a recording that was played to its end is a party's, with turns to play or signatures to
 * collect. */
bool rejoin_possible(const struct playback *p);

/* Plays a recording into a party that has just been opened with the key of its seat. The playback
 * has just been opened too, and stays the caller's to close. Have the listener's writer ready, from
 * writer_resume(), as what the crash cut short is recorded anew. */
enum karst_status rejoin(struct party *party, struct playback *p, struct karst_error *error);

#endif
