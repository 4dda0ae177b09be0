#include "replay/session/recording.h"

#include "recorder/keyframe.h"

enum karst_status recording_settle(struct recording *recording, const struct run *run,
                                   struct karst_error *error)
{
    struct writer *writer = &recording->writer;
    if (run_over(run) && !recording->owner_ends)
        writer_end(writer, run, END_FINISHED);
    if (recording->sync == KARST_SYNC_BUFFERED)
        return writer_spill(writer, error);
    return (recording->sync == KARST_SYNC_ON_SAVE ? writer_flush : writer_commit)(writer, error);
}

static enum karst_status record(void *context, const struct run *run, const struct step *step,
                                struct karst_error *error)
{
    struct recording *recording = context;
    if (step)
        writer_step(&recording->writer, run, step);
    else
        writer_game(&recording->writer, run, recording->note);
    if (step && keyframe_is_due(run, step))
        writer_keyframe(&recording->writer, run);
    return recording_settle(recording, run, error);
}

void recording_attach(struct recording *recording, struct karst_session *session)
{
    session->recorder = (struct session_recorder){record, recording};
}

struct recording *recording_of(const struct karst_session *session)
{
    return session->recorder.record == record ? session->recorder.context : NULL;
}

enum karst_status karst_save(struct karst_session *session, struct karst_error *error)
{
    struct recording *recording = recording_of(session);
    return recording ? writer_commit(&recording->writer, error) : KARST_OK;
}

void karst_set_sync(struct karst_session *session, enum karst_sync sync)
{
    struct recording *recording = recording_of(session);
    if (recording)
        recording->sync = sync;
}
