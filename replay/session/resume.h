/* Bringing a live session to a turn of a recording, to play on from there.
 *
 * The rules are run from the last keyframe that the session's followers allow, and the steps before
 * it are only scanned. The last `told` turns are all played, and the session is catching up on any
 * before them.
 *
 * Both functions take a session that has its bots, listeners and recording, and has not started.
 * Seek `past` to the turn first, with the same `told`: that finds most trouble before anything is
 * written or shown. Trouble that is found only here is left in `past` too. */
#ifndef REPLAY_SESSION_RESUME_H
#define REPLAY_SESSION_RESUME_H

#include "replay/playback/seek.h"

/* Goes to the end of an unfinished recording. The session has `past->setup`, and its writer is from
 * writer_resume() on the same file. */
enum karst_status session_resume(struct karst_session *session, struct seek *past, uint32_t told,
                                 struct karst_error *error);
/* Goes to the end of a turn, and writes the steps so far to the session's new file; after a failure
 * that file is empty. The session may have other players than `past->setup`. */
enum karst_status session_branch(struct karst_session *session, struct seek *past, uint32_t turn,
                                 uint32_t told, struct karst_error *error);

#endif
