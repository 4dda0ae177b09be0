/* Asks a bot for its input without blocking the event loop.
 *
 * karst's own bots answer at once. Any other may think for seconds, so it is asked on a thread,
 * with a copy of the game. A step that comes meanwhile, as when a party drops a member, waits for
 * the thread and voids its answer, since the bot must see that step before it is asked again. */
#ifndef CLI_PLAY_BOT_THREAD_H
#define CLI_PLAY_BOT_THREAD_H

#include <pthread.h>

#include "cli/loop/loop.h"
#include "core/session.h"

/* It starts zeroed, serves one session, and must not be moved. All of it is private. */
struct bot_thread {
    struct karst_session *session;
    struct session_listener listener;
    struct loop *loop;
    struct loop_source source;
    int done[2]; /* a pipe, to which the thread writes a byte at its end */

    bool is_running, owes_end;
    pthread_t thread;
    int seat;
    struct run copy;
    struct karst_input input;
    enum karst_status status;
    struct karst_error error;
};

/* As karst_bot_input(), but KARST_UNFINISHED while the bot thinks: turn the loop, which wakes when
 * there is an answer, and ask again for the same seat. */
enum karst_status bot_thread_ask(struct bot_thread *thread, struct loop *loop,
                                 struct karst_session *session, int seat, struct karst_input *input,
                                 struct karst_error *error);
/* Tells a bot that its game stops before it is over: at once, or when it has done thinking. */
void bot_thread_cut_short(struct bot_thread *thread, struct karst_session *session, int seat);
/* Waits for a bot that is still thinking. Call it just before the session is closed. */
void bot_thread_close(struct bot_thread *thread);

#endif
