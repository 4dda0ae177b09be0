#include "replay/playback/self_check.h"

#include <inttypes.h>
#include <string.h>

#define MISSED "the field list misses some state"
#define LISTENS \
    "KARST_EMIT's arguments have a draw or another side effect, or a rule tests `events`"

static enum karst_status compare(const struct run *run, const struct run *twin, const char *how,
                                 const char *cause, struct karst_error *error)
{
    struct field field;
    char path[KARST_MAX_PATH + 1];
    if (fields_find_change(&run->fields, run->state, twin->state, &field))
        return fail(error, KARST_DIVERGED,
                    "%s is %" PRId64 ", but %" PRId64 " when %s a snapshot: %s",
                    field_path(field, path), field_get(field, run->state),
                    field_get(field, twin->state), how, cause);
    if (run->draws != twin->draws)
        return fail(error, KARST_DIVERGED,
                    "it makes %" PRIu32 " draw%s, but %" PRIu32 " when %s a snapshot: %s",
                    run->draws, text_plural(run->draws), twin->draws, how, cause);
    if (run_outcome(run) != run_outcome(twin) || run_due(run) != run_due(twin))
        return fail(error, KARST_DIVERGED, "%s another when %s a snapshot: %s",
                    run_outcome(run) != run_outcome(twin) ? "the outcome is" : "the seat due is",
                    how, cause);
    return KARST_OK;
}

static enum karst_status explain_refusal(const struct run *run, struct karst_error *error)
{
    struct field field;
    char path[KARST_MAX_PATH + 1];
    if (fields_find_stray(&run->fields, run->state, &field))
        return fail(error, KARST_DIVERGED,
                    "%s is %s, outside its listed range of %" PRId64 " to %" PRId64,
                    field_path(field, path), field_stray_value(field, run->state, (char[48]){0}),
                    field.span->min, field.span->max);
    return fail(error, KARST_DIVERGED, "restore() refuses a state that the rules have made");
}

static enum karst_status restore_twin(struct self_check *self_check)
{
    memcpy(self_check->twin.state, self_check->opening.data, self_check->opening.size);
    return run_restore(&self_check->twin, self_check->snapshot.data, self_check->snapshot.size,
                       NULL);
}

/* Brings the twin to where the run is, by way of a snapshot alone. */
static enum karst_status catch_up(struct self_check *self_check, const struct run *run,
                                  struct karst_error *error)
{
    struct buffer *snapshot = &self_check->snapshot;
    snapshot->size = 0;
    run_snapshot(run, snapshot);
    if (snapshot->failed || self_check->opening.failed)
        return fail_memory(error);
    if (restore_twin(self_check) != KARST_OK)
        return explain_refusal(run, error);
    return compare(run, &self_check->twin, "restored from", MISSED, error);
}

static enum karst_status at_turn(const struct self_check *self_check, const struct run *run,
                                 enum karst_status status, struct karst_error *error)
{
    if (status == KARST_DIVERGED && !self_check->omits_turn)
        error_prefix(error, "turn %" PRIu32 " fails the self-check", run->turn);
    return status;
}

/* Plays a step in the twin, or turn 0 if there is none, with or without events. */
static enum karst_status rerun(struct self_check *self_check, const struct run *run,
                               const struct step *step, bool listens, const char *cause,
                               struct karst_error *error)
{
    struct run *twin = &self_check->twin;
    struct karst_events *events = twin->events;
    twin->events = listens ? events : NULL;
    bool refused = step && run_apply(twin, step, NULL) != KARST_OK;
    if (!step)
        run_start(twin);
    twin->events = events;
    if (refused)
        return fail(error, KARST_DIVERGED, "it is refused when rerun from a snapshot: %s", cause);
    if (!step && run_hash(twin) != run_hash(run))
        return fail(error, KARST_DIVERGED, "start() gives another game the second time: %s", cause);
    return compare(run, twin, "rerun from", cause, error);
}

static enum karst_status check_step(struct self_check *self_check, const struct run *run,
                                    const struct step *step, struct karst_error *error)
{
    bool listens = run->events != NULL;
    if (rerun(self_check, run, step, !listens, LISTENS, error) == KARST_OK)
        return KARST_OK;
    /* If it differs even when it listens as the run does, then listening is not the cause. */
    if (step)
        restore_twin(self_check);
    rerun(self_check, run, step, listens,
          step ? MISSED : "it depends on a global, a clock or an address", error);
    return KARST_DIVERGED;
}

enum karst_status self_check_begin(struct self_check *self_check, const struct run *run,
                                   struct karst_error *error)
{
    struct run *twin = &self_check->twin;
    run_close(twin);
    enum karst_status status = run_open(twin, &run->setup, RUN_WITH_EVENTS, error);
    if (status == KARST_OK)
        status = check_step(self_check, run, NULL, error);
    if (status != KARST_OK)
        return at_turn(self_check, run, status, error);
    self_check->opening.size = 0;
    put_bytes(&self_check->opening, twin->state, run->game->state_size);
    return at_turn(self_check, run, catch_up(self_check, run, error), error);
}

enum karst_status self_check_follow(struct self_check *self_check, const struct run *run,
                                    const struct step *step, struct karst_error *error)
{
    enum karst_status status = check_step(self_check, run, step, error);
    if (status == KARST_OK)
        status = catch_up(self_check, run, error);
    return at_turn(self_check, run, status, error);
}

void self_check_close(struct self_check *self_check)
{
    run_close(&self_check->twin);
    buffer_free(&self_check->opening);
    buffer_free(&self_check->snapshot);
}

static enum karst_status look(void *context, struct playback *p, struct karst_error *error)
{
    if (p->kinds == 0)
        return self_check_begin(context, &p->run, error);
    if (p->record.type != RECORD_STEP)
        return KARST_OK;
    return self_check_follow(context, &p->run, &p->step, error);
}

const struct watcher *self_check_watcher(struct self_check *self_check)
{
    self_check->watcher = (struct watcher){look, self_check};
    return &self_check->watcher;
}
