#include "replay/check/rerun.h"

#include <alloca.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "replay/check/addresses.h"
#include "replay/check/observers.h"
#include "replay/playback/self_check.h"

enum {
    COPY_EVERY = 4,  /* steps */
    STEPS_AHEAD = 8, /* that the original takes after it has been copied */
    POISON = 0xa5,   /* then fills it */
    HELD_RUNS = 31,  /* stay allocated, so that later ones get other addresses */
    SCRUBBED_BYTES = 8192,
    STACK_BYTES = 8 << 20,
};

struct pass {
    const struct rerun *rerun;
    struct karst_game game;
    struct script_run playing;
    struct moment moment;
    struct karst_tracer tracer;
    struct observers observers;
    bool stopped;
    enum karst_status status;
    struct karst_error *error;

    /* Each of these serves one variation. */
    struct held_run {
        struct run run;
        char *room; /* for the state, at some offset */
    } held[HELD_RUNS];
    struct script_run companion;
    struct cursor companion_steps;
    void *spare_state;
    struct self_check self_check;
};

/* Decoding a step leaves the bytes of an empty input as they were, so a replay may find anything
 * there. They are zero in every pass but one. */
static void next_step(const struct pass *pass, struct cursor *steps, struct step *step)
{
    step_decode(steps, step);
    int filling = pass->rerun->variation == VARY_EMPTY_INPUTS ? POISON : 0;
    for (int seat = 0; step->kind == STEP_TURN && seat < KARST_MAX_SEATS; seat++)
        if (step->inputs[seat].size == 0)
            memset(step->inputs[seat].bytes, filling, KARST_MAX_INPUT);
}

/* The companion is a game from the other half of the scripts, and starts again when it ends. */
static enum karst_status step_companion(struct pass *pass)
{
    const struct scripts *scripts = pass->rerun->scripts;
    struct step step;
    if (pass->companion_steps.left > 0) {
        next_step(pass, &pass->companion_steps, &step);
        if (script_apply(&pass->companion, &step, NULL) == KARST_OK)
            return KARST_OK;
    }
    size_t index = (size_t)(pass->playing.script - scripts->list) + scripts->count / 2 + 1;
    const struct script *script = &scripts->list[index % scripts->count];
    run_close(&pass->companion.run);
    enum karst_status status =
        script_open(&pass->companion, script, &pass->game, RUN_WITH_EVENTS, pass->error);
    if (status == KARST_OK)
        script_start(&pass->companion);
    pass->companion_steps = script_steps(scripts, script);
    return status;
}

static enum karst_status interleave(struct pass *pass)
{
    struct activity own = *pass->playing.activity;
    enum karst_status status = step_companion(pass);
    *pass->playing.activity = own;
    return status;
}

/* This is what a rollback or a tree search does. `steps` are those that come next. */
static void move_to_copy(struct pass *pass, struct cursor steps)
{
    struct script_run original = pass->playing;
    original.run.tracer = NULL;
    pass->playing.run.state = memcpy(pass->spare_state, original.run.state, pass->game.state_size);
    for (int i = 0; i < STEPS_AHEAD && steps.left > 0; i++) {
        struct step step;
        next_step(pass, &steps, &step);
        script_apply(&original, &step, NULL);
    }
    pass->spare_state = memset(original.run.state, POISON, pass->game.state_size);
}

/* What a rule finds in a variable that it never set is then the same in every pass but one. */
__attribute__((noinline)) static void scrub_stack(const struct pass *pass)
{
    static void *(*const volatile fill)(void *, int, size_t) = memset; /* cannot be optimised out */
    char stack[SCRUBBED_BYTES];
    fill(stack, pass->rerun->variation == VARY_ADDRESSES ? POISON : 0, sizeof stack);
}

static void visit(struct pass *pass, size_t index)
{
    const struct script *script = pass->playing.script;
    const struct rerun *rerun = pass->rerun;
    pass->stopped = !rerun->visit(rerun->context, script->first_moment + index, &pass->moment,
                                  &pass->playing.run);
    pass->moment.draw_count = 0;
}

/* `step` is NULL at turn 0. */
static enum karst_status after_step(struct pass *pass, const struct step *step, size_t index)
{
    struct script_run *playing = &pass->playing;
    moment_take(&pass->moment, playing, index + 1 == playing->script->moments);
    visit(pass, index);
    if (pass->stopped)
        return KARST_OK;
    if (pass->rerun->variation == VARY_INTERLEAVING)
        return interleave(pass);
    if (pass->rerun->variation == VARY_SNAPSHOTS) {
        playing->activity->call = CALL_RESTORE;
        pass->self_check.omits_turn = true;
        return step ? self_check_follow(&pass->self_check, &playing->run, step, pass->error)
                    : self_check_begin(&pass->self_check, &playing->run, pass->error);
    }
    if (!step)
        return observers_begin(&pass->observers, playing, pass->rerun->observers, pass->error);
    observers_after(&pass->observers, step);
    return KARST_OK;
}

static enum karst_status open_script(struct pass *pass, const struct script *script)
{
    enum run_listen listen = pass->rerun->variation == VARY_LISTENING ? RUN_QUIET : RUN_WITH_EVENTS;
    return script_open(&pass->playing, script, &pass->game, listen, pass->error);
}

static enum karst_status play(struct pass *pass, const struct script *script)
{
    struct script_run *playing = &pass->playing;
    playing->run.tracer = &pass->tracer;
    pass->observers = (struct observers){.playing = playing};
    scrub_stack(pass);
    script_start(playing);
    enum karst_status status = after_step(pass, NULL, 0);

    struct cursor steps = script_steps(pass->rerun->scripts, script);
    for (size_t index = 1; index < script->moments && status == KARST_OK && !pass->stopped;
         index++) {
        if (pass->rerun->variation == VARY_COPYING && index % COPY_EVERY == 1)
            move_to_copy(pass, steps);
        struct step step;
        next_step(pass, &steps, &step);
        observers_before(&pass->observers, &step);
        scrub_stack(pass);
        if (script_apply(playing, &step, NULL) != KARST_OK) {
            pass->moment = (struct moment){.refused = true};
            visit(pass, index);
            break;
        }
        status = after_step(pass, &step, index);
    }
    if (status == KARST_OK && !pass->stopped)
        observers_end(&pass->observers);
    return status;
}

/* Gives each game other low bits in the addresses of its stack, its state and what it allocates. */
__attribute__((noinline)) static enum karst_status
play_shifted(struct pass *pass, const struct script *script, size_t number)
{
    size_t shift = 16 * (1 + karst_dice_scramble(number) % 256);
    volatile char *stack_padding = alloca(shift);
    *stack_padding = 0;
    struct held_run *held = &pass->held[number % HELD_RUNS];
    run_close(&held->run);
    free(held->room);
    if (!(held->room = calloc(1, shift + pass->game.state_size)))
        return fail_memory(pass->error);

    struct run *run = &pass->playing.run;
    void *own_state = run->state;
    run->state = held->room + shift;
    if (pass->game.prepare)
        pass->game.prepare(run->state, &run->setup);
    enum karst_status status = play(pass, script);
    run->state = own_state;
    held->run = *run;
    pass->playing.run = (struct run){0};
    return status;
}

static void *play_all(void *context)
{
    struct pass *pass = context;
    const struct scripts *scripts = pass->rerun->scripts;
    enum variation variation = pass->rerun->variation;
    for (size_t i = 0; i < scripts->count && pass->status == KARST_OK && !pass->stopped; i++) {
        const struct script *script =
            &scripts->list[variation == VARY_ORDER ? scripts->count - 1 - i : i];
        if (variation != VARY_REUSE)
            run_close(&pass->playing.run);
        if ((pass->status = open_script(pass, script)) == KARST_OK)
            pass->status =
                variation == VARY_ADDRESSES ? play_shifted(pass, script, i) : play(pass, script);
    }
    return NULL;
}

/* A new thread has its stack, and usually its heap, in another part of memory altogether. */
static void play_all_elsewhere(struct pass *pass)
{
    pthread_attr_t attributes;
    pthread_t thread;
    if ((pass->status = game_relocate(&pass->game, pass->error)) != KARST_OK)
        return;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread, &attributes, play_all, pass) == 0)
        pthread_join(thread, NULL);
    else
        play_all(pass);
    pthread_attr_destroy(&attributes);
}

enum karst_status rerun_scripts(const struct rerun *rerun, volatile struct activity *activity,
                                struct karst_error *error)
{
    struct pass pass = {rerun, *rerun->check->setups[0].game, .error = error};
    pass.playing = pass.companion =
        (struct script_run){.check = rerun->check, .activity = activity};
    pass.tracer = (struct karst_tracer){moment_add_draw, &pass.moment};
    if (!(pass.spare_state = malloc(pass.game.state_size)))
        return fail_memory(error);
    if (rerun->variation == VARY_ADDRESSES)
        play_all_elsewhere(&pass);
    else
        play_all(&pass);

    for (struct held_run *held = pass.held; held < pass.held + HELD_RUNS; held++) {
        run_close(&held->run);
        free(held->room);
    }
    run_close(&pass.playing.run);
    run_close(&pass.companion.run);
    free(pass.spare_state);
    self_check_close(&pass.self_check);
    return pass.status;
}
