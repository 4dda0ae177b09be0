#include "replay/view/viewer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { EVIDENCE_STRAYS_MAX = 8 };

/* ---- Following the playback ------------------------------------------------------------------ */

static void pass_line(void *context, enum line_kind kind, const char *line)
{
    struct viewer *viewer = context;
    const struct viewer_output *output = &viewer->options.output;
    if (kind == SAID_INPUT) {
        struct karst_text text = {viewer->inputs, sizeof viewer->inputs, strlen(viewer->inputs)};
        karst_say(&text, "%s%s", text.length ? "   " : "", line);
    }
    if (output->say)
        output->say(output->context, kind, line);
}

static void pass_event(void *context, const struct karst_event *event)
{
    const struct viewer_output *output = &((struct viewer *)context)->options.output;
    if (output->on_event)
        output->on_event(output->context, event);
}

static void keep_draw(void *context, const struct draw *draw)
{
    struct viewer *viewer = context;
    if (viewer->draw_count < VIEWER_MAX_DRAWS)
        viewer->draws[viewer->draw_count] = *draw;
    viewer->draw_count++;
}

static bool has_snapshot(const struct run *run, struct cursor snapshot)
{
    struct buffer own = {0};
    run_snapshot(run, &own);
    bool has = own.size == snapshot.left && !own.failed && !memcmp(own.data, snapshot.at, own.size);
    buffer_free(&own);
    return has;
}

/* Puts the run in the state that the evidence's machine reached. Evidence holds no events, so the
 * step is played again from that machine's earlier state, after some stray draws if need be.
 * Returns false, with no events in the run, if that never gives the same state. */
static bool replay_evidence(struct viewer *viewer, const struct evidence *evidence)
{
    struct run *run = viewer->session.run;
    for (uint32_t strays = 0; !has_snapshot(run, evidence->after); strays++) {
        bool plays = strays <= EVIDENCE_STRAYS_MAX && evidence->has_step &&
                     run_restore(run, evidence->before.at, evidence->before.left, NULL) == KARST_OK;
        viewer->draw_count = 0;
        run->stray_draws = strays;
        plays = plays && run_apply(run, &evidence->step, NULL) == KARST_OK;
        run->stray_draws = 0;
        if (!plays) {
            run_restore(run, evidence->after.at, evidence->after.left, NULL);
            return false;
        }
    }
    return true;
}

/* If the evidence is no valid state, the replay's own is shown, with no events. */
static bool follow_evidence(struct viewer *viewer, const struct step *step)
{
    const struct evidence *evidence = viewer->options.evidence;
    struct run *run = viewer->session.run;
    if (!evidence || evidence->turn != run->turn || evidence->after.left == 0 ||
        (evidence->has_step && (!step || step->kind != evidence->step.kind)))
        return true;
    struct buffer own = {0};
    run_snapshot(run, &own);
    bool replayed = replay_evidence(viewer, evidence);
    if (!replayed && !has_snapshot(run, evidence->after))
        run_restore(run, own.data, own.size, NULL);
    buffer_free(&own);
    return replayed;
}

static void follow_step(void *context, const struct run *run, const struct step *step)
{
    struct viewer *viewer = context;
    const struct viewer_output *output = &viewer->options.output;
    viewer->transcript.is_silent = viewer->session.is_catching_up;
    viewer->has_recorded_hash = viewer->seek.playback.has_hash;
    viewer->recorded_hash = viewer->seek.playback.hash;
    bool has_events = follow_evidence(viewer, step);
    if (!step) {
        picture_look(&viewer->picture, viewer->session.run, -1); /* for the players of turn 0 */
        picture_restart(&viewer->picture);
        if (output->clear)
            output->clear(output->context);
    }
    if (!viewer->transcript.is_silent && (!step || step->kind == STEP_TURN)) {
        viewer->inputs[0] = '\0';
        if (output->begin_turn)
            output->begin_turn(output->context, run->turn);
    }
    transcript_step(&viewer->transcript, run, step);
    if (!has_events && !viewer->transcript.is_silent)
        pass_line(viewer, SAID_NOTICE, "(This build cannot tell what happened on that machine.)");
}

static void follow_record(void *context, struct playback *p)
{
    struct viewer *viewer = context;
    if (p->record.type != RECORD_STEP && !viewer->session.is_catching_up)
        transcript_record(&viewer->transcript, p);
    if (p->record.type == RECORD_CHAT)
        picture_chat(&viewer->picture, p->seat, p->chat);
}

/* ---- Moving ---------------------------------------------------------------------------------- */

/* Until a seat is taken, its side sees what an onlooker does. */
static void look(struct viewer *viewer)
{
    struct run *run = viewer->session.run;
    picture_look(&viewer->picture, run, seats_first(viewer->transcript.audience & run->seated));
    viewer->picture.frame.state = viewer->transcript.reveal ? run->state : NULL;
}

static enum karst_status move(struct viewer *viewer, uint32_t turn, uint32_t told,
                              struct karst_error *error)
{
    struct run *run = viewer->session.run;
    viewer->draw_count = 0;
    viewer->shows_unrecorded_turn = false;
    enum karst_status status = seek_to(&viewer->seek, turn, told, error);
    viewer->turn = run->turn;
    viewer->must_jump = status != KARST_OK || told == 0;
    look(viewer);
    return status;
}

bool viewer_has_unrecorded_turn(const struct viewer *viewer)
{
    const struct evidence *evidence = viewer->options.evidence;
    return evidence && evidence->turn == viewer->seek.turns + 1;
}

void viewer_show_unrecorded_turn(struct viewer *viewer)
{
    const struct evidence *evidence = viewer->options.evidence;
    struct run *run = viewer->session.run;
    viewer->must_jump = viewer->shows_unrecorded_turn = true;
    if (evidence->after.left > 0) {
        run->turn = evidence->turn;
        follow_step(viewer, run, &evidence->step);
    } else {
        run_restore(run, evidence->before.at, evidence->before.left, NULL);
        picture_next_turn(&viewer->picture);
        pass_line(viewer, SAID_NOTICE, "(This machine did not play the turn.)");
    }
    look(viewer);
}

enum karst_status viewer_jump(struct viewer *viewer, uint32_t turn, struct karst_error *error)
{
    enum karst_status status;
    do { /* again if the recording turns out to end sooner */
        turn = (uint32_t)min64(turn, viewer->seek.turns);
        seek_restart_next(&viewer->seek);
        status = move(viewer, turn, viewer->options.lead_in + 1, error);
    } while (status == KARST_OK && viewer->turn != turn);
    return status;
}

enum karst_status viewer_go(struct viewer *viewer, uint32_t turn, struct karst_error *error)
{
    turn = (uint32_t)min64(turn, viewer->seek.turns);
    int64_t ahead = (int64_t)turn - viewer->turn;
    if (viewer->must_jump || ahead < 0 || ahead > max64(viewer->options.lead_in, 1))
        return viewer_jump(viewer, turn, error);
    enum karst_status status = ahead > 0 ? move(viewer, turn, (uint32_t)ahead, error) : KARST_OK;
    return status == KARST_OK && viewer->turn != turn ? viewer_jump(viewer, turn, error) : status;
}

static enum karst_status apply_perspective(struct viewer *viewer, struct perspective perspective,
                                           struct karst_error *error)
{
    struct seek *seek = &viewer->seek;
    enum karst_status status = perspective_apply(perspective, &seek->setup, seek->playback.note,
                                                 &viewer->transcript, error);
    if (status == KARST_OK)
        viewer->options.perspective = perspective;
    return status;
}

enum karst_status viewer_set_perspective(struct viewer *viewer, struct perspective perspective,
                                         struct karst_error *error)
{
    if (apply_perspective(viewer, perspective, error) != KARST_OK)
        return KARST_REFUSED;
    seek_forget_followers(&viewer->seek);
    return viewer_jump(viewer, viewer->turn, error);
}

enum karst_status viewer_find_notable(struct viewer *viewer, uint32_t from, int direction,
                                      int64_t *found, struct karst_error *error)
{
    viewer->seek.tracer = NULL;
    unsigned moves = viewer->seek.moves;
    enum karst_status status = seek_notable(&viewer->seek, from, direction, found, error);
    viewer->seek.tracer = &viewer->tracer;
    return status == KARST_OK && viewer->seek.moves != moves
               ? viewer_jump(viewer, viewer->turn, error)
               : status;
}

/* A large state is mostly arrays that a turn leaves alone, so each is first compared whole. */
static bool is_unchanged(const struct viewer *viewer, const struct field_span *span)
{
    size_t extent = (size_t)(span->count - 1) * span->stride + span->size;
    return memcmp((const uint8_t *)viewer->seek.before + span->offset,
                  (const uint8_t *)viewer->run->state + span->offset, extent) == 0;
}

bool viewer_next_change(const struct viewer *viewer, uint32_t *index, struct viewer_change *change)
{
    const struct run *run = viewer->run;
    while (*index < run->fields.count) {
        struct field field = fields_at(&run->fields, (*index)++);
        if (field.element == 0 && viewer->turn > 0 && is_unchanged(viewer, field.span)) {
            *index += field.span->count - 1;
            continue;
        }
        *change = (struct viewer_change){field, field_get(field, viewer->seek.before),
                                         field_get(field, run->state)};
        if (change->before != change->after || viewer->turn == 0)
            return true;
    }
    return false;
}

/* ---- Opening --------------------------------------------------------------------------------- */

static void connect_seek(struct viewer *viewer)
{
    struct seek *seek = &viewer->seek;
    viewer->tracer = (struct karst_tracer){keep_draw, viewer};
    seek->tracer = &viewer->tracer;
    seek->on_record = follow_record;
    seek->context = viewer;
    seek->lenient = seek->ignores_keyframes = viewer->options.is_compared;

    viewer->listener = (struct session_listener){.on_step = follow_step,
                                                 .context = viewer,
                                                 .history = picture_history(&viewer->picture),
                                                 .memory = viewer->picture.memory,
                                                 .memory_size = viewer->picture.ui->memory_size};
    seek_open_session(seek, &viewer->session);
    session_listen(&viewer->session, &viewer->listener);
    viewer->run = viewer->session.run;
}

enum karst_status viewer_open(struct viewer *viewer, const struct viewer_options *options,
                              struct karst_error *error)
{
    *viewer = (struct viewer){.options = *options,
                              .transcript = {.say = pass_line,
                                             .on_event = pass_event,
                                             .context = viewer,
                                             .picture = &viewer->picture,
                                             .omits_drawn = true}};
    struct seek *seek = &viewer->seek;
    const struct karst_setup *setup = &seek->setup;
    enum karst_status status;
    if ((status = seek_open(seek, options->path, options->games, options->number, error)) ||
        (status = apply_perspective(viewer, options->perspective, error)) ||
        (status = picture_open(&viewer->picture, options->find_ui(setup->game), setup, error)))
        return status;
    if (!(seek->before = malloc(setup->game->state_size)))
        return fail_memory(error);
    connect_seek(viewer);
    return move(viewer, RUN_MAX_TURNS, 0, error);
}

void viewer_close(struct viewer *viewer)
{
    session_close(&viewer->session);
    picture_close(&viewer->picture);
    free(viewer->seek.before);
    seek_close(&viewer->seek);
}

void viewer_say_change(const struct viewer *viewer, const struct viewer_change *change,
                       struct karst_text *text)
{
    char path[KARST_MAX_PATH + 1];
    karst_say(text, "%s ", field_path(change->field, path));
    if (viewer->turn > 0)
        karst_say(text, "%" PRId64 "→", change->before);
    karst_say(text, "%" PRId64, change->after);
}

void viewer_say_draw(const struct draw *draw, struct karst_text *text)
{
    karst_say(text, "below(%" PRIu32 ")=%" PRIu32 " @ %s", draw->bound, draw->result,
              draw->function);
}
