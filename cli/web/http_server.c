#include "cli/web/http_server.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/number.h"

/* A refused request is read to its end, or its sender might never see the reply. One that states a
 * body longer than this is answered at once. */
enum { MAX_DISCARDED = 1 << 20 };

const char *http_request_header(const struct http_request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *http_request_query(const struct http_request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

int64_t http_request_number(const struct http_request *request, const char *name, int64_t otherwise)
{
    const char *typed = http_request_query(request, name);
    int64_t number;
    return typed && number_whole(typed, 0, INT64_MAX, &number, NULL) == KARST_OK ? number
                                                                                 : otherwise;
}

bool http_request_reads(const struct http_request *request)
{
    return strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
}

/* ---- Replies --------------------------------------------------------------------------------- */

void http_reply_bytes(struct http_request *request, unsigned status, const char *type,
                      const void *bytes, size_t size)
{
    buffer_free(&request->reply.bytes);
    request->reply = (struct http_reply){.status = status, .type = type};
    put_bytes(&request->reply.bytes, bytes, size);
}

struct buffer *http_reply_page(struct http_request *request)
{
    http_reply_bytes(request, MHD_HTTP_OK, "text/html; charset=utf-8", "", 0);
    return &request->reply.bytes;
}

void http_reply_json(struct http_request *request, unsigned status, json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    http_reply_bytes(request, status, "application/json", text ? text : "",
                     text ? strlen(text) : 0);
    request->reply.bytes.failed |= !text;
    free(text);
    json_decref(value);
}

static void count_held(struct http_server *server, struct http_request *request)
{
    size_t bytes = request->body.size + request->reply.bytes.size;
    server->held += bytes - request->held;
    request->held = bytes;
}

static void restart_timeout(const struct http_server *server, struct http_request *request)
{
    request->deadline_us = loop_now_us(server->loop) + server->timeout_s * 1000000;
}

/* If memory has run out, the connection is closed instead. */
static http_verdict send_reply(struct http_server *server, struct http_request *request)
{
    const struct http_reply *reply = &request->reply;
    char seconds[24];
    snprintf(seconds, sizeof seconds, "%" PRId64, reply->retry_in_s);
    /* A page carries the rest of its policy within it, so as to keep it once it is saved. */
    const char *const headers[][2] = {
        {"Content-Type", reply->type},
        {"Content-Security-Policy", "frame-ancestors 'none'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
        {"Retry-After", reply->retry_in_s ? seconds : NULL},
        {"Allow", reply->allow},
        {"Upgrade", reply->upgrade ? "websocket" : NULL},
        {"Sec-WebSocket-Accept", reply->upgrade ? reply->accept : NULL},
    };
    count_held(server, request);
    restart_timeout(server, request);
    struct MHD_Response *response =
        reply->upgrade ? MHD_create_response_for_upgrade(reply->upgrade, reply->upgraded)
                       : MHD_create_response_from_buffer(reply->bytes.size, reply->bytes.data,
                                                         MHD_RESPMEM_PERSISTENT);
    if (!response)
        return MHD_NO;
    bool ok = !reply->bytes.failed;
    for (size_t i = 0; i < COUNT(headers) && ok; i++)
        ok = !headers[i][1] || MHD_add_response_header(response, headers[i][0], headers[i][1]);
    ok = ok && MHD_queue_response(request->connection, reply->status, response);
    MHD_destroy_response(response);
    return ok ? MHD_YES : MHD_NO;
}

/* ---- Requests -------------------------------------------------------------------------------- */

void http_suspend(struct http_request *request)
{
    request->was_suspended = true;
    request->deadline_us = CLOCK_NEVER;
    MHD_suspend_connection(request->connection);
}

/* If the pipe is full, the loop is about to wake anyway. */
void http_resume(struct http_server *server, struct http_request *request)
{
    count_held(server, request);
    MHD_resume_connection(request->connection);
    while (write(server->wake_pipe[1], "", 1) < 0 && errno == EINTR)
        continue;
}

static http_verdict take_head(struct http_server *server, struct http_request *request)
{
    const char *length = http_request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    request->stated_size = length ? strtoull(length, NULL, 10) : 0;
    server->on_head(server->context, request);
    bool cuts_short = request->reply.status && request->stated_size > MAX_DISCARDED;
    return cuts_short ? send_reply(server, request) : MHD_YES;
}

static void take_body(struct http_server *server, struct http_request *request, const char *bytes,
                      size_t size)
{
    if (request->reply.status)
        return;
    put_bytes(&request->body, bytes, size);
    server->on_body(server->context, request);
    if (request->reply.status)
        buffer_free(&request->body);
    count_held(server, request);
}

/* libmicrohttpd calls this for the head, for each piece of the body, at the end, and again after a
 * suspension. */
static http_verdict on_access(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *bytes,
                              size_t *size, void **begun)
{
    (void)version;
    struct http_server *server = context;
    struct http_request *request =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!request)
        return MHD_NO;
    if (!*begun) {
        *begun = request;
        request->method = method;
        request->path = path;
        return take_head(server, request);
    }
    if (*size > 0) {
        take_body(server, request, bytes, *size);
        *size = 0;
        return MHD_YES;
    }
    restart_timeout(server, request);
    if (!request->reply.status)
        server->on_request(server->context, request);
    bool is_suspended = request->deadline_us == CLOCK_NEVER;
    return is_suspended ? MHD_YES : send_reply(server, request);
}

static void on_completion(void *server, struct MHD_Connection *connection, void **begun,
                          enum MHD_RequestTerminationCode why)
{
    (void)why;
    struct http_request *request = *begun;
    if (!request)
        return;
    buffer_free(&request->body);
    buffer_free(&request->reply.bytes);
    count_held(server, request);
    *request = (struct http_request){.connection = connection};
    restart_timeout(server, request);
    *begun = NULL;
}

/* ---- Connections ----------------------------------------------------------------------------- */

static void on_connection(void *context, struct MHD_Connection *connection, void **slot,
                          enum MHD_ConnectionNotificationCode what)
{
    struct http_server *server = context;
    if (what == MHD_CONNECTION_NOTIFY_CLOSED) {
        if (*slot)
            *(struct http_request *)*slot = (struct http_request){0};
        return;
    }
    for (size_t i = 0; i < HTTP_MAX_CONNECTIONS && !*slot; i++) {
        if (server->requests[i].connection)
            continue;
        *slot = &server->requests[i];
        server->requests[i].connection = connection;
        restart_timeout(server, *slot);
    }
}

/* libmicrohttpd's own timeout starts again at every byte, so a trickle could stay for ever. */
static void enforce_deadlines(struct http_server *server, struct loop *loop)
{
    int64_t now_us = loop_now_us(loop);
    for (size_t i = 0; i < HTTP_MAX_CONNECTIONS; i++) {
        struct http_request *request = &server->requests[i];
        if (!request->connection)
            continue;
        if (request->deadline_us <= now_us) {
            shutdown(MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
                         ->connect_fd,
                     SHUT_RDWR);
            restart_timeout(server, request);
        }
        loop_wake_at(loop, request->deadline_us);
    }
}

static void prepare(void *context, struct loop *loop)
{
    struct http_server *server = context;
    enforce_deadlines(server, loop);
    struct loop_fd_sets sets = {.last = -1};
    MHD_get_fdset(server->daemon, &sets.reads, &sets.writes, &sets.faults, &sets.last);
    loop_watch_sets(loop, &sets);
    loop_watch(loop, server->wake_pipe[0], POLLIN);
    MHD_UNSIGNED_LONG_LONG wait_ms;
    if (MHD_get_timeout(server->daemon, &wait_ms) == MHD_YES)
        loop_wake_at(loop, loop_now_us(loop) + (int64_t)wait_ms * 1000);
}

static void serve(void *context, struct loop *loop)
{
    struct http_server *server = context;
    char wakes[HTTP_MAX_CONNECTIONS];
    while (loop_ready(loop, server->wake_pipe[0]) &&
           read(server->wake_pipe[0], wakes, sizeof wakes) > 0)
        continue;
    MHD_run(server->daemon);
}

enum karst_status http_server_open(struct http_server *server, int listener, struct loop *loop,
                                   struct karst_error *error)
{
    if (pipe(server->wake_pipe) != 0) {
        error_say(error, "cannot start the web server: %s", strerror(errno));
        close(listener);
        return KARST_SYSTEM;
    }
    for (size_t end = 0; end < COUNT(server->wake_pipe); end++) {
        fcntl(server->wake_pipe[end], F_SETFD, FD_CLOEXEC);
        fcntl(server->wake_pipe[end], F_SETFL, O_NONBLOCK);
    }
    server->loop = loop;
    server->source = (struct loop_source){.prepare = prepare, .serve = serve, .context = server};
    /* clang-format off */
    server->daemon = MHD_start_daemon(MHD_ALLOW_SUSPEND_RESUME | MHD_ALLOW_UPGRADE, 0, NULL, NULL,
        on_access, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, server->max_connections,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, server->max_from_one_address,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, server,
        MHD_OPTION_END);
    /* clang-format on */
    if (!server->daemon) {
        close(listener);
        return fail(error, KARST_SYSTEM, "the web server would not start");
    }
    loop_add(loop, &server->source);
    return KARST_OK;
}

bool http_server_is_busy(const struct http_server *server)
{
    for (size_t i = 0; i < HTTP_MAX_CONNECTIONS; i++)
        if (server->requests[i].method)
            return true;
    return false;
}

void http_server_close(struct http_server *server)
{
    if (!server->loop)
        return;
    loop_remove(server->loop, &server->source);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    close(server->wake_pipe[0]);
    close(server->wake_pipe[1]);
}
