#include "replay/check/observers.h"

#include "core/text.h"
#include "replay/check/addresses.h"

const char *const observer_names[OBSERVER_COUNT] = {
    [OBSERVER_WORDS] = "words()",
    [OBSERVER_QUERIES] = "check(), due(), outcome() or input_audience()",
    [OBSERVER_VIEWS] = "observe()",
    [OBSERVER_TYPING] = "format() or parse()",
    [OBSERVER_RANDOM] = "random()",
    [OBSERVER_ACTIONS] = "action()",
    [OBSERVER_SCORES] = "score(), measure(), earned() or haul()",
    [OBSERVER_INSTRUCTIONS] = "instructions()",
    [OBSERVER_DRAWING] = "drawing the screen (draw() and the rest of struct karst_ui)",
    [OBSERVER_BOTS] = "a bot",
};

/* Gives a text to write to and forget, until the end of the enclosing block. */
#define SCRAP (&(struct karst_text){(char[TEXT_MAX_LINE]){0}, TEXT_MAX_LINE, 0})

/* Whether an observer is chosen. If it is, `call` becomes the activity. */
static bool calls(const struct observers *observers, enum observer observer, enum call call)
{
    bool chosen = observers->chosen >> observer & 1;
    if (chosen)
        observers->playing->activity->call = call;
    return chosen;
}

static void tell_events(const struct observers *observers)
{
    const struct run *run = &observers->playing->run;
    const char *names[KARST_MAX_SEATS];
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        names[seat] = run->setup.players[seat].name;
    for (int i = 0; i < run->events->count; i++) {
        const struct karst_event *event = &run->events->list[i];
        if (calls(observers, OBSERVER_WORDS, CALL_WORDS))
            run->game->words(event, names, seats_count(run->seated), SCRAP);
        if (run->game->earned && event->seat >= 0 && calls(observers, OBSERVER_SCORES, CALL_EARNED))
            run->game->earned(run->state, event);
    }
}

/* The picture gets the events, is drawn, and gets a key. In a few frames it may see the state. */
static void draw(struct observers *observers, bool new_turn)
{
    static const int keys[] = {KARST_KEY_UP,    KARST_KEY_DOWN,  KARST_KEY_LEFT,
                               KARST_KEY_RIGHT, KARST_KEY_ENTER, KARST_KEY_ESCAPE};
    struct picture *picture = &observers->picture;
    struct run *run = &observers->playing->run;
    if (new_turn)
        picture_next_turn(picture);
    for (int i = 0; i < run->events->count; i++)
        if (seats_have(run->events->list[i].audience, observers->seat))
            picture_event(picture, &run->events->list[i]);
    picture_look(picture, run, observers->seat);
    picture->frame.is_asked = seats_have(observers->playing->due, observers->seat);
    picture->frame.state = karst_below(&observers->dice, 8) == 0 ? run->state : NULL;
    picture_exercise(picture);
    uint32_t key = karst_below(&observers->dice, COUNT(keys) + '~' - ' ');
    picture_key(picture, key < COUNT(keys) ? keys[key] : ' ' + (int)(key - COUNT(keys)),
                &(struct karst_input){0});
}

static void look(struct observers *observers, bool new_turn)
{
    const struct run *run = &observers->playing->run;
    int64_t numbers[KARST_MAX_METRICS + KARST_MAX_SCORES];
    tell_events(observers);
    FOR_EACH_SEAT (seat, run->present) {
        if (calls(observers, OBSERVER_VIEWS, CALL_OBSERVE))
            script_observe(observers->playing, seat);
        if (run->game->score && calls(observers, OBSERVER_SCORES, CALL_SCORE))
            run->game->score(run->state, seat, numbers);
    }
    if (run->game->measure && calls(observers, OBSERVER_SCORES, CALL_MEASURE))
        run->game->measure(run->state, numbers);
    if (observers->picture.ui && calls(observers, OBSERVER_DRAWING, CALL_DRAWING))
        draw(observers, new_turn);
}

enum karst_status observers_begin(struct observers *observers, struct script_run *playing,
                                  unsigned chosen, struct karst_error *error)
{
    const struct run *run = &playing->run;
    *observers = (struct observers){
        playing, chosen,
        .dice = karst_dice_open(karst_dice_key(run->setup.seed, DICE_COSMETIC), 0)};
    const struct script *script = playing->script;
    observers->seat = (int)(script->game % (uint64_t)run->setup.seats);
    const struct karst_ui *ui = playing->check->ui;
    bool drawn = ui && ui->draw && (script->game % BUILT_IN_EVERY == 0 || IS_LOADED(ui->draw));
    if (drawn && calls(observers, OBSERVER_DRAWING, CALL_DRAWING) &&
        picture_open(&observers->picture, ui, &run->setup, error) != KARST_OK)
        return KARST_SYSTEM;
    if (run->game->instructions && calls(observers, OBSERVER_INSTRUCTIONS, CALL_INSTRUCTIONS))
        run->game->instructions(&run->setup, SCRAP);
    observers->has_bots = script->chooser >= 0 && calls(observers, OBSERVER_BOTS, CALL_BOT_OPEN) &&
                          script_begin_bots(playing);
    if (chosen)
        look(observers, false);
    return KARST_OK;
}

/* As on a real screen, only a legal input of the seat that is looking is ever confirmed. */
static void confirm(struct observers *observers, int seat, const struct karst_input *input)
{
    if (!observers->picture.ui || seat != observers->seat || input->size == 0 ||
        !calls(observers, OBSERVER_DRAWING, CALL_DRAWING))
        return;
    picture_look(&observers->picture, &observers->playing->run, seat);
    picture_confirm(&observers->picture, input, false, SCRAP);
    picture_confirm(&observers->picture, input, true, SCRAP);
}

static void choose(struct observers *observers, int seat)
{
    struct script_run *playing = observers->playing;
    const struct run *run = &playing->run;
    struct karst_input input = {0};
    if (calls(observers, OBSERVER_RANDOM, CALL_RANDOM))
        run->game->random(run_observe(&playing->run, seat), seat, &observers->dice, &input);
    if (run->game->action && calls(observers, OBSERVER_ACTIONS, CALL_ACTION)) {
        int count = run->game->action_count(&run->setup);
        if (count > 0)
            run->game->action(run_observe(&playing->run, seat), seat,
                              (int)karst_below(&observers->dice, count), &input);
    }
    if (!observers->has_bots)
        return;
    script_ask_bot(playing, seat, &input, &(struct karst_error){{0}});
    const struct agent *agent = &playing->agents[seat];
    if (agent->bot->advise && karst_below(&observers->dice, 8) == 0 &&
        calls(observers, OBSERVER_BOTS, CALL_BOT_ADVISE))
        agent->bot->advise(agent->memory, run_observe(&playing->run, seat), SCRAP);
}

/* Besides the real input, check() gets bytes that may be anything, as they may from a radio. */
static void query(struct observers *observers, int seat, const struct karst_input *input)
{
    struct karst_input noise = {.size = (uint8_t)karst_below(&observers->dice, input->size + 2U)};
    for (int i = 0; i < KARST_MAX_INPUT; i++)
        noise.bytes[i] =
            (uint8_t)(karst_dice_bits(&observers->dice) >> 56 >> karst_below(&observers->dice, 8));
    script_check(observers->playing, seat, input, NULL);
    script_check(observers->playing, seat, &noise, NULL);
}

void observers_before(struct observers *observers, const struct step *step)
{
    struct script_run *playing = observers->playing;
    if (!observers->chosen || step->kind != STEP_TURN)
        return;
    playing->activity->turn = playing->run.turn + 1;
    FOR_EACH_SEAT (seat, playing->due) {
        const struct karst_input *input = &step->inputs[seat];
        choose(observers, seat);
        confirm(observers, seat, input);
        if (calls(observers, OBSERVER_QUERIES, CALL_CHECK))
            query(observers, seat, input);
        if (input->size > 0 && calls(observers, OBSERVER_TYPING, CALL_FORMAT)) {
            struct karst_text *typed = SCRAP;
            playing->run.game->format(input, typed);
            playing->activity->call = CALL_PARSE;
            input_parse(playing->run.game, typed->data, &(struct karst_input){0}, NULL);
        }
    }
}

void observers_after(struct observers *observers, const struct step *step)
{
    const struct run *run = &observers->playing->run;
    if (!observers->chosen)
        return;
    for (int seat = 0; run->game->input_audience && seat < KARST_MAX_SEATS; seat++)
        if (step->inputs[seat].size > 0 && calls(observers, OBSERVER_QUERIES, CALL_AUDIENCE))
            run->game->input_audience(run->state, seat, &step->inputs[seat]);
    if (observers->has_bots)
        script_tell_bots(observers->playing);
    look(observers, step->kind == STEP_TURN);
}

void observers_end(struct observers *observers)
{
    const struct run *run = &observers->playing->run;
    FOR_EACH_SEAT (seat, run->seated)
        if (run->game->haul && calls(observers, OBSERVER_SCORES, CALL_HAUL) && run_over(run))
            run->game->haul(run->state, seat, SCRAP);
    script_end_bots(observers->playing);
    picture_close(&observers->picture);
}
