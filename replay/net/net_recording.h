/* Recording a real-time world, and bringing one back from its recording. The log's notes go between
 * the steps as optional records, so that the log can be made again byte for byte. */
#ifndef REPLAY_NET_NET_RECORDING_H
#define REPLAY_NET_NET_RECORDING_H

#include "core/net/net.h"
#include "replay/playback/playback.h"
#include "replay/session/recording.h"

/* Adds what a record needs. At NET_RECORD_OPENED the recording's writer must be open. Nothing is
 * flushed. */
void net_recording_take(struct recording *recording, const struct net_record *record);

/* Gives a member that has not started the whole of an unfinished game, from a playback that has
 * just been opened. Any trouble is the playback's. */
void net_recording_load(struct net *net, struct playback *playback);

#endif
