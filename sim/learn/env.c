#include "sim/learn/env.h"

#include "core/actions.h"
#include "core/text.h"

enum {
    MAX_WAIT_TURNS = 100000, /* that bots may play between two steps of the learner */
    MAX_SKIPPED_GAMES = 1000,
};

/* `own` is the learner's input, or NULL if it is not due. */
static enum karst_status play_turn(struct env *env, const struct env_rules *rules, unsigned due,
                                   const struct karst_input *own, struct karst_error *error)
{
    struct karst_input inputs[KARST_MAX_SEATS];
    enum karst_status status = KARST_OK;
    FOR_EACH_SEAT (seat, due) {
        if (own && seat == rules->learner.seat)
            inputs[seat] = *own;
        else if ((status = karst_bot_input(env->session, seat, &inputs[seat], error)) != KARST_OK)
            return status;
    }
    if ((status = karst_play(env->session, inputs, error)) == KARST_OK && rules->is_logged)
        inputs_encode(inputs, due, &env->episode.log);
    return status;
}

/* Has the bots play until the learner is due, unless the game ends or they take too long. */
static enum karst_status await_learner(struct env *env, const struct env_rules *rules, bool *is_due,
                                       struct karst_error *error)
{
    const struct run *run = env->session->run;
    enum karst_status status = KARST_OK;
    for (int waited = 0; status == KARST_OK; waited++) {
        unsigned due = run_due(run);
        *is_due = seats_have(due, rules->learner.seat);
        if (*is_due || run_over(run) || waited == MAX_WAIT_TURNS)
            break;
        status = play_turn(env, rules, due, NULL, error);
    }
    return status;
}

enum karst_status env_begin(struct env *env, const struct env_rules *rules,
                            struct karst_transition *transition, struct karst_error *error)
{
    const struct run *run = env->session->run;
    struct episode *episode = &env->episode;
    env->steps = 0;
    env->has_ended = false;
    bool is_due = false;
    for (int skipped = 0; !is_due; skipped++) {
        if (skipped == MAX_SKIPPED_GAMES)
            return fail(error, KARST_REFUSED, "seat %d got no turn in %d games running",
                        rules->learner.seat, MAX_SKIPPED_GAMES);
        episode->index = env->next_index++;
        episode->log.size = 0;
        uint64_t seed = dice_game_seed(episode->seed, episode->index);
        enum karst_status status;
        if ((status = karst_restart(env->session, seed, error)) ||
            (status = await_learner(env, rules, &is_due, error)))
            return status;
    }
    episode->reward = 0;
    env->score = learner_score(&rules->learner, run);
    *transition = (struct karst_transition){
        .game = episode->index, .turn = run->turn, .outcome = KARST_PLAYING};
    return KARST_OK;
}

enum karst_status env_step(struct env *env, const struct env_rules *rules, int action,
                           struct karst_transition *transition, struct karst_error *error)
{
    const struct run *run = env->session->run;
    int seat = rules->learner.seat;
    struct karst_input input;
    actions_input(run, run_observe(run, seat), seat, action, &input);
    bool is_legal = run_check(run, seat, &input, NULL) == KARST_OK, is_due = true;
    input.size = is_legal ? input.size : 0;
    enum karst_status status;
    if ((is_legal || run->game->tick_hz) &&
        ((status = play_turn(env, rules, run_due(run), &input, error)) ||
         (status = await_learner(env, rules, &is_due, error))))
        return status;

    int64_t score = learner_score(&rules->learner, run);
    int outcome = run->game->outcome(run->state);
    env->has_ended = ++env->steps == rules->max_steps || !is_due;
    *transition = (struct karst_transition){
        .reward = score - env->score,
        .game = env->episode.index,
        .turn = run->turn,
        .action = is_legal ? action : -1,
        .outcome = outcome,
        .is_truncated = env->has_ended && outcome == KARST_PLAYING,
    };
    env->score = score;
    env->episode.reward += transition->reward;
    if (env->has_ended && rules->is_logged)
        env->episode.hash = run_hash(run);
    return KARST_OK;
}
