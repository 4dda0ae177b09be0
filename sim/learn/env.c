#include "sim/learn/env.h"

#include <stdlib.h>

#include "core/actions.h"
#include "core/text.h"

enum {
    MAX_WAIT_TURNS = 100000, /* that bots may play between two steps of the learner */
    MAX_SKIPPED_GAMES = 1000,
};

enum karst_status env_driver_open(struct env_driver *driver, const struct env_rules *rules,
                                  struct karst_error *error)
{
    const struct karst_session *model = rules->model;
    enum run_listen listen = session_needs(model).all_turns ? RUN_WITH_EVENTS : RUN_QUIET;
    *driver = (struct env_driver){rules, .step.kind = STEP_TURN};
    enum karst_status status =
        run_open_like(&driver->run, &model->run->setup, listen, model->run, error);
    driver->own_state = driver->run.state;
    driver->run.skips_digest = true;
    driver->run.present = driver->run.seated = model->run->seated;
    return status;
}

void env_driver_close(struct env_driver *driver)
{
    driver->run.state = driver->own_state;
    run_close(&driver->run);
}

enum karst_status env_open(struct env *env, const struct env_rules *rules, void *state,
                           struct karst_error *error)
{
    const struct karst_session *model = rules->model;
    const struct karst_setup *setup = &model->run->setup;
    *env = (struct env){.state = state};
    if (setup->game->prepare)
        setup->game->prepare(state, setup);
    if (model->agent_seats && !(env->agents = calloc(KARST_MAX_SEATS, sizeof *env->agents)))
        return fail_memory(error);
    enum karst_status status = KARST_OK;
    FOR_EACH_SEAT (seat, model->agent_seats)
        if (status == KARST_OK)
            status =
                agent_seat(&env->agents[seat], model->agents[seat].bot, "", setup, seat, error);
    return status;
}

void env_close(struct env *env)
{
    for (int seat = 0; env->agents && seat < KARST_MAX_SEATS; seat++)
        agent_close(&env->agents[seat]);
    free(env->agents);
    buffer_free(&env->episode.log);
    karst_close(env->session);
    *env = (struct env){0};
}

/* ---- Playing --------------------------------------------------------------------------------- */

static struct run *borrow(const struct env *env, struct env_driver *driver)
{
    struct run *run = &driver->run;
    run->state = env->state;
    run->setup.seed = env->seed;
    run->turn = env->turn;
    run->draws = env->draws;
    return run;
}

/* The run has just started, or with a `step` taken it. */
static void follow(struct env *env, const struct env_driver *driver, const struct step *step)
{
    env->turn = driver->run.turn;
    env->draws = driver->run.draws;
    if (env->agents)
        agents_follow(env->agents, driver->rules->model->agent_seats, &driver->run, step);
}

/* The learner's input, if it is due, is in the driver's step already. */
static enum karst_status play_turn(struct env *env, struct env_driver *driver, unsigned due,
                                   struct karst_error *error)
{
    struct karst_input *inputs = driver->step.inputs;
    enum karst_status status = KARST_OK;
    FOR_EACH_SEAT (seat, due & driver->rules->model->agent_seats)
        if (status == KARST_OK)
            status = agent_choose(&env->agents[seat], &driver->run, &inputs[seat], error);
    if (status == KARST_OK &&
        (status = run_apply(&driver->run, &driver->step, error)) == KARST_OK) {
        inputs_encode(inputs, due, &env->episode.log);
        follow(env, driver, &driver->step);
    }
    FOR_EACH_SEAT (seat, due)
        inputs[seat].size = 0;
    return status;
}

/* Has the bots play until the learner is due, unless the game ends or they take too long. */
static enum karst_status await_learner(struct env *env, struct env_driver *driver, bool *is_due,
                                       struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    for (int waited = 0; status == KARST_OK; waited++) {
        unsigned due = run_due(&driver->run);
        *is_due = seats_have(due, driver->rules->learner.seat);
        if (*is_due || run_over(&driver->run) || waited == MAX_WAIT_TURNS)
            break;
        status = play_turn(env, driver, due, error);
    }
    return status;
}

enum karst_status env_begin(struct env *env, struct env_driver *driver,
                            const struct karst_rows *rows, size_t row, struct karst_error *error)
{
    const struct learner *learner = &driver->rules->learner;
    struct episode *episode = &env->episode;
    env->steps = 0;
    env->has_ended = false;
    env->is_session_stale = true;
    bool is_due = false;
    for (int skipped = 0; !is_due; skipped++) {
        if (skipped == MAX_SKIPPED_GAMES)
            return fail(error, KARST_REFUSED, "seat %d got no turn in %d games running",
                        learner->seat, MAX_SKIPPED_GAMES);
        episode->index = env->next_index++;
        episode->log.size = 0;
        env->seed = dice_game_seed(episode->seed, episode->index);
        run_start(borrow(env, driver));
        follow(env, driver, NULL);
        enum karst_status status = await_learner(env, driver, &is_due, error);
        if (status != KARST_OK)
            return status;
    }
    episode->reward = 0;
    env->score = learner_score(learner, &driver->run);
    rows->transitions[row] = (struct karst_transition){
        .game = episode->index, .turn = env->turn, .outcome = KARST_PLAYING};
    learner_observe(learner, &driver->run, rows, row);
    return KARST_OK;
}

enum karst_status env_step(struct env *env, struct env_driver *driver, int action,
                           const struct karst_rows *rows, size_t row, struct karst_error *error)
{
    const struct learner *learner = &driver->rules->learner;
    const struct run *run = borrow(env, driver);
    struct karst_input *input = &driver->step.inputs[learner->seat];
    bool is_due = true;
    bool is_legal =
        actions_input(run, run_observe(run, learner->seat), learner->seat, action, input);
    input->size = is_legal ? input->size : 0;
    enum karst_status status;
    if ((is_legal || run->game->tick_hz) &&
        ((status = play_turn(env, driver, run_due(run), error)) ||
         (status = await_learner(env, driver, &is_due, error))))
        return status;

    int64_t score = learner_score(learner, run);
    int outcome = is_due ? KARST_PLAYING : run->game->outcome(run->state);
    env->steps++;
    bool is_at_limit = env->steps == driver->rules->max_steps;
    env->has_ended = !is_due || is_at_limit;
    rows->transitions[row] = (struct karst_transition){
        .reward = score - env->score,
        .game = env->episode.index,
        .turn = env->turn,
        .action = is_legal ? action : -1,
        .outcome = outcome,
        .is_truncated = is_at_limit || (!is_due && outcome == KARST_PLAYING),
    };
    env->episode.reward += score - env->score;
    env->score = score;
    if (env->has_ended && driver->rules->is_recorded)
        env_hash(env, driver);
    learner_observe(learner, run, rows, row);
    return KARST_OK;
}

void env_hash(struct env *env, struct env_driver *driver)
{
    env->episode.hash = run_hash(borrow(env, driver));
}

/* ---- The session ----------------------------------------------------------------------------- */

/* A clone lacks the bots that cannot be copied. */
static enum karst_status open_session(struct karst_session **session,
                                      const struct karst_session *model, struct karst_error *error)
{
    enum karst_status status = karst_clone(model, session, error);
    if (status == KARST_OK)
        status = karst_restart(*session, 0, error);
    FOR_EACH_SEAT (seat, status == KARST_OK ? model->agent_seats & ~(*session)->agent_seats : 0)
        if (status == KARST_OK)
            status = karst_seat_bot(*session, seat, model->agents[seat].bot, NULL, error);
    return status;
}

enum karst_status env_update_session(struct env *env, const struct env_rules *rules,
                                     struct karst_error *error)
{
    const struct buffer *log = &env->episode.log;
    enum karst_status status = log->failed ? fail_memory(error) : KARST_OK;
    if (status == KARST_OK && !env->session)
        status = open_session(&env->session, rules->model, error);
    if (status == KARST_OK && env->is_session_stale) {
        env->is_session_stale = false;
        env->session_log_size = 0;
        status = karst_restart(env->session, env->seed, error);
    }
    while (status == KARST_OK && env->session_log_size < log->size) {
        struct karst_input inputs[KARST_MAX_SEATS];
        struct cursor in =
            cursor_over(log->data + env->session_log_size, log->size - env->session_log_size);
        inputs_decode(&in, inputs);
        env->session_log_size = log->size - in.left;
        status = karst_play(env->session, inputs, error);
    }
    return status;
}
