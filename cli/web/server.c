#include "cli/web/server.h"

#include <arpa/inet.h>
#include <assert.h>
#include <qrencode.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/select.h>
#include <unistd.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"

enum {
    MAX_BODY = 32768, /* room for the longest line, with every byte escaped */
    HOLD_MS = 10000,
    IDLE_SECONDS = 30,
    FLUSH_MS = 500,
};

struct exchange {
    struct buffer body;
    bool was_held;
};

/* ---- Guards ---------------------------------------------------------------------------------- */

static bool has_token(const struct server *server, const char *url)
{
    size_t length = strlen(server->token);
    return strlen(url) > length + 1 && sodium_memcmp(url + 1, server->token, length) == 0 &&
           url[length + 1] == '/';
}

/* A stranger can point a name of their own at this machine, but not a number. */
static bool is_own_host(const char *host)
{
    char name[INET6_ADDRSTRLEN + 1];
    bool bracketed = host[0] == '[';
    struct karst_text text = TEXT(name);
    karst_say(&text, "%.*s", (int)strcspn(host + bracketed, bracketed ? "]" : ":"),
              host + bracketed);
    struct in6_addr number;
    return strcasecmp(name, "localhost") == 0 ||
           inet_pton(bracketed ? AF_INET6 : AF_INET, name, &number) == 1;
}

/* Following a link to the page is allowed from anywhere, since that tells the linker nothing. */
static bool is_own_origin(struct MHD_Connection *connection)
{
    const char *host = http_header(connection, "Host"), *origin = http_header(connection, "Origin");
    const char *site = http_header(connection, "Sec-Fetch-Site");
    const char *use = http_header(connection, "Sec-Fetch-Dest");
    if (!host || !is_own_host(host))
        return false;
    if (origin)
        return strncmp(origin, "http://", strlen("http://")) == 0 &&
               strcmp(origin + strlen("http://"), host) == 0;
    return !site || strcmp(site, "same-origin") == 0 || (use && strcmp(use, "document") == 0);
}

/* The headers have come, and nothing else has yet. */
static enum MHD_Result admit(struct server *server, struct MHD_Connection *connection,
                             const char *url, const char *method, struct exchange **exchange)
{
    if (!has_token(server, url) || !is_own_origin(connection))
        return http_send_text(connection, MHD_HTTP_FORBIDDEN,
                              "This game is private. Open the whole address that karst printed.");
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0 && strcmp(method, "POST") != 0)
        return http_send_text(connection, MHD_HTTP_NOT_IMPLEMENTED, "Use GET or POST.");
    *exchange = calloc(1, sizeof **exchange);
    server->busy += *exchange != NULL;
    return *exchange ? MHD_YES : MHD_NO;
}

/* ---- Requests -------------------------------------------------------------------------------- */

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **slot)
{
    (void)version;
    struct server *server = context;
    struct exchange *exchange = *slot;
    if (!exchange) {
        enum MHD_Result result = admit(server, connection, url, method, &exchange);
        *slot = exchange;
        return result;
    }
    struct buffer *body = &exchange->body;
    if (*upload_size > 0) {
        body->failed |= body->size + *upload_size > MAX_BODY;
        if (!body->failed)
            put_bytes(body, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    if (body->failed)
        return http_send_text(connection, MHD_HTTP_CONTENT_TOO_LARGE,
                              "A request has at most %d bytes.", MAX_BODY);

    bool posts = strcmp(method, "POST") == 0;
    struct visit visit = {connection, url + strlen(server->token) + 2, NULL, exchange->was_held};
    if (posts && body->size > 0)
        visit.body = json_loadb((const char *)body->data, body->size, 0, NULL);
    exchange->was_held = true; /* nothing else can bring it here again */
    enum MHD_Result result =
        posts && !json_is_object(visit.body)
            ? http_send_text(connection, MHD_HTTP_BAD_REQUEST, "Post one JSON object.")
            : server->answer(server->context, &visit);
    json_decref(visit.body);
    return result;
}

static void on_completion(void *context, struct MHD_Connection *connection, void **slot,
                          enum MHD_RequestTerminationCode why)
{
    (void)connection, (void)why;
    struct exchange *exchange = *slot;
    if (!exchange)
        return;
    ((struct server *)context)->busy--;
    buffer_free(&exchange->body);
    free(exchange);
    *slot = NULL;
}

/* A held connection is not watched, so one whose page has gone lasts until it is released. */
enum MHD_Result server_hold(struct server *server, const struct visit *visit)
{
    assert(server->held_count < SERVER_MAX_CONNECTIONS);
    if (server->held_count == 0)
        server->release_ms = loop_now_us(server->loop) / 1000 + HOLD_MS;
    server->held[server->held_count++] = visit->connection;
    MHD_suspend_connection(visit->connection);
    return MHD_YES;
}

void server_release(struct server *server)
{
    server->released |= server->held_count > 0;
    while (server->held_count > 0)
        MHD_resume_connection(server->held[--server->held_count]);
}

/* ---- Waiting --------------------------------------------------------------------------------- */

static int list_sockets(const struct server *server, struct pollfd *list, int room)
{
    fd_set reads, writes, faults;
    FD_ZERO(&reads);
    FD_ZERO(&writes);
    FD_ZERO(&faults);
    MHD_socket last = -1;
    MHD_get_fdset(server->daemon, &reads, &writes, &faults, &last);
    int count = 0;
    for (int fd = 0; fd <= last && count < room; fd++) {
        short events = (FD_ISSET(fd, &reads) ? POLLIN : 0) | (FD_ISSET(fd, &writes) ? POLLOUT : 0);
        if (events)
            list[count++] = (struct pollfd){fd, events, 0};
    }
    return count;
}

static void prepare(void *context, struct loop *loop)
{
    struct server *server = context;
    struct pollfd sockets[SERVER_MAX_CONNECTIONS + 2];
    for (int i = list_sockets(server, sockets, COUNT(sockets)); i-- > 0;)
        loop_watch(loop, sockets[i].fd, sockets[i].events);
    MHD_UNSIGNED_LONG_LONG limit_ms;
    if (MHD_get_timeout(server->daemon, &limit_ms) == MHD_YES)
        loop_wake_at(loop, loop_now_us(loop) + 1000 * (int64_t)limit_ms);
    if (server->held_count > 0 || server->released)
        loop_wake_at(loop, server->released ? 0 : 1000 * server->release_ms);
}

static void serve(void *context, struct loop *loop)
{
    struct server *server = context;
    if (loop_now_us(loop) >= 1000 * server->release_ms)
        server_release(server);
    server->released = false;
    MHD_run(server->daemon);
}

/* ---- Opening and closing --------------------------------------------------------------------- */

static bool is_light(const QRcode *code, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < code->width && y < code->width;
    return !inside || !(code->data[y * code->width + x] & 1);
}

/* Two modules a character, with the light ones inked, as suits a dark terminal. Where there is
 * colour it is white on black, whatever the terminal's own. */
static void print_qr_code(FILE *out, const char *url)
{
    enum { MARGIN = 4 };
    static const char *const blocks[] = {" ", "\u2580", "\u2584", "\u2588"};
    QRcode *code = QRcode_encodeString8bit(url, 0, QR_ECLEVEL_L);
    if (!code)
        return;
    const char *plain = style(out, STYLE_PLAIN);
    for (int y = -MARGIN; y < code->width + MARGIN; y += 2) {
        fputs(*plain ? "\033[97;40m" : "", out);
        for (int x = -MARGIN; x < code->width + MARGIN; x++)
            fputs(blocks[is_light(code, x, y) + 2 * is_light(code, x, y + 1)], out);
        fprintf(out, "%s\n", plain);
    }
    QRcode_free(code);
}

static void announce(const struct server *server, const struct listener *listener, const char *skin)
{
    char url[sizeof listener->url + sizeof server->token + sizeof "//?skin=1973"];
    struct karst_text text = TEXT(url);
    karst_say(&text, "%s/%s/", listener->url, server->token);
    if (skin && strcmp(skin, "1973") == 0)
        karst_say(&text, "?skin=1973");
    if (!listener->is_local)
        print_qr_code(stderr, url);
    notify(listener->is_local ? "Open this in a browser, and press Ctrl-C here to stop:"
                              : "Scan the code or open this address, which lets in anybody on your "
                                "network who has it. Ctrl-C stops.");
    printf("%s\n", url);
    fflush(stdout);
}

enum karst_status server_open(struct server *server, const char *address, const char *skin,
                              struct karst_error *error)
{
    struct listener listener;
    enum karst_status status = http_listen(&listener, address, 0, error);
    if (status != KARST_OK)
        return status;
    uint8_t secret[SERVER_TOKEN_BYTES];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(server->token, sizeof server->token, secret, sizeof secret);

    /* clang-format off */
    server->daemon = MHD_start_daemon(MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, listener.fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)SERVER_MAX_CONNECTIONS,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)SERVER_MAX_CONNECTIONS / 2,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, server,
        MHD_OPTION_END);
    /* clang-format on */
    if (!server->daemon) {
        close(listener.fd);
        return fail(error, KARST_SYSTEM, "the web server would not start");
    }
    interrupt_catch();
    server->source = (struct loop_source){.prepare = prepare, .serve = serve, .context = server};
    loop_add(server->loop, &server->source);
    announce(server, &listener, skin);
    return KARST_OK;
}

void server_close(struct server *server)
{
    if (!server->daemon)
        return;
    server_release(server);
    int64_t until_us = loop_now_us(server->loop) + (int64_t)FLUSH_MS * 1000;
    while (server->busy > 0 && loop_now_us(server->loop) < until_us)
        loop_once_until(server->loop, until_us);
    loop_remove(server->loop, &server->source);
    server_release(server);
    MHD_stop_daemon(server->daemon);
    server->daemon = NULL;
}
