/* karst.h: choosing inputs and taking steps. */
#include "core/actions.h"
#include "core/session.h"
#include "core/setup.h"

enum karst_status karst_parse(const struct karst_session *session, int seat, const char *line,
                              struct karst_input *input, struct karst_error *error)
{
    if (input_parse(session->run->game, line, input, error) != KARST_PARSED)
        return KARST_REFUSED;
    return run_check(session->run, seat, input, error);
}

static enum karst_status take(struct karst_session *session, const struct step *step,
                              struct karst_error *error)
{
    if (session_is_replay(session))
        return fail(error, KARST_REFUSED, "a replay takes its steps from karst_next()");
    return session_step(session, step, error);
}

enum karst_status karst_play(struct karst_session *session, const struct karst_input *inputs,
                             struct karst_error *error)
{
    struct step step = {.kind = STEP_TURN};
    FOR_EACH_SEAT (seat, run_due(session->run))
        step.inputs[seat] = inputs[seat];
    return take(session, &step, error);
}

enum karst_status karst_join(struct karst_session *session, int seat, const char *name,
                             struct karst_error *error)
{
    struct step step = {.kind = STEP_JOIN, .seat = seat};
    enum karst_status status = setup_any_player(&step.player, name, "", error);
    return status == KARST_OK ? take(session, &step, error) : status;
}

enum karst_status karst_leave(struct karst_session *session, int seat, struct karst_error *error)
{
    return take(session, &(struct step){.kind = STEP_LEAVE, .seat = seat}, error);
}

/* ---- Numbered actions ------------------------------------------------------------------------ */

int karst_action_count(const struct karst_session *session)
{
    return actions_count(&session->run->setup);
}

static bool is_due(const struct karst_session *session, int seat)
{
    return seats_include(run_due(session->run), seat);
}

static enum karst_status refuse_seat(int seat, struct karst_error *error)
{
    return fail(error, KARST_REFUSED, "seat %d is not due to play", seat);
}

enum karst_status karst_action(const struct karst_session *session, int seat, int index,
                               struct karst_input *input, struct karst_error *error)
{
    int count = karst_action_count(session);
    if (index < 0 || index >= count)
        return fail(error, KARST_REFUSED, "there is no action %d: %s has %d, counted from 0", index,
                    session->run->game->name, count);
    if (!is_due(session, seat))
        return refuse_seat(seat, error);
    const struct run *run = session->run;
    bool is_legal = actions_input(run, run_observe(run, seat), seat, index, input);
    return is_legal ? KARST_OK : run_check(run, seat, input, error);
}

int karst_legal_actions(const struct karst_session *session, int seat, bool *legal)
{
    const void *view = is_due(session, seat) ? run_observe(session->run, seat) : NULL;
    return actions_legal(session->run, view, seat, karst_action_count(session), legal);
}

/* ---- Bots ------------------------------------------------------------------------------------ */

enum karst_status karst_seat_bot(struct karst_session *session, int seat,
                                 const struct karst_bot *bot, const char *argument,
                                 struct karst_error *error)
{
    const struct run *run = session->run;
    if (!seats_include(run->seated, seat))
        return fail(error, KARST_REFUSED, "seat %d is not taken", seat);
    struct agent agent = {.seat = seat};
    struct karst_bot table = {0};
    enum karst_status status = bot ? bot_adopt(bot, &table, error) : KARST_OK;
    if (status == KARST_OK && table.event && session->has_stepped)
        return fail(error, KARST_REFUSED,
                    "the bot %s learns from events, so it must be seated before the first step",
                    table.name);
    if (status == KARST_OK && bot)
        status = agent_seat(&agent, &table, argument ? argument : "", &run->setup, seat, error);
    if (status != KARST_OK)
        return status;
    session_seat(session, agent);
    agent_begin(&session->agents[seat], run);
    return KARST_OK;
}

enum karst_status karst_bot_input(struct karst_session *session, int seat,
                                  struct karst_input *input, struct karst_error *error)
{
    if (!is_due(session, seat))
        return refuse_seat(seat, error);
    if (!seats_have(session->agent_seats, seat))
        return fail(error, KARST_REFUSED, "seat %d has no bot; see karst_seat_bot()", seat);
    return agent_choose(&session->agents[seat], session->run, input, error);
}
