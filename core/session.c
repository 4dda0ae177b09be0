#include "core/session.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/setup.h"

/* Two builds of a game may share a name and a version, and still lay their states out otherwise. */
static uint64_t rules_hash_of(const struct karst_setup *setup)
{
    return setup_rules_hash(setup) ^ karst_dice_scramble((uintptr_t)setup->game->apply);
}

void session_open_replay(struct karst_session *session, struct run *run)
{
    *session = (struct karst_session){.run = run};
    session->rules_hash = rules_hash_of(&run->setup);
}

enum karst_status session_open(struct karst_session *session, const struct karst_setup *setup,
                               struct karst_error *error)
{
    return session_open_like(session, setup, NULL, error);
}

enum karst_status session_open_like(struct karst_session *session, const struct karst_setup *setup,
                                    const struct run *like, struct karst_error *error)
{
    *session = (struct karst_session){.run = &session->own_run, .rules_hash = rules_hash_of(setup)};
    return run_open_like(session->run, setup, RUN_WITH_EVENTS, like, error);
}

void session_close(struct karst_session *session)
{
    FOR_EACH_SEAT (seat, session->agent_seats)
        agent_close(&session->agents[seat]);
    if (session->renderer)
        session->close_renderer(session->renderer);
    run_close(&session->own_run);
    fields_close(&session->view_fields);
    free(session->shown_view);
    buffer_free(&session->snapshot);
    *session = (struct karst_session){0};
}

void session_seat(struct karst_session *session, struct agent agent)
{
    agent_close(&session->agents[agent.seat]);
    if (agent.bot) {
        session->bot_tables[agent.seat] = *agent.bot;
        agent.bot = &session->bot_tables[agent.seat];
    }
    session->agents[agent.seat] = agent;
    session->follower_changes++;
    session->agent_seats &= ~seat_bit(agent.seat);
    session->agent_seats |= agent.bot ? seat_bit(agent.seat) : 0;
}

void session_listen(struct karst_session *session, struct session_listener *listener)
{
    struct session_listener **end = &session->listeners;
    while (*end)
        end = &(*end)->next;
    listener->next = NULL;
    *end = listener;
    session->follower_changes++;
}

void session_unlisten(struct karst_session *session, const struct session_listener *listener)
{
    struct session_listener **link = &session->listeners;
    while (*link != listener)
        link = &(*link)->next;
    *link = listener->next;
    session->follower_changes++;
}

enum karst_status session_follow(struct karst_session *session, const struct step *step,
                                 struct karst_error *error)
{
    const struct run *run = session->run;
    session->has_stepped = step != NULL;
    agents_follow(session->agents, session->agent_seats, run, step);
    const struct session_recorder *recorder = &session->recorder;
    enum karst_status status =
        recorder->record ? recorder->record(recorder->context, run, step, error) : KARST_OK;
    for (struct session_listener *each = session->listeners; each && !status; each = each->next)
        each->on_step(each->context, run, step);
    return status;
}

enum karst_status session_start(struct karst_session *session, struct karst_error *error)
{
    run_start(session->run);
    return session_follow(session, NULL, error);
}

enum karst_status session_step(struct karst_session *session, const struct step *step,
                               struct karst_error *error)
{
    enum karst_status status = run_apply(session->run, step, error);
    return status == KARST_OK ? session_follow(session, step, error) : status;
}

bool session_copies_bot(const struct karst_session *to, const struct karst_session *from, int seat)
{
    if (!seats_have(to->agent_seats & from->agent_seats, seat))
        return false;
    const struct karst_bot *ours = to->agents[seat].bot, *theirs = from->agents[seat].bot;
    return !ours->close && ours->choose == theirs->choose &&
           ours->memory_size == theirs->memory_size && strcmp(ours->name, theirs->name) == 0;
}

void session_copy(struct karst_session *to, const struct karst_session *from)
{
    run_copy(to->run, from->run);
    to->has_stepped = true; /* the events that a new bot would need are gone */
    FOR_EACH_SEAT (seat, to->agent_seats)
        if (session_copies_bot(to, from, seat))
            memcpy(to->agents[seat].memory, from->agents[seat].memory,
                   to->agents[seat].bot->memory_size);
}

/* ---- Followers that need every turn ---------------------------------------------------------- */

/* `memory` is NULL if it cannot be copied. */
typedef void memory_visitor(void *context, void *memory, size_t size);

static void visit_memories(const struct karst_session *session, memory_visitor *visit,
                           void *context)
{
    FOR_EACH_SEAT (seat, session->agent_seats) {
        const struct agent *agent = &session->agents[seat];
        if (agent->bot->event)
            visit(context, agent->bot->close ? NULL : agent->memory, agent->bot->memory_size);
    }
    for (struct session_listener *each = session->listeners; each; each = each->next)
        if (each->history >= SESSION_ALL_TURNS)
            visit(context, each->memory, each->memory_size);
}

static void count_memory(void *context, void *memory, size_t size)
{
    struct session_needs *needs = context;
    needs->all_turns = true;
    needs->can_copy &= memory != NULL;
    needs->memory_size += size;
}

struct session_needs session_needs(const struct karst_session *session)
{
    struct session_needs needs = {.can_copy = true};
    visit_memories(session, count_memory, &needs);
    for (struct session_listener *each = session->listeners; each; each = each->next)
        if (each->history < SESSION_ALL_TURNS && each->history > needs.history)
            needs.history = each->history;
    return needs;
}

static void save_memory(void *context, void *memory, size_t size)
{
    uint8_t **to = context;
    assert(memory);
    memcpy(*to, memory, size);
    *to += size;
}

void session_save_memory(const struct karst_session *session, uint8_t *to)
{
    visit_memories(session, save_memory, &to);
}

static void load_memory(void *context, void *memory, size_t size)
{
    const uint8_t **from = context;
    assert(memory);
    memcpy(memory, *from, size);
    *from += size;
}

void session_load_memory(struct karst_session *session, const uint8_t *from)
{
    visit_memories(session, load_memory, &from);
}
