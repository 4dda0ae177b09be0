#include "core/net/fetch.h"

#include "core/net/replica.h"

enum { CHUNKS_AN_UPDATE = 4 }; /* so that a long log does not hold up the caller's loop */

#define ASK_EVERY_US (20 * NET_MS)
#define CHUNK_EVERY_US (NET_MS / 2) /* for any one peer: 2 MB a second */
#define CHUNK_BURST_US (64 * NET_MS)

void fetch_begin(struct net *net, struct net_peer *source)
{
    net->source = source;
    net->guest.dissents = false;
    copy_begin(&net->copy, &net->log, &source->status);
}

static void append_entries(struct net *net, enum karst_status status)
{
    if (status != KARST_OK)
        net_stop(net, status);
    struct cursor payload;
    while (status == KARST_OK && copy_next_entry(&net->copy, &net->log, &payload))
        status = payload.failed ? KARST_REFUSED : replica_append(net, payload.at, payload.left);
    if (status == KARST_REFUSED && net->log.end == 0)
        net_stop(net, fail(&net->error, KARST_DAMAGED, "the world's set-up cannot be read"));
    else if (status == KARST_REFUSED)
        net->guest.dissents = net->guest.has_news = replica_is_consistent(net);
}

void fetch_take(struct net *net, uint64_t offset, struct cursor bytes, uint64_t source_end)
{
    if (!net->guest.dissents)
        append_entries(net,
                       copy_take(&net->copy, &net->log, offset, bytes, source_end, &net->error));
}

static bool can_go_on(const struct net *net)
{
    return net->role != NET_GONE && !net->guest.dissents && !net->copy.has_forked;
}

void fetch_update(struct net *net, uint64_t slack)
{
    struct log_copy *copy = &net->copy;
    for (int i = 0; i < CHUNKS_AN_UPDATE && can_go_on(net) && copy_has_chunk(copy); i++)
        append_entries(net, copy_take_chunk(copy, &net->log, &net->error));
    if (!can_go_on(net) || copy->source_end <= copy->held + slack) {
        copy_free_chunks(copy);
        return;
    }
    uint8_t bytes[MESSAGE_MAX];
    struct buffer out = BUFFER(bytes);
    bool asks = copy_ask(copy, net->now_us, &out);
    if (asks)
        peers_send(&net->peers, net->source, &out, net->now_us);
    net_wake_at(net, net->now_us + (copy_has_chunk(copy) ? 0 : asks ? NET_MS : ASK_EVERY_US));
}

void fetch_serve(struct net *net, struct net_peer *peer, struct cursor *in)
{
    const struct net_log *log = &net->log;
    uint64_t epoch = get_varint(in, INT64_MAX), stamp = get_fixed(in, 2);
    peer->next_chunk_us = max64(peer->next_chunk_us, net->now_us - CHUNK_BURST_US);
    while (epoch == log->epoch && in->left > 0 && peer->next_chunk_us <= net->now_us) {
        uint64_t number = get_varint(in, INT64_MAX / NET_CHUNK_SIZE);
        if (in->failed)
            return;
        uint8_t bytes[MESSAGE_MAX];
        struct buffer out = BUFFER(bytes);
        put_u8(&out, MESSAGE_CHUNK);
        put_varint(&out, epoch);
        put_fixed(&out, stamp, 2);
        put_varint(&out, log->end);
        put_varint(&out, number);
        uint64_t offset = number * NET_CHUNK_SIZE;
        size_t size = (size_t)max64(0, min64(NET_CHUNK_SIZE, (int64_t)log->end - (int64_t)offset));
        if (net_log_read(log, offset, bytes + out.size, size, &net->error) != KARST_OK) {
            net_stop(net, KARST_SYSTEM);
            return;
        }
        out.size += size;
        peers_send(&net->peers, peer, &out, net->now_us);
        peer->next_chunk_us += CHUNK_EVERY_US;
    }
}
