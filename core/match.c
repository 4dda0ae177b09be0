#include "core/match.h"

#include "core/builtin_list.h"

static match_player *fast_loop_for(const struct karst_game *game, const struct karst_bot *bot)
{
    const struct builtin *builtin = builtin_of(game);
    for (const struct fast_loop *loop = builtin ? builtin->fast_loops : NULL; loop && loop->bot;
         loop++)
        if (loop->bot->choose == bot->choose)
            return loop->play;
    return NULL;
}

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
        alike &= agent->bot == match->agents[0].bot;
    }
    match->sole = alike ? match->agents[0].bot : NULL;
    match->fast_loop = match->sole ? fast_loop_for(setup->game, match->sole) : NULL;
    activity_call(activity, CALL_FIELDS);
    if (status == KARST_OK)
        status = run_open(&match->run, setup, needs_events ? RUN_WITH_EVENTS : RUN_QUIET, error);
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

/* The loop is compiled twice, so that a match without an activity does not pay for one. */
__attribute__((noinline)) static enum karst_status play_by_table(struct match *match,
                                                                 struct karst_error *error)
{
    struct run *run = &match->run;
    if (match->activity)
        return match_loop(match, run->game, match->sole, run->view, match->activity, error);
    return match_loop(match, run->game, match->sole, run->view, NULL, error);
}

enum karst_status match_play(struct match *match, uint64_t seed, struct karst_error *error)
{
    match->run.setup.seed = seed;
    return match->fast_loop ? match->fast_loop(match, error) : play_by_table(match, error);
}
