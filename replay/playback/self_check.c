#include "replay/playback/self_check.h"

#include <inttypes.h>
#include <string.h>

#define MISSED "the field list misses some state"

static enum karst_status compare(const struct run *run, const struct run *twin, const char *how,
                                 struct karst_error *error)
{
    for (uint32_t i = 0; i < run->fields.count; i++) {
        struct field field = fields_at(&run->fields, i);
        int64_t played = field_get(field, run->state), again = field_get(field, twin->state);
        char path[KARST_MAX_PATH + 1];
        if (played != again)
            return fail(error, KARST_DIVERGED,
                        "%s is %" PRId64 ", but %" PRId64 " when %s a snapshot: " MISSED,
                        field_path(field, path), played, again, how);
    }
    if (run->draws != twin->draws)
        return fail(error, KARST_DIVERGED,
                    "it makes %" PRIu32 " draw%s, but %" PRIu32 " when %s a snapshot: " MISSED,
                    run->draws, text_plural(run->draws), twin->draws, how);
    if (run_outcome(run) != run_outcome(twin) || run_due(run) != run_due(twin))
        return fail(error, KARST_DIVERGED, "%s another when %s a snapshot: " MISSED,
                    run_outcome(run) != run_outcome(twin) ? "the outcome is" : "the seat due is",
                    how);
    return KARST_OK;
}

static enum karst_status explain_refusal(const struct run *run, struct karst_error *error)
{
    for (uint32_t i = 0; i < run->fields.count; i++) {
        struct field field = fields_at(&run->fields, i);
        int64_t value = field_get(field, run->state);
        char path[KARST_MAX_PATH + 1];
        if (value < field.span->min || value > field.span->max)
            return fail(error, KARST_DIVERGED,
                        "%s is %" PRId64 ", outside its listed range of %" PRId64 " to %" PRId64,
                        field_path(field, path), value, field.span->min, field.span->max);
    }
    return fail(error, KARST_DIVERGED, "restore() refuses a state that the rules have made");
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
    memcpy(self_check->twin.state, self_check->opening.data, self_check->opening.size);
    if (run_restore(&self_check->twin, snapshot->data, snapshot->size, NULL) != KARST_OK)
        return explain_refusal(run, error);
    return compare(run, &self_check->twin, "restored from", error);
}

static enum karst_status at_turn(const struct run *run, enum karst_status status,
                                 struct karst_error *error)
{
    if (status == KARST_DIVERGED)
        error_prefix(error, "turn %" PRIu32 " fails the self-check", run->turn);
    return status;
}

enum karst_status self_check_begin(struct self_check *self_check, const struct run *run,
                                   struct karst_error *error)
{
    struct run *twin = &self_check->twin;
    run_close(twin);
    enum karst_status status =
        run_open(twin, &run->setup, run->events ? RUN_QUIET : RUN_WITH_EVENTS, error);
    if (status != KARST_OK)
        return status;
    run_start(twin);
    if (run_hash(twin) != run_hash(run))
        return at_turn(run, fail(error, KARST_DIVERGED, "set up again, the game is another"),
                       error);
    self_check->opening.size = 0;
    put_bytes(&self_check->opening, twin->state, run->game->state_size);
    return at_turn(run, catch_up(self_check, run, error), error);
}

enum karst_status self_check_follow(struct self_check *self_check, const struct run *run,
                                    const struct step *step, struct karst_error *error)
{
    enum karst_status status;
    if (run_apply(&self_check->twin, step, NULL) != KARST_OK)
        status = fail(error, KARST_DIVERGED, "it is refused when rerun from a snapshot: " MISSED);
    else
        status = compare(run, &self_check->twin, "rerun from", error);
    if (status == KARST_OK)
        status = catch_up(self_check, run, error);
    return at_turn(run, status, error);
}

void self_check_close(struct self_check *self_check)
{
    run_close(&self_check->twin);
    buffer_free(&self_check->opening);
    buffer_free(&self_check->snapshot);
}

enum karst_status self_check_look(void *context, struct playback *p, struct karst_error *error)
{
    if (p->kinds == 0)
        return self_check_begin(context, &p->run, error);
    if (p->record.type != RECORD_STEP)
        return KARST_OK;
    return self_check_follow(context, &p->run, &p->step, error);
}
