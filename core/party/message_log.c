#include "core/party/message_log.h"

#include <stdlib.h>
#include <string.h>

enum { GAP = 0x40, SPLIT = 0x20, KIND_BITS = 0x1f, MIN_SPLIT = 4, MAX_PIECE_HEAD = 1 + 5 * 5 };

void log_free(struct message_log *log)
{
    for (int i = 0; i < log->count; i++)
        free(log->kept[i].body);
    free(log->unfinished.body);
    log->unfinished = (struct message){0};
    log->have = (struct log_mark){0};
    log->count = 0;
}

static void discard(struct message_log *log, int index)
{
    free(log->kept[index].body);
    log->count--;
    memmove(&log->kept[index], &log->kept[index + 1], (log->count - index) * sizeof log->kept[0]);
}

static const struct message *keep(struct message_log *log, struct message message)
{
    int room = message.kind == MESSAGE_CHAT ? PARTY_KEPT_CHAT - 1 : 0;
    for (int i = log->count - 1; i >= 0; i--)
        if (log->kept[i].kind == message.kind && room-- <= 0)
            discard(log, i);
    log->kept[log->count] = message;
    return &log->kept[log->count++];
}

const struct message *log_take(struct message_log *log, const struct piece *piece, int64_t now_us)
{
    struct message *message = &log->unfinished;
    if (piece->number <= log->have.number || piece->after > log->have.number)
        return NULL;
    if (message->number != piece->number || message->size != piece->size) {
        free(message->body);
        *message = (struct message){piece->number, piece->kind, .size = piece->size};
        log->have.offset = 0;
    }
    if (!message->body)
        message->body = malloc(piece->size + 1);
    /* Without memory it is as if the piece had been lost. */
    if (!message->body || piece->offset > log->have.offset)
        return NULL;
    if (piece->bytes.left > 0)
        memcpy(message->body + piece->offset, piece->bytes.at, piece->bytes.left);
    log->have.offset = (uint32_t)max64(log->have.offset, piece->offset + piece->bytes.left);
    if (log->have.offset < message->size)
        return NULL;

    struct message whole = *message;
    whole.body[whole.size] = '\0';
    whole.taken_us = now_us;
    *message = (struct message){0};
    log->have = (struct log_mark){.number = whole.number};
    return keep(log, whole);
}

void log_cut(struct message_log *log, uint32_t number)
{
    while (log->count > 0 && log->kept[log->count - 1].number >= number)
        discard(log, log->count - 1);
    log->have = (struct log_mark){.number = log->count ? log->kept[log->count - 1].number : 0};
}

void log_forget_chat(struct message_log *log, int64_t before_us)
{
    for (int i = log->count - 1; i >= 0; i--)
        if (log->kept[i].kind == MESSAGE_CHAT && log->kept[i].taken_us < before_us)
            discard(log, i);
}

const struct message *log_latest(const struct message_log *log, enum message_kind kind)
{
    for (int i = log->count - 1; i >= 0; i--)
        if (log->kept[i].kind == kind)
            return &log->kept[i];
    return NULL;
}

bool log_next(const struct message_log *log, struct log_mark from, enum party_link link,
              struct piece *piece)
{
    uint32_t after = 0;
    for (int i = 0; i < log->count && from.number < log->have.number; i++) {
        const struct message *message = &log->kept[i];
        if (message->kind == MESSAGE_EVIDENCE && link == PARTY_RADIO)
            continue;
        if (message->number > from.number) {
            size_t offset = from.offset < message->size ? from.offset : 0;
            *piece = (struct piece){
                after,         message->number,
                message->kind, message->size,
                offset,        cursor_over(message->body + offset, message->size - offset)};
            return true;
        }
        after = message->number;
    }
    return false;
}

static size_t encode_head(const struct piece *piece, uint8_t head[MAX_PIECE_HEAD])
{
    bool gap = piece->after != piece->number - 1, split = piece->bytes.left < piece->size;
    uint8_t *at = head;
    *at++ = (uint8_t)(PIECE_BIT | (gap ? GAP : 0) | (split ? SPLIT : 0) | piece->kind);
    at = store_varint(at, piece->number);
    if (gap)
        at = store_varint(at, piece->after);
    if (split)
        at = store_varint(store_varint(at, piece->size), piece->offset);
    return (size_t)(store_varint(at, piece->bytes.left) - head);
}

bool piece_encode(struct piece *piece, size_t room, struct buffer *out)
{
    uint8_t head[MAX_PIECE_HEAD];
    size_t head_size;
    /* Cutting it can lengthen the head once, so this goes round at most three times. */
    while ((head_size = encode_head(piece, head)) + piece->bytes.left > room) {
        if (head_size + MIN_SPLIT > room)
            return false;
        piece->bytes.left = room - head_size;
    }
    put_bytes(out, head, head_size);
    put_bytes(out, piece->bytes.at, piece->bytes.left);
    return true;
}

void piece_decode(struct cursor *in, unsigned head, struct piece *piece)
{
    *piece = (struct piece){.kind = (enum message_kind)(head & KIND_BITS)};
    size_t max_size = piece->kind == MESSAGE_EVIDENCE ? EVIDENCE_MAX_SIZE : MESSAGE_MAX_SIZE;
    piece->number = (uint32_t)get_varint(in, INT32_MAX);
    piece->after = head & GAP ? (uint32_t)get_varint(in, INT32_MAX) : piece->number - 1;
    if (head & SPLIT) {
        piece->size = get_varint(in, max_size);
        piece->offset = get_varint(in, piece->size);
    }
    size_t length = get_varint(in, head & SPLIT ? piece->size - piece->offset : max_size);
    if (!(head & SPLIT))
        piece->size = length;
    piece->bytes = cursor_over(get_span(in, length), length);
    in->failed |= piece->kind >= MESSAGE_KINDS || piece->after >= piece->number;
}

struct log_mark piece_end(const struct piece *piece)
{
    size_t end = piece->offset + piece->bytes.left;
    if (end == piece->size)
        return (struct log_mark){.number = piece->number};
    return (struct log_mark){piece->number - 1, (uint32_t)end};
}
