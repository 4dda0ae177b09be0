#include "replay/check/script.h"

#include "core/setup.h"

enum karst_status script_open(struct script_run *playing, const struct script *script,
                              const struct karst_game *game, enum run_listen listen,
                              struct karst_error *error)
{
    struct karst_setup setup = playing->check->setups[script->setup];
    setup.game = game;
    setup.seed = dice_game_seed(setup.seed, script->game);
    bool reused = playing->run.state && playing->script->setup == script->setup;
    playing->script = script;
    *playing->activity =
        (struct activity){script->game, 0, CALL_SETTLE, script->setup, script->chooser};
    if (setup_settle(&setup, error) != KARST_OK)
        return KARST_REFUSED;
    if (reused) {
        playing->run.setup = setup;
        return KARST_OK;
    }
    run_close(&playing->run);
    playing->activity->call = CALL_FIELDS;
    enum karst_status status = run_open(&playing->run, &setup, listen, error);
    return status == KARST_REFUSED ? KARST_DIVERGED : status;
}

void script_start(struct script_run *playing)
{
    playing->activity->turn = 0;
    playing->activity->call = CALL_START;
    run_start(&playing->run);
}

unsigned script_due(struct script_run *playing)
{
    playing->activity->call = CALL_OUTCOME;
    bool over = run_over(&playing->run);
    playing->activity->call = CALL_DUE;
    return playing->due = over ? 0 : run_due(&playing->run);
}

const void *script_observe(struct script_run *playing, int seat)
{
    playing->activity->call = CALL_OBSERVE;
    return run_observe(&playing->run, seat);
}

enum karst_status script_check(struct script_run *playing, int seat,
                               const struct karst_input *input, struct karst_error *error)
{
    playing->activity->call = CALL_CHECK;
    return run_check_ordinary(&playing->run, seat, input, error);
}

enum karst_status script_apply(struct script_run *playing, const struct step *step,
                               struct karst_error *error)
{
    playing->activity->turn = playing->run.turn + (step->kind == STEP_TURN);
    playing->activity->call = step->kind == STEP_JOIN    ? CALL_JOIN
                              : step->kind == STEP_LEAVE ? CALL_LEAVE
                                                         : CALL_APPLY;
    return run_apply(&playing->run, step, error);
}

static unsigned bot_seats(const struct script_run *playing)
{
    return playing->script->chooser >= 0 ? seats_below(playing->run.setup.seats) : 0;
}

bool script_begin_bots(struct script_run *playing)
{
    FOR_EACH_SEAT (seat, bot_seats(playing)) {
        playing->activity->call = CALL_BOT_OPEN;
        if (agent_seat(&playing->agents[seat], playing->check->bots[playing->script->chooser], "",
                       &playing->run.setup, seat, NULL) != KARST_OK)
            return false;
        playing->activity->call = CALL_BOT_BEGIN;
        agent_begin(&playing->agents[seat], &playing->run);
    }
    return true;
}

void script_tell_bots(struct script_run *playing)
{
    playing->activity->call = CALL_BOT_EVENT;
    FOR_EACH_SEAT (seat, bot_seats(playing))
        agent_follow(&playing->agents[seat], &playing->run);
}

void script_end_bots(struct script_run *playing)
{
    playing->activity->call = CALL_BOT_END;
    FOR_EACH_SEAT (seat, bot_seats(playing)) {
        agent_end(&playing->agents[seat], &playing->run);
        agent_close(&playing->agents[seat]);
    }
}

enum karst_status script_ask_bot(struct script_run *playing, int seat, struct karst_input *input,
                                 struct karst_error *error)
{
    playing->activity->call = CALL_BOT_CHOOSE;
    return agent_choose(&playing->agents[seat], &playing->run, input, error);
}
