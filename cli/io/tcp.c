#include "cli/io/tcp.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/io/sockets.h"

#define IDLE_US (5 * SECOND_US)
#define GREETING_US (10 * SECOND_US)
#define SILENCE_US (30 * SECOND_US)
#define FIRST_PAUSE_US (100 * MILLISECOND_US)
#define LONGEST_PAUSE_US (2 * SECOND_US)

static const char greeting[] = "karst link 1\n";
enum { GREETING_BYTES = sizeof greeting - 1 };

static enum karst_status resolve(const char *typed, bool listening, struct addrinfo **list,
                                 struct karst_error *error)
{
    return socket_resolve(typed, (struct address_defaults){listening, "", ADDRESS_NO_PORT}, list,
                          error);
}

/* Returns 0 or an errno. */
static int listen_at(struct tcp *tcp, const struct addrinfo *address)
{
    int fd = socket_listen(address, TCP_MAX_PEERS);
    if (fd < 0)
        return errno;
    tcp->sockets[tcp->socket_count++] = fd;
    return 0;
}

enum karst_status tcp_listen(struct tcp *tcp, const char *address, struct karst_error *error)
{
    struct addrinfo *list;
    enum karst_status status = resolve(address, true, &list, error);
    if (status != KARST_OK)
        return status;
    int cause = 0;
    for (const struct addrinfo *at = list; at; at = at->ai_next)
        if (tcp->socket_count < TCP_MAX_SOCKETS && cause != EADDRINUSE)
            cause = listen_at(tcp, at);
    freeaddrinfo(list);
    if (cause == EADDRINUSE)
        return fail(error, KARST_SYSTEM,
                    "another program is listening on %s; choose another port, or use --connect if "
                    "it is your party",
                    address);
    if (tcp->socket_count == 0)
        return fail(error, KARST_SYSTEM, "cannot listen on %s: %s", address, strerror(cause));
    char name[ADDRESS_TEXT];
    address_name(tcp->sockets[0], false, name);
    link_emit(&tcp->listener, LINK_NOTICE, LINK_TCP, "Listening on %s.", name);
    return KARST_OK;
}

enum karst_status tcp_connect(struct tcp *tcp, const char *address, struct karst_error *error)
{
    struct tcp_peer *peer = &tcp->peers[tcp->outgoing_count];
    enum karst_status status = resolve(address, false, &peer->addresses, error);
    if (status != KARST_OK)
        return status;
    snprintf(peer->name, sizeof peer->name, "%s", address);
    tcp->outgoing_count++;
    return KARST_OK;
}

/* ---- One connection -------------------------------------------------------------------------- */

static void drop(struct tcp *tcp, struct tcp_peer *peer, int64_t now_us, const char *why)
{
    bool was_up = peer->state == PEER_UP;
    if (peer->fd >= 0)
        close(peer->fd);
    peer->fd = -1;
    peer->state = PEER_CONNECTING;
    /* The host's other addresses are tried at once; only a whole round of failures is reported. */
    peer->connect_us = now_us;
    if (!peer->next_address) {
        peer->pause_us = min64(max64(2 * peer->pause_us, FIRST_PAUSE_US), LONGEST_PAUSE_US);
        peer->connect_us += peer->pause_us;
    }
    if (was_up) {
        peer->reported = true;
        char words[2 * ADDRESS_TEXT + 200];
        struct karst_text text = TEXT(words);
        karst_say(&text, "The connection with %s is lost (%s).%s", peer->name, why,
                  peer->addresses ? " Calling again." : "");
        link_emit_event(&tcp->listener, (struct link_event){LINK_DOWN, LINK_TCP, .words = words,
                                                            .address = peer->name});
    } else if (peer->addresses && !peer->next_address && !peer->reported) {
        peer->reported = true;
        link_emit(&tcp->listener, LINK_NOTICE, LINK_TCP,
                  "Cannot reach %s (%s). Calling until a party listens there.", peer->name, why);
    }
}

/* A broken connection is noticed by the next read. */
static void flush(struct tcp_peer *peer)
{
    ssize_t size = peer->out_size ? send(peer->fd, peer->out, peer->out_size, MSG_NOSIGNAL) : 0;
    if (size > 0) {
        peer->out_size -= size;
        memmove(peer->out, peer->out + size, peer->out_size);
    }
}

static bool put_frame(struct tcp_peer *peer, int64_t now_us, const uint8_t *frame, size_t size)
{
    peer->sent_us = now_us;
    if (peer->out_size + 1 + size > sizeof peer->out)
        return false;
    peer->out[peer->out_size] = (uint8_t)size;
    memcpy(peer->out + peer->out_size + 1, frame, size);
    peer->out_size += 1 + size;
    return true;
}

static void greet(struct tcp_peer *peer, int64_t now_us)
{
    peer->state = PEER_GREETING;
    peer->heard_us = peer->sent_us = now_us;
    peer->in_size = 0;
    peer->out_size = GREETING_BYTES;
    memcpy(peer->out, greeting, GREETING_BYTES);
}

static void connect_peer(struct tcp *tcp, struct tcp_peer *peer, int64_t now_us)
{
    const struct addrinfo *address = peer->next_address ? peer->next_address : peer->addresses;
    peer->next_address = address->ai_next;
    peer->heard_us = now_us;
    peer->fd = socket_connect(address);
    if (peer->fd < 0)
        drop(tcp, peer, now_us, strerror(errno));
}

/* This and the next two return why the connection must end, or NULL. */
static const char *finish_connecting(struct tcp *tcp, struct tcp_peer *peer, int64_t now_us)
{
    if (!loop_ready(tcp->loop, peer->fd))
        return NULL;
    int cause = socket_connect_result(peer->fd);
    if (cause != 0)
        return strerror(cause);
    greet(peer, now_us);
    return NULL;
}

static void deliver(struct tcp *tcp, const struct tcp_peer *from, int64_t now_us,
                    const uint8_t *bytes, size_t size)
{
    for (int i = tcp->outgoing_count; i < TCP_MAX_PEERS && !from->addresses; i++)
        if (&tcp->peers[i] != from && tcp->peers[i].state == PEER_UP)
            put_frame(&tcp->peers[i], now_us, bytes, size);
    struct radio_frame frame = {.size = size};
    memcpy(frame.bytes, bytes, size);
    link_emit_event(&tcp->listener,
                    (struct link_event){LINK_FRAME, LINK_TCP, &frame, .address = from->name});
}

static const char *take_input(struct tcp *tcp, struct tcp_peer *peer, int64_t now_us)
{
    size_t at = 0;
    if (peer->state == PEER_GREETING) {
        if (memcmp(peer->in, greeting, min64((int64_t)peer->in_size, GREETING_BYTES)) != 0)
            return "it is not a karst party, or not of this version";
        if (peer->in_size < GREETING_BYTES)
            return NULL;
        at = GREETING_BYTES;
        peer->state = PEER_UP;
        peer->pause_us = 0;
        link_emit(&tcp->listener, LINK_UP, LINK_TCP, "Connected with %s.", peer->name);
    }
    peer->heard_us = now_us;
    for (; at < peer->in_size && at + peer->in[at] < peer->in_size; at += 1 + peer->in[at]) {
        if (peer->in[at] > MODULE_MAX_FRAME)
            return "it sent something that is not a frame";
        if (peer->in[at] > 0)
            deliver(tcp, peer, now_us, peer->in + at + 1, peer->in[at]);
    }
    peer->in_size -= at;
    memmove(peer->in, peer->in + at, peer->in_size);
    return NULL;
}

static const char *receive(struct tcp *tcp, struct tcp_peer *peer, int64_t now_us)
{
    ssize_t size = recv(peer->fd, peer->in + peer->in_size, sizeof peer->in - peer->in_size, 0);
    if (size < 0)
        return errno == EAGAIN || errno == EINTR ? NULL : strerror(errno);
    if (size == 0)
        return "the other end closed it";
    peer->in_size += size;
    return take_input(tcp, peer, now_us);
}

static int64_t timeout_us(const struct tcp_peer *peer)
{
    return peer->heard_us + (peer->state == PEER_UP ? SILENCE_US : GREETING_US);
}

static void serve_peer(struct tcp *tcp, struct tcp_peer *peer, int64_t now_us)
{
    const char *why = peer->state == PEER_CONNECTING ? finish_connecting(tcp, peer, now_us)
                                                     : receive(tcp, peer, now_us);
    if (!why && now_us >= timeout_us(peer))
        why = "no answer";
    if (why)
        drop(tcp, peer, now_us, why);
    else if (peer->state == PEER_UP && now_us >= peer->sent_us + IDLE_US)
        put_frame(peer, now_us, (const uint8_t *)"", 0);
}

/* ---- All of them ----------------------------------------------------------------------------- */

/* When every slot is taken, the connection that has gone longest without a greeting is closed. */
static void accept_peer(struct tcp *tcp, int socket, int64_t now_us)
{
    int fd = socket_accept(socket);
    if (fd < 0)
        return;
    struct tcp_peer *slot = NULL;
    for (struct tcp_peer *peer = tcp->peers + tcp->outgoing_count;
         peer < tcp->peers + TCP_MAX_PEERS; peer++) {
        if (peer->fd < 0) {
            slot = peer;
            break;
        }
        if (peer->state != PEER_UP && (!slot || peer->heard_us < slot->heard_us))
            slot = peer;
    }
    if (!slot) {
        close(fd);
        return;
    }
    if (slot->fd >= 0)
        close(slot->fd);
    slot->fd = fd;
    address_name(fd, true, slot->name);
    greet(slot, now_us);
}

static void flush_all(struct tcp *tcp)
{
    for (struct tcp_peer *peer = tcp->peers; peer < tcp->peers + TCP_MAX_PEERS; peer++)
        if (peer->state != PEER_CONNECTING)
            flush(peer);
}

static void serve(void *context, struct loop *loop)
{
    struct tcp *tcp = context;
    int64_t now_us = loop_now_us(loop);
    for (int i = 0; i < tcp->socket_count; i++)
        accept_peer(tcp, tcp->sockets[i], now_us);
    for (struct tcp_peer *peer = tcp->peers; peer < tcp->peers + TCP_MAX_PEERS; peer++) {
        if (peer->fd >= 0)
            serve_peer(tcp, peer, now_us);
        else if (peer->addresses && now_us >= peer->connect_us)
            connect_peer(tcp, peer, now_us);
    }
    flush_all(tcp);
}

static void prepare(void *context, struct loop *loop)
{
    const struct tcp *tcp = context;
    for (int i = 0; i < tcp->socket_count; i++)
        loop_watch(loop, tcp->sockets[i], POLLIN);
    for (const struct tcp_peer *peer = tcp->peers; peer < tcp->peers + TCP_MAX_PEERS; peer++) {
        bool writing = peer->state == PEER_CONNECTING || peer->out_size > 0;
        if (peer->fd >= 0) {
            loop_watch(loop, peer->fd, writing ? POLLIN | POLLOUT : POLLIN);
            loop_wake_at(loop, timeout_us(peer));
        } else if (peer->addresses) {
            loop_wake_at(loop, peer->connect_us);
        }
        if (peer->state == PEER_UP)
            loop_wake_at(loop, peer->sent_us + IDLE_US);
    }
}

void tcp_open(struct tcp *tcp, struct loop *loop, struct link_listener listener)
{
    *tcp = (struct tcp){loop, {prepare, serve, .context = tcp}, .listener = listener};
    for (int i = 0; i < TCP_MAX_PEERS; i++)
        tcp->peers[i].fd = -1;
    loop_add(loop, &tcp->source);
}

void tcp_close(struct tcp *tcp)
{
    loop_remove(tcp->loop, &tcp->source);
    for (int i = 0; i < tcp->socket_count; i++)
        close(tcp->sockets[i]);
    for (struct tcp_peer *peer = tcp->peers; peer < tcp->peers + TCP_MAX_PEERS; peer++) {
        if (peer->fd >= 0)
            close(peer->fd);
        if (peer->addresses)
            freeaddrinfo(peer->addresses);
    }
}

bool tcp_send(struct tcp *tcp, const uint8_t *frame, size_t size)
{
    bool taken = false;
    for (struct tcp_peer *peer = tcp->peers; peer < tcp->peers + TCP_MAX_PEERS; peer++)
        if (peer->state == PEER_UP)
            taken |= put_frame(peer, loop_now_us(tcp->loop), frame, size);
    flush_all(tcp);
    return taken;
}

int tcp_peers_up(const struct tcp *tcp)
{
    int count = 0;
    for (int i = 0; i < TCP_MAX_PEERS; i++)
        count += tcp->peers[i].state == PEER_UP;
    return count;
}
