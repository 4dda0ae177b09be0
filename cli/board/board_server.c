#include "cli/board/board_server.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "cli/base/interrupt.h"
#include "cli/board/rate_limit.h"
#include "cli/board/routes.h"

enum {
    MAX_FROM_ONE_ADDRESS = 64,
    /* Past MAX_HELD bytes of uploads and replies, only an upload as small as most games may grow,
     * and no replay is made. Slow clients then cannot use up memory, nor keep games out. */
    MAX_HELD = 16 << 20,
    SMALL_UPLOAD = 64 << 10,
    BUSY_S = 5,
};

struct board_server {
    struct http_server http;
    struct score_store *store;
    struct board_limits limits;
    struct rate_limit rate_limit;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t changed;
    struct http_request *queue;
    bool closing;
};

static void refuse_busy(struct http_request *request)
{
    route_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "the board is busy; try again in a moment");
    request->reply.retry_in_s = BUSY_S;
}

static void refuse_too_large(struct http_request *request)
{
    route_refuse(request, MHD_HTTP_CONTENT_TOO_LARGE,
                 "it is more than 1 MiB; a longer recording may fit once zstd has packed it");
}

/* NULL once the server is closing and the queue is empty. */
static struct http_request *dequeue(struct board_server *server, bool *closing)
{
    pthread_mutex_lock(&server->lock);
    while (!server->queue && !server->closing)
        pthread_cond_wait(&server->changed, &server->lock);
    struct http_request *request = server->queue;
    if (request)
        server->queue = request->next;
    *closing = server->closing;
    pthread_mutex_unlock(&server->lock);
    return request;
}

static void *work(void *context)
{
    struct board_server *server = context;
    bool closing;
    for (struct http_request *request; (request = dequeue(server, &closing));) {
        if (closing || (http_request_reads(request) && server->http.held > MAX_HELD))
            refuse_busy(request);
        else
            route_answer(server->store, request, server->limits.replay_ms);
        buffer_free(&request->body);
        http_resume(&server->http, request);
    }
    return NULL;
}

/* Only the last such header is the proxy's: the client may have sent the others. */
static http_verdict note_forwarded(void *last, enum MHD_ValueKind kind, const char *name,
                                   const char *value)
{
    (void)kind;
    if (strcasecmp(name, "X-Forwarded-For") == 0)
        *(const char **)last = value;
    return MHD_YES;
}

static void check_rate(struct board_server *server, struct http_request *request)
{
    const struct sockaddr *peer =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    const char *forwarded = NULL;
    if (server->limits.proxied)
        MHD_get_connection_values(request->connection, MHD_HEADER_KIND, note_forwarded, &forwarded);
    int64_t wait_s =
        rate_limit_take(&server->rate_limit, peer, forwarded, loop_now_us(server->http.loop));
    if (wait_s == 0)
        return;
    route_refuse(request, MHD_HTTP_TOO_MANY_REQUESTS,
                 "this address has asked too often; try again in %" PRId64 " s", wait_s);
    request->reply.retry_in_s = wait_s;
}

static void on_head(void *server, struct http_request *request)
{
    if (request->stated_size > ENTRY_MAX_UPLOAD)
        refuse_too_large(request);
    else if (route_is_heavy(request))
        check_rate(server, request);
}

static void on_body(void *context, struct http_request *request)
{
    const struct board_server *server = context;
    const struct buffer *body = &request->body;
    if (body->size > ENTRY_MAX_UPLOAD)
        refuse_too_large(request);
    else if (body->failed || (body->size > SMALL_UPLOAD && server->http.held > MAX_HELD))
        refuse_busy(request);
}

static void on_request(void *context, struct http_request *request)
{
    struct board_server *server = context;
    if (!route_is_heavy(request)) {
        route_answer(server->store, request, 0);
        return;
    }
    http_suspend(request);
    pthread_mutex_lock(&server->lock);
    struct http_request **last = &server->queue;
    while (*last)
        last = &(*last)->next;
    *last = request;
    pthread_cond_signal(&server->changed);
    pthread_mutex_unlock(&server->lock);
}

/* The worker resumes every suspended request before it ends, as http_server_close() needs. */
static enum karst_status run(struct board_server *server, struct loop *loop,
                             struct karst_error *error)
{
    pthread_t worker;
    if (pthread_create(&worker, NULL, work, server) != 0)
        return fail(error, KARST_SYSTEM, "cannot start the board's worker thread");
    while (!interrupted())
        loop_once(loop);
    pthread_mutex_lock(&server->lock);
    server->closing = true;
    pthread_cond_signal(&server->changed);
    pthread_mutex_unlock(&server->lock);
    pthread_join(worker, NULL);
    return KARST_OK;
}

enum karst_status board_serve(struct score_store *store, int listener, struct board_limits limits,
                              struct karst_error *error)
{
    struct board_server *server = calloc(1, sizeof *server);
    if (!server) {
        close(listener);
        return fail_memory(error);
    }
    server->http =
        (struct http_server){.on_head = on_head,
                             .on_body = on_body,
                             .on_request = on_request,
                             .context = server,
                             .max_connections = HTTP_MAX_CONNECTIONS,
                             .max_from_one_address = limits.proxied ? 0 : MAX_FROM_ONE_ADDRESS,
                             .timeout_s = limits.timeout_s};
    server->store = store;
    server->limits = limits;
    rate_limit_init(&server->rate_limit, limits.per_minute);
    pthread_mutex_init(&server->lock, NULL);
    pthread_cond_init(&server->changed, NULL);

    struct loop loop = LOOP(&system_clock);
    enum karst_status status = http_server_open(&server->http, listener, &loop, error);
    if (status == KARST_OK)
        status = run(server, &loop, error);
    http_server_close(&server->http);
    pthread_cond_destroy(&server->changed);
    pthread_mutex_destroy(&server->lock);
    free(server);
    return status;
}
