#include "cli/web/http_server.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/select.h>
#include <unistd.h>

#include "cli/base/interrupt.h"
#include "cli/board/rate_limit.h"
#include "cli/board/routes.h"
#include "cli/web/http.h"

enum {
    MAX_CONNECTIONS = 256,
    MAX_FROM_ONE_ADDRESS = 64,
    /* Past MAX_HELD bytes of uploads and replies, only an upload as small as most games may grow,
     * and no replay is made. Slow clients then cannot use up memory, nor keep games out. */
    MAX_HELD = 16 << 20,
    SMALL_UPLOAD = 64 << 10,
    BUSY_S = 5,
    SWEEP_MS = 200,
};

/* A connection and its present request. While it is queued, it belongs to the worker. */
struct caller {
    struct MHD_Connection *connection; /* NULL if this place is free */
    int64_t deadline_ms;
    struct question question;
    struct reply reply;
    size_t held; /* its share of the gate's */
    struct caller *next;
};

struct gate {
    struct hall *hall;
    struct gate_limits limits;
    struct pace pace;
    struct caller callers[MAX_CONNECTIONS];
    atomic_size_t held;
    int bell[2]; /* a pipe: resuming a connection does not by itself end the wait in select() */

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t stirred;
    struct caller *queue;
    bool closing;
};

static void hold(struct gate *gate, struct caller *caller, size_t bytes)
{
    gate->held += bytes - caller->held;
    caller->held = bytes;
}

static void reply_busy(struct reply *reply)
{
    reply_no(reply, MHD_HTTP_SERVICE_UNAVAILABLE, "the board is busy; try again in a moment");
    reply->retry_in_s = BUSY_S;
}

/* ---- The worker ------------------------------------------------------------------------------ */

static void enqueue(struct gate *gate, struct caller *caller)
{
    caller->deadline_ms = INT64_MAX; /* the wait is not its fault */
    caller->next = NULL;
    MHD_suspend_connection(caller->connection);
    pthread_mutex_lock(&gate->lock);
    struct caller **last = &gate->queue;
    while (*last)
        last = &(*last)->next;
    *last = caller;
    pthread_cond_signal(&gate->stirred);
    pthread_mutex_unlock(&gate->lock);
}

/* NULL once the gate is closing and the queue is empty. */
static struct caller *dequeue(struct gate *gate, bool *closing)
{
    pthread_mutex_lock(&gate->lock);
    while (!gate->queue && !gate->closing)
        pthread_cond_wait(&gate->stirred, &gate->lock);
    struct caller *caller = gate->queue;
    if (caller)
        gate->queue = caller->next;
    *closing = gate->closing;
    pthread_mutex_unlock(&gate->lock);
    return caller;
}

static void *work(void *context)
{
    struct gate *gate = context;
    bool closing;
    for (struct caller *caller; (caller = dequeue(gate, &closing));) {
        if (closing || (caller->question.body.size == 0 && gate->held > MAX_HELD))
            reply_busy(&caller->reply);
        else
            route_answer(gate->hall, &caller->question, &caller->reply);
        buffer_free(&caller->question.body);
        hold(gate, caller, caller->reply.bytes.size);
        MHD_resume_connection(caller->connection);
        while (write(gate->bell[1], "", 1) < 0 && errno == EINTR)
            continue;
    }
    return NULL;
}

/* ---- Requests -------------------------------------------------------------------------------- */

static void restart_clock(const struct gate *gate, struct caller *caller)
{
    caller->deadline_ms = clock_ms() + gate->limits.timeout_s * 1000;
}

static enum MHD_Result send_reply(struct gate *gate, struct caller *caller)
{
    struct reply *reply = &caller->reply;
    struct MHD_Response *response =
        reply->bytes.failed ? NULL
                            : http_response(reply->type, reply->bytes.data, reply->bytes.size);
    hold(gate, caller, reply->bytes.size);
    buffer_free(&reply->bytes);
    restart_clock(gate, caller);
    if (!response)
        return MHD_NO;
    char seconds[24];
    snprintf(seconds, sizeof seconds, "%" PRId64, reply->retry_in_s);
    if (reply->retry_in_s)
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, seconds);
    if (reply->allow)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, reply->allow);
    enum MHD_Result result = MHD_queue_response(caller->connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

static void reply_too_large(struct reply *reply)
{
    reply_no(reply, MHD_HTTP_CONTENT_TOO_LARGE,
             "it is more than 1 MiB; a longer recording may fit once zstd has packed it");
}

/* Earlier ones are the client's own words; only the last is the proxy's. */
static enum MHD_Result note_forwarded(void *last, enum MHD_ValueKind kind, const char *name,
                                      const char *value)
{
    (void)kind;
    if (strcasecmp(name, "X-Forwarded-For") == 0)
        *(const char **)last = value;
    return MHD_YES;
}

static void check_pace(struct gate *gate, struct caller *caller)
{
    const struct sockaddr *peer =
        MHD_get_connection_info(caller->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    const char *forwarded = NULL;
    if (gate->limits.proxied)
        MHD_get_connection_values(caller->connection, MHD_HEADER_KIND, note_forwarded, &forwarded);
    int64_t wait_s = pace_take(&gate->pace, peer, forwarded, clock_ms());
    if (wait_s == 0)
        return;
    reply_no(&caller->reply, MHD_HTTP_TOO_MANY_REQUESTS,
             "this address has asked too often; try again in %" PRId64 " s", wait_s);
    caller->reply.retry_in_s = wait_s;
}

/* A request that is turned down is still read to its end, or its sender might never hear why.
 * Only one that says it is too large is not. */
static enum MHD_Result take_head(struct gate *gate, struct caller *caller, const char *method,
                                 const char *path)
{
    struct MHD_Connection *connection = caller->connection;
    caller->question = (struct question){
        .method = method,
        .path = path,
        .game = http_query(connection, "game"),
        .preset = http_query(connection, "preset"),
        .at = (uint32_t)least(http_query_number(connection, "at", 0), RUN_MAX_TURNS),
        .replay_ms = gate->limits.replay_ms,
    };
    const char *length = http_header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (length && strtoull(length, NULL, 10) > ENTRY_MAX_UPLOAD) {
        reply_too_large(&caller->reply);
        return send_reply(gate, caller);
    }
    if (route_is_heavy(&caller->question))
        check_pace(gate, caller);
    return MHD_YES;
}

static void take_body(struct gate *gate, struct caller *caller, const char *bytes, size_t size)
{
    struct buffer *body = &caller->question.body;
    if (caller->reply.status || !route_posts_game(&caller->question))
        return;
    put_bytes(body, bytes, size);
    if (body->size > ENTRY_MAX_UPLOAD)
        reply_too_large(&caller->reply);
    else if (body->failed || (body->size > SMALL_UPLOAD && gate->held > MAX_HELD))
        reply_busy(&caller->reply);
    if (caller->reply.status)
        buffer_free(body);
    hold(gate, caller, body->size);
}

/* Called for the head, for each piece of the body, at the end, and again after a suspension. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *bytes, size_t *size, void **begun)
{
    (void)version;
    struct gate *gate = context;
    struct caller *caller = *begun;
    if (!caller) {
        *begun =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
        return *begun ? take_head(gate, *begun, method, path) : MHD_NO;
    }
    if (*size > 0) {
        take_body(gate, caller, bytes, *size);
        *size = 0;
        return MHD_YES;
    }
    if (!caller->reply.status && route_is_heavy(&caller->question)) {
        enqueue(gate, caller);
        return MHD_YES;
    }
    if (!caller->reply.status)
        route_answer(gate->hall, &caller->question, &caller->reply);
    return send_reply(gate, caller);
}

static void on_completion(void *context, struct MHD_Connection *connection, void **begun,
                          enum MHD_RequestTerminationCode why)
{
    (void)connection, (void)why;
    struct caller *caller = *begun;
    if (!caller)
        return;
    buffer_free(&caller->question.body);
    buffer_free(&caller->reply.bytes);
    caller->reply = (struct reply){0};
    hold(context, caller, 0);
    restart_clock(context, caller);
    *begun = NULL;
}

/* ---- Connections ----------------------------------------------------------------------------- */

static void on_connection(void *context, struct MHD_Connection *connection, void **place,
                          enum MHD_ConnectionNotificationCode what)
{
    struct gate *gate = context;
    if (what == MHD_CONNECTION_NOTIFY_CLOSED) {
        if (*place)
            ((struct caller *)*place)->connection = NULL;
        return;
    }
    for (size_t i = 0; i < MAX_CONNECTIONS && !*place; i++) {
        struct caller *caller = &gate->callers[i];
        if (caller->connection)
            continue;
        *caller = (struct caller){.connection = connection};
        restart_clock(gate, caller);
        *place = caller;
    }
}

/* libmicrohttpd's own timeout starts again at every byte, so a trickle could stay for ever. */
static void hang_up_on_the_late(struct gate *gate)
{
    int64_t now_ms = clock_ms();
    for (size_t i = 0; i < MAX_CONNECTIONS; i++) {
        struct caller *caller = &gate->callers[i];
        if (!caller->connection || now_ms < caller->deadline_ms)
            continue;
        shutdown(MHD_get_connection_info(caller->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
                     ->connect_fd,
                 SHUT_RDWR);
    }
}

static void await_work(const struct gate *gate, struct MHD_Daemon *daemon)
{
    fd_set reading, writing, failing;
    FD_ZERO(&reading);
    FD_ZERO(&writing);
    FD_ZERO(&failing);
    FD_SET(gate->bell[0], &reading);
    int highest = gate->bell[0];
    MHD_get_fdset(daemon, &reading, &writing, &failing, &highest);
    MHD_UNSIGNED_LONG_LONG wait_ms;
    if (MHD_get_timeout(daemon, &wait_ms) != MHD_YES || wait_ms > SWEEP_MS)
        wait_ms = SWEEP_MS;
    struct timeval wait = {.tv_usec = (suseconds_t)wait_ms * 1000};
    char rings[MAX_CONNECTIONS];
    if (select(highest + 1, &reading, &writing, &failing, &wait) > 0 &&
        FD_ISSET(gate->bell[0], &reading))
        while (read(gate->bell[0], rings, sizeof rings) < 0 && errno == EINTR)
            continue;
}

static void run(struct gate *gate, struct MHD_Daemon *daemon, pthread_t worker)
{
    while (!interrupted()) {
        await_work(gate, daemon);
        MHD_run(daemon);
        hang_up_on_the_late(gate);
    }
    /* The daemon may stop only when no connection is suspended, and the worker sees to that. */
    pthread_mutex_lock(&gate->lock);
    gate->closing = true;
    pthread_cond_signal(&gate->stirred);
    pthread_mutex_unlock(&gate->lock);
    pthread_join(worker, NULL);
}

enum karst_status gate_serve(struct hall *hall, int listener, struct gate_limits limits,
                             struct karst_error *error)
{
    struct gate *gate = calloc(1, sizeof *gate);
    if (!gate || pipe(gate->bell) != 0) {
        error_say(error, "cannot start the board: %s", strerror(errno));
        close(listener);
        free(gate);
        return KARST_SYSTEM;
    }
    gate->hall = hall;
    gate->limits = limits;
    pace_begin(&gate->pace, limits.per_minute);
    pthread_mutex_init(&gate->lock, NULL);
    pthread_cond_init(&gate->stirred, NULL);

    /* clang-format off */
    struct MHD_Daemon *daemon = MHD_start_daemon(MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        on_request, gate,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, limits.proxied ? 0U : (unsigned)MAX_FROM_ONE_ADDRESS,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, gate,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, gate,
        MHD_OPTION_END);
    /* clang-format on */
    pthread_t worker;
    bool started = daemon && pthread_create(&worker, NULL, work, gate) == 0;
    if (started)
        run(gate, daemon, worker);
    if (daemon)
        MHD_stop_daemon(daemon);
    else
        close(listener);
    close(gate->bell[0]);
    close(gate->bell[1]);
    pthread_cond_destroy(&gate->stirred);
    pthread_mutex_destroy(&gate->lock);
    free(gate);
    return started ? KARST_OK : fail(error, KARST_SYSTEM, "the web server would not start");
}
