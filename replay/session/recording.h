/* A session's recorder: it writes the header, each step and the end, and syncs as it is told to. */
#ifndef REPLAY_SESSION_RECORDING_H
#define REPLAY_SESSION_RECORDING_H

#include "core/session.h"
#include "recorder/writer.h"

struct recording {
    struct writer writer; /* its owner opens and closes it, and may add records of its own */
    struct note note;
    enum karst_sync sync;
    bool owner_ends; /* the owner writes the END record, as a party does once it has agreed */
};

/* From now on the session's steps go to the recording, which must last as long. */
void recording_attach(struct recording *recording, struct karst_session *session);
/* NULL if the session has none. */
struct recording *recording_of(const struct karst_session *session);
/* Writes the end if the game has come to it, and syncs. A step does this itself; a session that has
 * been resumed needs it once, since its file may have been cut just before its end. */
enum karst_status recording_settle(struct recording *recording, const struct run *run,
                                   struct karst_error *error);

#endif
