#include "core/match.h"

#include "core/builtin.h"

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
                             struct karst_error *error)
{
    *match = (struct match){.max_turns = RUN_MAX_TURNS};
    enum karst_status status = KARST_OK;
    bool needs_events = false, alike = true;
    for (int seat = 0; seat < setup->seats && status == KARST_OK; seat++) {
        struct agent *agent = &match->agents[seat];
        status = agent_open(agent, bots, specs[seat], setup, seat, error);
        needs_events |= status == KARST_OK && agent->bot->event;
        alike &= agent->bot == match->agents[0].bot;
    }
    match->sole = alike ? match->agents[0].bot : NULL;
    match->fast_loop = match->sole ? fast_loop_for(setup->game, match->sole) : NULL;
    if (status == KARST_OK)
        status = run_open(&match->run, setup, needs_events ? RUN_WITH_EVENTS : RUN_QUIET, error);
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

enum karst_status match_play(struct match *match, uint64_t seed, struct karst_error *error)
{
    match->run.setup.seed = seed;
    if (match->fast_loop)
        return match->fast_loop(match, error);
    return match_loop(match, match->run.game, match->sole, match->run.view, error);
}
