/* The simulation's inner loop, which is inline so that a built-in game can compile it again with
 * its own rules and bot. */
#ifndef CORE_MATCH_LOOP_H
#define CORE_MATCH_LOOP_H

#include <string.h>

#include "core/activity.h"
#include "core/bot.h"

struct match;

/* Plays one game, of the seed in match->run.setup. */
typedef enum karst_status match_player(struct match *match, struct karst_error *error);

/* match_loop(), compiled for a built-in game with one of its bots in every seat. */
struct fast_loop {
    const struct karst_bot *bot;
    match_player *play;
};

struct match {
    struct run run; /* holds the last state, turn and draws of a game, but no digest */
    struct agent agents[KARST_MAX_SEATS];
    const struct karst_bot *sole; /* the bot, if one plays every seat */
    match_player *fast_loop;      /* the game's own loop for that bot, or NULL */
    uint32_t max_turns;
    struct buffer *log;                 /* if set, gets each turn's inputs_encode() */
    volatile struct activity *activity; /* in it, a bot's number is its seat */

    /* Of the latest game. */
    int outcome; /* KARST_PLAYING if it was cut off at max_turns */
    int64_t metrics[KARST_MAX_METRICS];
    int culprit; /* the seat whose bot failed, if one did */
};

/* One game, with the dice that run_apply() and agent_choose() would use.
 *
 * match_play() runs this on any table. A fast loop runs it on constant tables, with the bot in
 * every seat, and the compiler then inlines the game's own rules into one tight loop. */
__attribute__((always_inline)) static inline enum karst_status
match_loop(struct match *match, const struct karst_game *game, const struct karst_bot *sole,
           void *room_for_view, volatile struct activity *activity, struct karst_error *error)
{
    struct run *run = &match->run;
    void *state = run->state, *view = game->observe ? room_for_view : state;
    struct buffer *log = match->log;
    uint32_t max_turns = match->max_turns;
    struct karst_events *events = sole && !sole->event ? NULL : run->events;
    bool follows = !sole || sole->begin || sole->event || sole->end || sole->result;
    uint64_t seed = run->setup.seed, key = dice_key(seed, DICE_RULES);
    struct karst_input inputs[KARST_MAX_SEATS];

    if (!game->prepare)
        memset(state, 0, run->game->state_size);
    events_clear(events);
    struct karst_dice dice = dice_open(key, 0);
    activity_turn(activity, 0);
    activity_call(activity, CALL_START);
    game->start(state, &run->setup, &dice, events);
    for (int seat = 0; follows && seat < run->setup.seats; seat++) {
        activity_bot_call(activity, CALL_BOT_BEGIN, seat);
        agent_begin(&match->agents[seat], run);
    }

    uint32_t turn = 0;
    activity_call(activity, CALL_OUTCOME);
    while (game->outcome(state) == KARST_PLAYING && turn < max_turns) {
        activity_call(activity, CALL_DUE);
        unsigned due = game->due(state);
        activity_turn(activity, ++turn);
        FOR_EACH_SEAT (seat, due) {
            const struct agent *agent = &match->agents[seat];
            struct karst_dice own = dice_open(dice_key(seed, DICE_BOT + seat), turn);
            if (game->observe) {
                activity_call(activity, CALL_OBSERVE);
                game->observe(state, seat, view);
            }
            activity_bot_call(activity, CALL_BOT_CHOOSE, seat);
            enum karst_status status =
                (sole ? sole : agent->bot)
                    ->choose(agent->memory, view, seat, &own, &inputs[seat], error);
            activity_call(activity, CALL_CHECK);
            if (status != KARST_OK || input_is_for_wizards(game, &inputs[seat]) ||
                !game->check(state, seat, &inputs[seat], NULL)) {
                run->turn = turn - 1;
                run->draws = dice.draws;
                match->culprit = seat;
                return status ? status : agent_check(agent, run, &inputs[seat], error);
            }
        }
        if (log)
            inputs_encode(inputs, due, log);
        events_clear(events);
        dice = dice_open(key, turn);
        activity_call(activity, CALL_APPLY);
        game->apply(state, inputs, &dice, events);
        for (int seat = 0; events && seat < run->setup.seats; seat++) {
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
        game->measure(state, match->metrics);
    for (int seat = 0; follows && seat < run->setup.seats; seat++) {
        activity_bot_call(activity, CALL_BOT_END, seat);
        agent_end(&match->agents[seat], run);
    }
    return KARST_OK;
}

/* Defines a fast loop, given its game's engine and its bot's members:
 *     FAST_LOOP(nose_loop, WUMPUS_ENGINE, .choose = nose) */
#define FAST_LOOP(name, engine, ...)                                                     \
    __attribute__((flatten, noinline)) enum karst_status name(struct match *match,       \
                                                              struct karst_error *error) \
    {                                                                                    \
        static const struct karst_game game = {engine};                                  \
        static const struct karst_bot bot = {__VA_ARGS__};                               \
        return match_loop(match, &game, &bot, match->run.view, NULL, error);             \
    }

#endif
