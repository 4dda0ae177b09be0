#include "cli/web/websocket.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <nettle/sha1.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_MESSAGE = 32768,
    MAX_INBOX = 256,      /* it stops reading at a quarter of this, and drops what is beyond */
    SEND_ROOM = 32 << 10, /* small, so that a slow page is sent fewer frames rather than old ones */
    REPLACED = 4000,      /* the close code when the same page has been opened again */
};

#define SILENCE_LIMIT_US INT64_C(90000000) /* a hidden page's timers may run only once a minute */

bool websocket_is_open(const struct websocket *socket)
{
    return socket->events;
}

/* ---- wslay's callbacks ----------------------------------------------------------------------- */

static ssize_t after_call(wslay_event_context_ptr events, ssize_t size)
{
    if (size > 0)
        return size;
    bool would_block = size < 0 && (errno == EAGAIN || errno == EINTR);
    wslay_event_set_error(events, would_block ? WSLAY_ERR_WOULDBLOCK : WSLAY_ERR_CALLBACK_FAILURE);
    return -1;
}

static bool wants_more(const struct websocket *socket)
{
    return json_array_size(socket->inbox) < MAX_INBOX / 4;
}

/* wslay reads until this fails, so a page that floods would otherwise keep the loop here. */
static ssize_t receive_bytes(wslay_event_context_ptr events, uint8_t *bytes, size_t size, int flags,
                             void *context)
{
    (void)flags;
    struct websocket *socket = context;
    errno = EAGAIN;
    return after_call(events,
                      socket->reads_left-- > 0 ? recv(socket->fd, bytes, size, MSG_DONTWAIT) : -1);
}

static ssize_t send_bytes(wslay_event_context_ptr events, const uint8_t *bytes, size_t size,
                          int flags, void *context)
{
    (void)flags;
    const struct websocket *socket = context;
    return after_call(events, send(socket->fd, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL));
}

static void on_message(wslay_event_context_ptr events,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    (void)events;
    struct websocket *socket = context;
    if (message->opcode != WSLAY_TEXT_FRAME || json_array_size(socket->inbox) == MAX_INBOX)
        return;
    json_t *value = json_loadb((const char *)message->msg, message->msg_length, 0, NULL);
    if (json_is_object(value))
        json_array_append(socket->inbox, value);
    json_decref(value);
}

/* ---- Opening and closing --------------------------------------------------------------------- */

void websocket_close(struct websocket *socket, uint16_t code)
{
    if (!socket->events)
        return;
    if (code)
        wslay_event_queue_close(socket->events, code, NULL, 0);
    wslay_event_send(socket->events);
    wslay_event_context_free(socket->events);
    MHD_upgrade_action(socket->handle, MHD_UPGRADE_ACTION_CLOSE);
    json_decref(socket->inbox);
    *socket = (struct websocket){0};
}

/* A client must wait for the handshake's reply before it sends, so nothing can have come early. */
static void on_upgrade(void *context, struct MHD_Connection *connection, void *request,
                       const char *early, size_t early_size, MHD_socket fd,
                       struct MHD_UpgradeResponseHandle *handle)
{
    static const struct wslay_event_callbacks callbacks = {receive_bytes, send_bytes,
                                                           .on_msg_recv_callback = on_message};
    (void)connection, (void)early;
    struct websocket *socket = context;
    ((struct http_request *)request)->deadline_us = CLOCK_NEVER;
    websocket_close(socket, REPLACED);
    if (early_size > 0 ||
        wslay_event_context_server_init(&socket->events, &callbacks, socket) != 0) {
        MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
        return;
    }
    wslay_event_config_set_max_recv_msg_length(socket->events, MAX_MESSAGE);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SEND_ROOM}, sizeof(int));
    socket->handle = handle;
    socket->fd = fd;
    socket->inbox = json_array();
    socket->is_new = true;
}

bool websocket_is_asked_for(const struct http_request *request)
{
    const char *upgrade = http_request_header(request, "Upgrade");
    const char *version = http_request_header(request, "Sec-WebSocket-Version");
    return upgrade && strcasecmp(upgrade, "websocket") == 0 && version &&
           strcmp(version, "13") == 0 && http_request_header(request, "Sec-WebSocket-Key") &&
           strcmp(request->method, "GET") == 0;
}

/* RFC 6455, section 4.2.2. The hash only shows that the server knows the protocol. */
void websocket_accept(struct websocket *socket, struct http_request *request)
{
    static const char guid[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    const char *key = http_request_header(request, "Sec-WebSocket-Key");
    struct sha1_ctx hashing;
    uint8_t hash[SHA1_DIGEST_SIZE];
    sha1_init(&hashing);
    sha1_update(&hashing, strlen(key), (const uint8_t *)key);
    sha1_update(&hashing, strlen(guid), (const uint8_t *)guid);
    sha1_digest(&hashing, sizeof hash, hash);
    struct http_reply *reply = &request->reply;
    *reply = (struct http_reply){MHD_HTTP_SWITCHING_PROTOCOLS, .upgrade = on_upgrade,
                                 .upgraded = socket};
    sodium_bin2base64(reply->accept, sizeof reply->accept, hash, sizeof hash,
                      sodium_base64_VARIANT_ORIGINAL);
}

/* ---- On the loop ----------------------------------------------------------------------------- */

void websocket_prepare(struct websocket *socket, struct loop *loop)
{
    if (!socket->events)
        return;
    loop_watch(loop, socket->fd,
               (short)((wants_more(socket) ? POLLIN : 0) |
                       (wslay_event_want_write(socket->events) ? POLLOUT : 0)));
    if (json_array_size(socket->inbox) > 0)
        loop_wake_at(loop, 0);
}

void websocket_serve(struct websocket *socket, struct loop *loop)
{
    if (!socket->events)
        return;
    bool is_readable = loop_ready(loop, socket->fd) & ~POLLOUT;
    if (is_readable || socket->heard_us == 0)
        socket->heard_us = loop_now_us(loop);
    socket->reads_left = 1;
    if ((is_readable && wslay_event_recv(socket->events) != 0) ||
        wslay_event_send(socket->events) != 0 || !wslay_event_want_read(socket->events) ||
        wslay_event_get_queued_msg_count(socket->events) > MAX_INBOX ||
        loop_now_us(loop) - socket->heard_us > SILENCE_LIMIT_US)
        websocket_close(socket, 0);
}

json_t *websocket_take(struct websocket *socket)
{
    json_t *value = json_incref(json_array_get(socket->inbox, 0));
    json_array_remove(socket->inbox, 0);
    return value;
}

bool websocket_is_idle(const struct websocket *socket)
{
    return socket->events && !wslay_event_want_write(socket->events);
}

void websocket_send(struct websocket *socket, const json_t *value)
{
    char *text = socket->events ? json_dumps(value, JSON_COMPACT) : NULL;
    if (!text)
        return;
    struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)text, strlen(text)};
    if (wslay_event_queue_msg(socket->events, &message) != 0 ||
        wslay_event_send(socket->events) != 0)
        websocket_close(socket, 0);
    free(text);
}
