#include "replay/check/check.h"

#include <inttypes.h>
#include <string.h>

#include "replay/playback/self_check.h"
#include "replay/text/json.h"

/* `run` plays every game, as a batch does. `fresh` is opened anew for each, as a replay is. */
struct trial {
    struct run run, fresh;
    struct self_check self_check;
    struct karst_fields view;
    struct karst_dice dice;
    struct karst_error *error;
};

#define fault(trial, ...) fail((trial)->error, KARST_DIVERGED, __VA_ARGS__)

static enum karst_status check_ranges(struct trial *trial, const struct karst_fields *fields,
                                      const void *object, const char *whose)
{
    for (uint32_t i = 0; i < fields->count; i++) {
        struct field field = fields_at(fields, i);
        int64_t value = field_get(field, object);
        char path[KARST_MAX_PATH + 1];
        if (value < field.span->min || value > field.span->max)
            return fault(trial,
                         "the %s %s is %" PRId64 ", outside its range of %" PRId64 " to %" PRId64,
                         whose, field_path(field, path), value, field.span->min, field.span->max);
    }
    return KARST_OK;
}

static enum karst_status check_paths(struct trial *trial, const struct karst_fields *fields)
{
    for (uint32_t i = 0; i < fields->span_count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (strcmp(fields->spans[i].path, fields->spans[j].path) == 0)
                return fault(trial, "two fields have the path %s", fields->spans[i].path);
    return KARST_OK;
}

static enum karst_status check_events(struct trial *trial)
{
    const struct run *run = &trial->run;
    int kinds = 0;
    while (run->game->events[kinds].name)
        kinds++;
    if (run->events->overflowed)
        return fault(trial, "one turn emits more events than a turn can hold");
    for (const struct karst_event *event = run->events->list;
         event < run->events->list + run->events->count; event++)
        if (event->kind < 0 || event->kind >= kinds || event->seat < -1 ||
            event->seat >= KARST_MAX_SEATS)
            return fault(trial, "an event has kind %d and seat %d, which .events does not allow",
                         event->kind, event->seat);
    return KARST_OK;
}

static enum karst_status check_twins(struct trial *trial)
{
    const struct run *run = &trial->run, *fresh = &trial->fresh;
    if (run_hash(run) == run_hash(fresh))
        return KARST_OK;
    char path[KARST_MAX_PATH + 1] = "the number of draws";
    for (uint32_t i = run->fields.count; i-- > 0;) {
        struct field field = fields_at(&run->fields, i);
        if (field_get(field, run->state) != field_get(field, fresh->state))
            field_path(field, path);
    }
    return fault(trial,
                 "two runs of the same game differ in %s. Look for a global, a clock, rand(), or a "
                 "field that start() leaves as the last game had it",
                 path);
}

static enum karst_status check_state(struct trial *trial)
{
    struct run *run = &trial->run;
    int outcome = run->game->outcome(run->state);
    if (outcome < KARST_PLAYING || outcome >= names_count(run->game->outcomes))
        return fault(trial, "outcome() gives %d, which is not in .outcomes", outcome);
    if (run_due(run) & ~run->present)
        return fault(trial, "due() asks for an input from a seat that is not in the game");
    if (check_ranges(trial, &run->fields, run->state, "field") || check_events(trial) ||
        check_twins(trial))
        return KARST_DIVERGED;
    FOR_EACH_SEAT (seat, run->present)
        if (check_ranges(trial, &trial->view, run_observe(run, seat), "view's") != KARST_OK)
            return KARST_DIVERGED;
    return KARST_OK;
}

static enum karst_status choose_input(struct trial *trial, int seat, struct karst_input *input)
{
    struct run *run = &trial->run;
    run->game->random(run_observe(run, seat), seat, &trial->dice, input);
    if (run_check(run, seat, input, trial->error) != KARST_OK) {
        error_prefix(trial->error, "random() gives an input that check() refuses");
        return KARST_DIVERGED;
    }
    if (input->size == 0)
        return KARST_OK;
    char typed[512];
    struct karst_text text = TEXT(typed);
    struct karst_input again;
    run->game->format(input, &text);
    if (input_parse(run->game, typed, &again, NULL) != KARST_PARSED || !input_equal(input, &again))
        return fault(trial, "parse() does not read back what format() wrote: \"%s\"", typed);
    return KARST_OK;
}

/* Mostly turns, and now and then somebody comes or goes. */
static enum karst_status choose_step(struct trial *trial, struct step *step)
{
    enum { ONE_IN = 40 };
    const struct run *run = &trial->run;
    *step = (struct step){.kind = STEP_TURN};
    int other = (int)karst_below(&trial->dice, ONE_IN * KARST_MAX_SEATS);
    if (other < run->game->max_seats) {
        bool leaves = seats_have(run->present, other);
        if (leaves ? run->game->leave && seats_count(run->present) > 1 : run->game->join != NULL) {
            *step =
                (struct step){leaves ? STEP_LEAVE : STEP_JOIN, other, .player = {.name = "guest"}};
            return KARST_OK;
        }
    }
    FOR_EACH_SEAT (seat, run_due(run))
        if (choose_input(trial, seat, &step->inputs[seat]) != KARST_OK)
            return KARST_DIVERGED;
    return KARST_OK;
}

static enum karst_status play(struct trial *trial, uint32_t max_turns)
{
    struct run *run = &trial->run;
    run_start(run);
    run_start(&trial->fresh);
    enum karst_status status = check_state(trial);
    if (status == KARST_OK)
        status = self_check_begin(&trial->self_check, run, trial->error);
    while (status == KARST_OK && !run_over(run) && run->turn < max_turns) {
        struct step step;
        if (choose_step(trial, &step) || run_apply(run, &step, trial->error))
            return KARST_DIVERGED;
        if (run_apply(&trial->fresh, &step, NULL) != KARST_OK)
            return fault(trial, "check() accepts an input in one run and not in another");
        if ((status = check_state(trial)) == KARST_OK)
            status = self_check_follow(&trial->self_check, run, &step, trial->error);
    }
    return status;
}

enum karst_status check_game(struct check *check, const struct karst_setup *setup,
                             struct karst_error *error)
{
    struct trial trial = {.error = error};
    enum karst_status status = run_open(&trial.run, setup, RUN_WITH_EVENTS, error);
    if (status == KARST_OK)
        status = fields_open_view(&trial.view, setup, error);
    if (status == KARST_OK &&
        (check_paths(&trial, &trial.run.fields) || check_paths(&trial, &trial.view)))
        status = KARST_DIVERGED;
    for (uint64_t i = 0; i < check->games && status == KARST_OK; i++) {
        trial.run.setup = *setup;
        trial.run.setup.seed = check->seed = dice_game_seed(setup->seed, i);
        trial.dice = dice_open(dice_key(check->seed, DICE_BOT), 0);
        status = run_open(&trial.fresh, &trial.run.setup, RUN_WITH_EVENTS, error);
        if (status == KARST_OK)
            status = play(&trial, check->max_turns);
        check->turns += trial.run.turn;
        run_close(&trial.fresh);
    }
    self_check_close(&trial.self_check);
    fields_close(&trial.view);
    run_close(&trial.run);
    return status == KARST_REFUSED ? KARST_DIVERGED : status;
}
