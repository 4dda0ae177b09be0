#include "replay/session/resume.h"

#include <string.h>

#include "recorder/keyframe.h"
#include "replay/session/recording.h"

/* The playback only ever scans here. It supplies the steps, and the session's run takes them. */
struct catch_up {
    struct karst_session *session;
    struct seek *past;
    struct writer *copy; /* the file of a branch; otherwise NULL */
    uint32_t turn, told;
    bool hashes_hold; /* the recorded hashes and keyframes are those of the session's game too */
};

/* A game may set itself up by who its players are, and a branch may have others. */
static bool starts_as_recorded(const struct run *run, const struct karst_setup *recorded)
{
    if (memcmp(run->setup.players, recorded->players, sizeof recorded->players) == 0)
        return true;
    struct run original;
    if (run_open(&original, recorded, RUN_QUIET, NULL) != KARST_OK)
        return false;
    run_start(&original);
    bool same = memcmp(original.state, run->state, run->game->state_size) == 0;
    run_close(&original);
    return same;
}

/* Copying a step's record saves working out its hash again. */
static enum karst_status copy_step(const struct catch_up *c, struct karst_error *error)
{
    const struct playback *p = &c->past->playback;
    if (c->hashes_hold && !p->is_batch)
        writer_record(c->copy, RECORD_STEP, p->record.payload, p->record.size);
    else
        writer_step(c->copy, c->session->run, &p->step);
    return writer_spill(c->copy, error);
}

static enum karst_status fail_changed(struct karst_error *error)
{
    return fail(error, KARST_DAMAGED, "the recording has changed since it was opened");
}

/* Copies all up to the keyframe of a turn, and leaves the run in that keyframe's state. The scan
 * gives the branch a digest of its own. A keyframe that cannot be restored is left out. */
static enum karst_status copy_to_keyframe(const struct catch_up *c, uint32_t turn,
                                          struct karst_error *error)
{
    struct playback *p = &c->past->playback;
    struct run *run = c->session->run;
    enum karst_status status = KARST_OK;
    seek_to_keyframe(c->past, 0);
    p->stop_turn = turn;
    for (uint32_t restored = 0; status == KARST_OK && restored < turn;) {
        if (!playback_next(p))
            return fail_changed(error);
        if (p->record.type == RECORD_STEP) {
            playback_scan_step(p, run);
            status = copy_step(c, error);
        } else if (p->record.type == RECORD_KEYFRAME && run->turn > restored && p->has_hash &&
                   keyframe_restore(run, cursor_over(p->record.payload, p->record.size), p->hash)) {
            restored = run->turn;
            if (keyframe_is_due(run, &p->step))
                writer_keyframe(c->copy, run);
        }
    }
    return status;
}

static enum karst_status skip_to_keyframe(const struct catch_up *c, struct karst_error *error)
{
    struct session_needs needs = session_needs(c->session);
    uint32_t count = (uint32_t)max64(1, max64(c->told, needs.history));
    bool may_skip = c->hashes_hold && !needs.all_turns;
    seek_to_keyframe(c->past, may_skip ? first_of_last_turns(c->turn, count) : 0);
    const struct run *at_keyframe = &c->past->playback.run;
    if (at_keyframe->turn > 0 && c->copy)
        return copy_to_keyframe(c, at_keyframe->turn, error);
    if (at_keyframe->turn > 0)
        run_copy(c->session->run, at_keyframe);
    return KARST_OK;
}

/* It stops at the playback's trouble, and returns only the writer's. */
static enum karst_status play_rest(const struct catch_up *c, struct karst_error *error)
{
    struct karst_session *session = c->session;
    struct playback *p = &c->past->playback;
    enum karst_status status = KARST_OK;
    p->stop_turn = c->copy ? c->turn : UINT32_MAX;
    while (status == KARST_OK && playback_next(p)) {
        if (p->record.type != RECORD_STEP)
            continue;
        p->lenient = !c->hashes_hold || seek_has_played(c->past, p->run.turn);
        if (!playback_play_step(p, session->run))
            break;
        if (c->copy && (status = copy_step(c, error)) == KARST_OK &&
            keyframe_is_due(session->run, &p->step))
            writer_keyframe(c->copy, session->run);
        session->is_catching_up = p->run.turn < first_of_last_turns(c->turn, c->told);
        session_follow(session, &p->step, NULL); /* it has no recorder for now */
    }
    return status;
}

/* A seek from turn 0 finds the first turn that is wrong, which may be an earlier one. */
static enum karst_status explain_divergence(const struct catch_up *c, struct karst_error *error)
{
    error_say(error, "%s", c->past->playback.error.message);
    seek_drop_keyframes(c->past);
    if (seek_to(c->past, c->turn, 0, NULL) == KARST_OK)
        seek_trouble(c->past, error);
    return KARST_DIVERGED;
}

static enum karst_status catch_up(struct catch_up *c, struct karst_error *error)
{
    struct karst_session *session = c->session;
    struct playback *p = &c->past->playback;
    const struct recording *recording = recording_of(session);
    struct session_recorder recorder = session->recorder;
    session->recorder = (struct session_recorder){0};
    session->is_catching_up = first_of_last_turns(c->turn, c->told) > 0;
    session_start(session, NULL);
    c->hashes_hold = starts_as_recorded(session->run, &c->past->setup);
    if (c->copy)
        writer_game(c->copy, session->run, recording->note);

    p->skips_rules = p->skips_digest = true;
    enum karst_status status = skip_to_keyframe(c, error);
    if (status == KARST_OK)
        status = play_rest(c, error);
    p->skips_rules = p->skips_digest = p->lenient = false;
    session->recorder = recorder;
    session->is_catching_up = false;

    if (status == KARST_OK && p->status == KARST_DIVERGED)
        return explain_divergence(c, error);
    bool arrived =
        session->run->turn >= c->turn && (c->copy || (playback_is_sound(p) && !p->ended));
    return status != KARST_OK || arrived ? status : fail_changed(error);
}

enum karst_status session_resume(struct karst_session *session, struct seek *past, uint32_t told,
                                 struct karst_error *error)
{
    struct recording *recording = recording_of(session);
    const struct playback *p = &past->playback;
    enum karst_status status =
        catch_up(&(struct catch_up){session, past, NULL, past->turns, told, false}, error);
    if (status != KARST_OK)
        return status;
    /* The file may have been cut between a step and its keyframe. */
    if (p->record.type == RECORD_STEP && keyframe_is_due(session->run, &p->step))
        writer_keyframe(&recording->writer, session->run);
    return recording_settle(recording, session->run, error);
}

enum karst_status session_branch(struct karst_session *session, struct seek *past, uint32_t turn,
                                 uint32_t told, struct karst_error *error)
{
    struct recording *recording = recording_of(session);
    enum karst_status status =
        catch_up(&(struct catch_up){session, past, &recording->writer, turn, told, false}, error);
    if (status == KARST_OK)
        status = recording_settle(recording, session->run, error);
    if (status != KARST_OK)
        writer_discard(&recording->writer);
    return status;
}
