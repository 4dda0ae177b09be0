#include "core/match.h"

enum karst_status match_open(struct match *match, const struct karst_setup *setup,
                             const struct karst_bot *const *bots, const char *const *specs,
                             volatile struct activity *activity, struct karst_error *error)
{
    *match = (struct match){.max_turns = RUN_MAX_TURNS, .activity = activity};
    enum karst_status status = KARST_OK;
    bool needs_events = false, alike = true;
    for (int seat = 0; seat < setup->seats && status == KARST_OK; seat++) {
        struct agent *agent = &match->agents[seat];
        activity_bot_call(activity, CALL_BOT_OPEN, seat);
        status = agent_open(agent, bots, specs[seat], setup, seat, error);
        needs_events |= status == KARST_OK && agent->bot->event;
        match->followers |= status == KARST_OK && bot_follows(agent->bot) ? seat_bit(seat) : 0;
        alike &= agent->bot == match->agents[0].bot;
        match->batch.memory[seat] = agent->memory;
    }
    match->batch.bot = alike ? match->agents[0].bot : NULL;
    match->loop = match->batch.bot ? match->batch.bot->loop : NULL;
    activity_call(activity, CALL_FIELDS);
    if (status == KARST_OK)
        status = run_open(&match->run, setup, needs_events ? RUN_WITH_EVENTS : RUN_QUIET, error);
    match->batch.setup = &match->run.setup;
    match->batch.state = match->run.state;
    match->batch.view = match->run.view;
    match->run.present = match->run.seated = seats_below(setup->seats);
    if (status != KARST_OK)
        match_close(match);
    return status;
}

void match_close(struct match *match)
{
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        agent_close(&match->agents[seat]);
    run_close(&match->run);
}

static void log_turn(void *log, const struct karst_input *inputs, unsigned due)
{
    inputs_encode(inputs, due, log);
}

size_t match_play_many(struct match *match, size_t count, const uint64_t *seeds,
                       int64_t (*rows)[KARST_ROW_WIDTH])
{
    struct karst_batch *batch = &match->batch;
    if (!match->loop)
        return 0;
    batch->count = count;
    batch->seeds = seeds;
    batch->rows = rows;
    batch->max_turns = match->max_turns;
    batch->log = match->logs_all ? log_turn : NULL;
    batch->context = match->log;
    activity_call(match->activity, CALL_LOOP);
    return match->loop(batch);
}

/* One game, as run_apply() and agent_choose() would play it, but with no hash. Unlike a bot's loop
 * this serves any bots, gives them events, and says which function is running. */
__attribute__((always_inline)) static inline enum karst_status
play_game(struct match *match, volatile struct activity *activity, struct karst_error *error)
{
    struct run *run = &match->run;
    const struct karst_game *game = run->game;
    void *state = run->state, *view = game->observe ? run->view : state;
    struct karst_events *events = run->events;
    uint64_t seed = run->setup.seed, key = karst_dice_key(seed, DICE_RULES);
    struct karst_input inputs[KARST_MAX_SEATS] = {0}; /* empty for the seats that are not due */

    if (!game->prepare)
        memset(state, 0, game->state_size);
    events_clear(events);
    struct karst_dice dice = karst_dice_open(key, 0);
    activity_turn(activity, 0);
    activity_call(activity, CALL_START);
    game->start(state, &run->setup, &dice, events);
    FOR_EACH_SEAT (seat, match->followers) {
        activity_bot_call(activity, CALL_BOT_BEGIN, seat);
        agent_begin(&match->agents[seat], run);
    }

    uint32_t turn = 0;
    activity_call(activity, CALL_OUTCOME);
    while (game->outcome(state) == KARST_PLAYING && turn < match->max_turns) {
        activity_call(activity, CALL_DUE);
        unsigned due = game->due(state);
        activity_turn(activity, ++turn);
        FOR_EACH_SEAT (seat, due) {
            const struct agent *agent = &match->agents[seat];
            struct karst_dice own = karst_dice_open(karst_dice_key(seed, DICE_BOT + seat), turn);
            if (game->observe) {
                activity_call(activity, CALL_OBSERVE);
                game->observe(state, seat, view);
            }
            activity_bot_call(activity, CALL_BOT_CHOOSE, seat);
            enum karst_status status =
                agent->bot->choose(agent->memory, view, seat, &own, &inputs[seat], error);
            activity_call(activity, CALL_CHECK);
            if (status != KARST_OK || !karst_loop_allows(game, state, seat, &inputs[seat])) {
                run->turn = turn - 1;
                run->draws = dice.draws;
                match->culprit = seat;
                return status ? status : agent_check(agent, run, &inputs[seat], error);
            }
        }
        if (match->log)
            inputs_encode(inputs, due, match->log);
        events_clear(events);
        dice = karst_dice_open(key, turn);
        activity_call(activity, CALL_APPLY);
        game->apply(state, inputs, &dice, events);
        FOR_EACH_SEAT (seat, due)
            inputs[seat].size = 0;
        FOR_EACH_SEAT (seat, match->followers) {
            activity_bot_call(activity, CALL_BOT_EVENT, seat);
            agent_follow(&match->agents[seat], run);
        }
        activity_call(activity, CALL_OUTCOME);
    }
    match->outcome = game->outcome(state);
    run->turn = turn;
    run->draws = dice.draws;
    activity_call(activity, CALL_MEASURE);
    if (game->measure)
        game->measure(state, match_metrics(match));
    FOR_EACH_SEAT (seat, match->followers) {
        activity_bot_call(activity, CALL_BOT_END, seat);
        agent_end(&match->agents[seat], run);
    }
    return KARST_OK;
}

/* The game is compiled twice, so that a match without an activity does not pay for one. */
__attribute__((noinline)) static enum karst_status play_by_table(struct match *match,
                                                                 struct karst_error *error)
{
    if (match->log)
        match->log->size = 0;
    return match->activity ? play_game(match, match->activity, error)
                           : play_game(match, NULL, error);
}

enum karst_status match_play(struct match *match, uint64_t seed, struct karst_error *error)
{
    match->run.setup.seed = seed;
    if (match->log)
        match->log->size = 0;
    if (match_play_many(match, 1, &seed, &match->row) == 0)
        return play_by_table(match, error);
    match->outcome = (int)match->row[KARST_ROW_OUTCOME];
    match->run.turn = (uint32_t)match->row[KARST_ROW_TURNS];
    match->run.draws = match->batch.draws;
    return KARST_OK;
}
