#include "cli/play/bot_thread.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "core/text.h"

/* A quick bot is waited for, so that keys typed ahead are not read while nobody is asked. */
enum { QUICK_MS = 20 };

static bool is_built_in(const struct karst_session *session, int seat)
{
    const struct karst_bot *bot = session->agents[seat].bot;
    const struct karst_bot *own = karst_bot_named(session->run->game, bot->name);
    return own && own->choose == bot->choose;
}

static void *think(void *context)
{
    struct bot_thread *thread = context;
    thread->status = agent_choose(&thread->session->agents[thread->seat], &thread->copy,
                                  &thread->input, &thread->error);
    while (write(thread->done[1], "", 1) < 0 && errno == EINTR)
        continue;
    return NULL;
}

/* Gives the bot back to the session. */
static void join(struct bot_thread *thread)
{
    char byte;
    pthread_join(thread->thread, NULL);
    while (read(thread->done[0], &byte, 1) < 0 && errno == EINTR)
        continue;
    loop_remove(thread->loop, &thread->source);
    thread->session->agent_seats |= seat_bit(thread->seat);
    if (thread->owes_end)
        agent_end(&thread->session->agents[thread->seat], thread->session->run);
    thread->is_running = thread->owes_end = false;
}

static void on_step(void *context, const struct run *run, const struct step *step)
{
    (void)step;
    struct bot_thread *thread = context;
    if (!thread->is_running)
        return;
    join(thread);
    agent_follow(&thread->session->agents[thread->seat], run);
    if (run_over(run))
        agent_end(&thread->session->agents[thread->seat], run);
}

/* The byte is watched for only until it has come, in case the answer is no longer wanted. */
static void prepare(void *context, struct loop *loop)
{
    loop_watch(loop, ((struct bot_thread *)context)->done[0], POLLIN);
}

static void serve(void *context, struct loop *loop)
{
    struct bot_thread *thread = context;
    if (loop_ready(loop, thread->done[0]))
        loop_remove(loop, &thread->source);
}

static enum karst_status open_thread(struct bot_thread *thread, struct loop *loop,
                                     struct karst_session *session, struct karst_error *error)
{
    if (run_open(&thread->copy, &session->run->setup, RUN_QUIET, error) != KARST_OK)
        return KARST_SYSTEM;
    if (pipe(thread->done) != 0) {
        run_close(&thread->copy);
        return fail(error, KARST_SYSTEM, "cannot make a pipe for a bot: %s", strerror(errno));
    }
    fcntl(thread->done[0], F_SETFD, FD_CLOEXEC);
    fcntl(thread->done[1], F_SETFD, FD_CLOEXEC);
    thread->session = session;
    thread->loop = loop;
    thread->source = (struct loop_source){.prepare = prepare, .serve = serve, .context = thread};
    thread->listener = (struct session_listener){.on_step = on_step, .context = thread};
    session_listen(session, &thread->listener);
    return KARST_OK;
}

/* The session leaves the bot alone from here until join(). */
static enum karst_status start(struct bot_thread *thread, int seat, struct karst_error *error)
{
    run_copy(&thread->copy, thread->session->run);
    thread->seat = seat;
    int fault = pthread_create(&thread->thread, NULL, think, thread);
    if (fault)
        return fail(error, KARST_SYSTEM, "cannot start a thread for a bot: %s", strerror(fault));
    thread->is_running = true;
    thread->session->agent_seats &= ~seat_bit(seat);
    loop_add(thread->loop, &thread->source);
    return KARST_OK;
}

enum karst_status bot_thread_ask(struct bot_thread *thread, struct loop *loop,
                                 struct karst_session *session, int seat, struct karst_input *input,
                                 struct karst_error *error)
{
    bool is_new = !thread->is_running;
    if (is_new && (!seats_have(session->agent_seats, seat) || is_built_in(session, seat)))
        return karst_bot_input(session, seat, input, error);
    if (is_new && ((!thread->session && open_thread(thread, loop, session, error)) ||
                   start(thread, seat, error)))
        return KARST_SYSTEM;
    if (poll(&(struct pollfd){thread->done[0], POLLIN, 0}, 1, is_new ? QUICK_MS : 0) <= 0)
        return KARST_UNFINISHED;
    join(thread);
    *input = thread->input;
    if (thread->status == KARST_OK)
        return KARST_OK;
    return fail(error, thread->status == KARST_UNFINISHED ? KARST_REFUSED : thread->status, "%s",
                thread->error.message);
}

void bot_thread_cut_short(struct bot_thread *thread, struct karst_session *session, int seat)
{
    if (thread->is_running && thread->seat == seat)
        thread->owes_end = true;
    else
        agent_end(&session->agents[seat], session->run);
}

void bot_thread_close(struct bot_thread *thread)
{
    if (!thread->session)
        return;
    if (thread->is_running)
        join(thread);
    close(thread->done[0]);
    close(thread->done[1]);
    run_close(&thread->copy);
    *thread = (struct bot_thread){0};
}
