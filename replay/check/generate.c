#include "replay/check/generate.h"

#include <inttypes.h>
#include <string.h>

#include "core/text.h"
#include "replay/check/addresses.h"

enum { COME_OR_GO_ONE_IN = 40 };

struct generator {
    struct script_run playing;
    struct karst_fields view;
    struct karst_dice dice;
    struct karst_error *error;
};

#define fault(g, ...) fail((g)->error, KARST_DIVERGED, __VA_ARGS__)

static enum karst_status check_ranges(struct generator *g, const struct karst_fields *fields,
                                      const void *object, const char *whose)
{
    struct field field;
    char path[KARST_MAX_PATH + 1];
    if (!fields_find_stray(fields, object, &field))
        return KARST_OK;
    return fault(g, "the %s %s is %s, outside its range of %" PRId64 " to %" PRId64, whose,
                 field_path(field, path), field_stray_value(field, object, (char[48]){0}),
                 field.span->min, field.span->max);
}

static enum karst_status check_paths(struct generator *g, const struct karst_fields *fields)
{
    char path[KARST_MAX_PATH + 1];
    for (uint32_t i = 0, found; i < fields->span_count; i++) {
        const struct field_span *span = &fields->spans[i];
        if (fields_have(fields, field_path((struct field){span, 0}, path), &found) &&
            found != span->first)
            return fault(g, "two fields have the path %s", path);
    }
    return KARST_OK;
}

static enum karst_status check_events(struct generator *g)
{
    const struct run *run = &g->playing.run;
    int kinds = 0;
    while (run->game->events[kinds].name)
        kinds++;
    if (run->events->overflowed)
        return fault(g, "one turn emits more events than a turn can hold");
    for (const struct karst_event *event = run->events->list;
         event < run->events->list + run->events->count; event++)
        if (event->kind < 0 || event->kind >= kinds || event->seat < -1 ||
            event->seat >= KARST_MAX_SEATS)
            return fault(g, "an event has kind %d and seat %d, which .events does not allow",
                         event->kind, event->seat);
    return KARST_OK;
}

static enum karst_status check_state(struct generator *g)
{
    struct run *run = &g->playing.run;
    unsigned due = script_due(&g->playing);
    int outcome = run->game->outcome(run->state);
    if (outcome < KARST_PLAYING || outcome >= names_count(run->game->outcomes))
        return fault(g, "outcome() gives %d, which is not in .outcomes", outcome);
    if (due & ~run->present)
        return fault(g, "due() asks for an input from a seat that is not in the game");
    if (check_ranges(g, &run->fields, run->state, "field") || check_events(g))
        return KARST_DIVERGED;
    FOR_EACH_SEAT (seat, run->present)
        if (check_ranges(g, &g->view, script_observe(&g->playing, seat), "view's") != KARST_OK)
            return KARST_DIVERGED;
    return KARST_OK;
}

static enum karst_status choose_at_random(struct generator *g, int seat, struct karst_input *input)
{
    const void *view = script_observe(&g->playing, seat);
    g->playing.activity->call = CALL_RANDOM;
    g->playing.run.game->random(view, seat, &g->dice, input);
    if (script_check(&g->playing, seat, input, g->error) == KARST_OK)
        return KARST_OK;
    error_prefix(g->error, "random() gives an input that check() refuses");
    return KARST_DIVERGED;
}

/* Each legal action is as likely as any other. */
static enum karst_status choose_action(struct generator *g, int seat, struct karst_input *input)
{
    const struct run *run = &g->playing.run;
    const void *view = script_observe(&g->playing, seat);
    g->playing.activity->call = CALL_ACTION;
    int count = run->game->action_count(&run->setup);
    uint32_t legal = 0;
    for (int index = 0; index < count; index++) {
        struct karst_input action = {0};
        g->playing.activity->call = CALL_ACTION;
        run->game->action(view, seat, index, &action);
        if (script_check(&g->playing, seat, &action, NULL) == KARST_OK &&
            karst_below(&g->dice, ++legal) == 0)
            *input = action;
    }
    if (legal == 0)
        return fault(g, "seat %d is due, but check() refuses all %d inputs in the list of action()",
                     seat, count);
    return KARST_OK;
}

static enum karst_status choose_by_bot(struct generator *g, int seat, struct karst_input *input)
{
    const char *name = g->playing.agents[seat].bot->name;
    error_say(g->error, "it gives no reason");
    if (script_ask_bot(&g->playing, seat, input, g->error) == KARST_OK)
        return KARST_OK;
    if (!strstr(g->error->message, name))
        error_prefix(g->error, "the bot %s fails to choose an input", name);
    return KARST_DIVERGED;
}

static enum karst_status choose_input(struct generator *g, int seat, struct karst_input *input)
{
    const struct karst_game *game = g->playing.run.game;
    int chooser = g->playing.script->chooser;
    if (game->tick_hz && script_check(&g->playing, seat, &(struct karst_input){0}, NULL))
        return fault(
            g, "a game in real time waits for nobody, but check() will not let seat %d be idle",
            seat);
    enum karst_status status = chooser == CHOOSER_RANDOM    ? choose_at_random(g, seat, input)
                               : chooser == CHOOSER_ACTIONS ? choose_action(g, seat, input)
                                                            : choose_by_bot(g, seat, input);
    if (status != KARST_OK || input->size == 0)
        return status;
    char typed[512];
    struct karst_text text = TEXT(typed);
    struct karst_input again;
    g->playing.activity->call = CALL_FORMAT;
    game->format(input, &text);
    g->playing.activity->call = CALL_PARSE;
    if (input_parse(game, typed, &again, NULL) != KARST_PARSED || !input_equal(input, &again))
        return fault(g, "parse() does not read back what format() wrote: \"%s\"", typed);
    return KARST_OK;
}

/* Most steps are turns. In a random game somebody joins or leaves now and then. */
static enum karst_status choose_step(struct generator *g, struct step *step)
{
    const struct run *run = &g->playing.run;
    *step = (struct step){.kind = STEP_TURN};
    int other = (int)karst_below(&g->dice, COME_OR_GO_ONE_IN * KARST_MAX_SEATS);
    if (other < run->game->max_seats && g->playing.script->chooser == CHOOSER_RANDOM) {
        bool leaves = seats_have(run->present, other);
        if (leaves ? run->game->leave && seats_count(run->present) > 1 : run->game->join != NULL) {
            *step =
                (struct step){leaves ? STEP_LEAVE : STEP_JOIN, other, .player = {.name = "guest"}};
            return KARST_OK;
        }
    }
    g->playing.activity->turn = run->turn + 1;
    FOR_EACH_SEAT (seat, script_due(&g->playing))
        if (choose_input(g, seat, &step->inputs[seat]) != KARST_OK)
            return KARST_DIVERGED;
    return KARST_OK;
}

static enum karst_status play(struct generator *g, struct script *script, struct buffer *steps)
{
    struct script_run *playing = &g->playing;
    g->dice = karst_dice_open(karst_dice_key(playing->run.setup.seed, DICE_BOT), 0);
    script_start(playing);
    enum karst_status status = check_state(g);
    bool willing = status == KARST_OK && script_begin_bots(playing);
    script->offset = steps->size;
    script->moments = 1;
    while (status == KARST_OK && willing && !run_over(&playing->run) &&
           playing->run.turn < playing->check->max_turns) {
        struct step step;
        if (choose_step(g, &step) || script_apply(playing, &step, g->error) || check_state(g))
            return KARST_DIVERGED;
        script_tell_bots(playing);
        step_encode(&step, steps);
        script->moments++;
    }
    if (status == KARST_OK)
        script_end_bots(playing);
    script->size = steps->size - script->offset;
    script->turns = playing->run.turn;
    return status;
}

static enum karst_status generate(struct generator *g, struct script *script, struct buffer *steps)
{
    struct run *run = &g->playing.run;
    enum karst_status status = script_open(&g->playing, script, g->playing.check->setups[0].game,
                                           RUN_WITH_EVENTS, g->error);
    if (status != KARST_OK)
        return status;
    status = fields_open_view(&g->view, &run->setup, g->error);
    if (status == KARST_REFUSED || (script->game == g->playing.check->first &&
                                    (check_paths(g, &run->fields) || check_paths(g, &g->view))))
        status = KARST_DIVERGED;
    if (status == KARST_OK)
        status = play(g, script, steps);
    fields_close(&g->view);
    run_close(run);
    return status;
}

static bool chooses(const struct check *check, int chooser, uint64_t game)
{
    if (chooser < 0)
        return chooser == CHOOSER_RANDOM || check->setups[0].game->action;
    return game % BUILT_IN_EVERY == 0 || IS_LOADED(check->bots[chooser]->choose);
}

enum karst_status generate_scripts(const struct check *check, volatile struct activity *activity,
                                   struct buffer *list, struct buffer *steps,
                                   struct karst_error *error)
{
    struct generator g = {{.check = check, .activity = activity}, .error = error};
    enum karst_status status = KARST_OK;
    size_t moments = 0;
    for (uint64_t i = 0; i < check->games * (uint64_t)check->setup_count; i++) {
        uint64_t game = check->first + i % check->games;
        for (int chooser = CHOOSER_RANDOM; chooser < check->bot_count; chooser++) {
            if (!chooses(check, chooser, game))
                continue;
            struct script script = {game, (int)(i / check->games), chooser,
                                    .first_moment = moments};
            if ((status = generate(&g, &script, steps)) != KARST_OK)
                return status;
            put_bytes(list, &script, sizeof script);
            moments += script.moments;
        }
    }
    return list->failed || steps->failed ? fail_memory(error) : KARST_OK;
}
