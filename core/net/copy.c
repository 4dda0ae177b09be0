#include "core/net/copy.h"

#include <stdlib.h>
#include <string.h>

#include "core/setup.h"

enum {
    CHUNK_SLOTS = 256,
    FIRST_WINDOW = 8,
    LEAST_WINDOW = 2,
    MOST_WINDOW = 128,
    MOST_ASKED = 16, /* in one message, which bounds the burst that answers it */
    LOSS_COST = 4,   /* chunks off the window */
    MAX_SETUP = SETUP_HEAD_MAX + KARST_MAX_FILE + 1,
};

#define FIRST_ROUND_TRIP_US (200 * NET_MS)
#define LONGEST_TIMEOUT_US (2 * NET_SECOND) /* or a delay that is over would go on stalling it */
#define QUEUEING_LIMIT_US (70 * NET_MS)

struct log_chunk {
    uint64_t number;
    bool is_asked;
    int64_t asked_us;
    size_t size; /* 0 until it has come */
    uint8_t bytes[NET_CHUNK_SIZE];
};

void copy_begin(struct log_copy *copy, const struct net_log *log, const struct net_status *source)
{
    copy_close(copy);
    *copy = (struct log_copy){source->epoch,
                              log->hash_at,
                              source->end,
                              .is_verified = log->end == 0,
                              .window = FIRST_WINDOW,
                              .round_trip_us = FIRST_ROUND_TRIP_US,
                              .least_round_trip_us = NET_NEVER};
}

void copy_free_chunks(struct log_copy *copy)
{
    free(copy->chunks);
    copy->chunks = NULL;
}

void copy_close(struct log_copy *copy)
{
    copy_free_chunks(copy);
    buffer_free(&copy->taken);
    *copy = (struct log_copy){0};
}

size_t copy_allocated_bytes(const struct log_copy *copy)
{
    return copy->taken.capacity + (copy->chunks ? CHUNK_SLOTS * sizeof *copy->chunks : 0);
}

static void note_end(struct log_copy *copy, const struct net_log *log, uint64_t source_end)
{
    copy->source_end = (uint64_t)max64((int64_t)copy->source_end, (int64_t)source_end);
    copy->has_forked |= !copy->is_verified && copy->source_end < log->end;
}

enum karst_status copy_take(struct log_copy *copy, const struct net_log *log, uint64_t offset,
                            struct cursor bytes, uint64_t source_end, struct karst_error *error)
{
    note_end(copy, log, source_end);
    if (copy->has_forked || offset > copy->held || copy->held - offset >= bytes.left)
        return KARST_OK;
    get_span(&bytes, (size_t)(copy->held - offset));
    if (!copy->is_verified) {
        uint8_t ours[MESSAGE_MAX];
        size_t size = (size_t)min64(min64((int64_t)bytes.left, sizeof ours),
                                    (int64_t)(log->end - copy->held));
        if (net_log_read(log, copy->held, ours, size, error) != KARST_OK)
            return KARST_SYSTEM;
        copy->has_forked = memcmp(ours, get_span(&bytes, size), size) != 0;
        copy->held += size;
        copy->is_verified = !copy->has_forked && copy->held == log->end;
    }
    if (!copy->is_verified)
        return KARST_OK;
    if (copy->used > 0)
        memmove(copy->taken.data, copy->taken.data + copy->used, copy->taken.size -= copy->used);
    copy->used = 0;
    put_bytes(&copy->taken, bytes.at, bytes.left);
    copy->held += bytes.left;
    return copy->taken.failed ? fail_memory(error) : KARST_OK;
}

bool copy_next_entry(struct log_copy *copy, const struct net_log *log, struct cursor *payload)
{
    size_t left = copy->taken.size - copy->used;
    if (left == 0)
        return false;
    struct cursor in = cursor_over(copy->taken.data + copy->used, left);
    size_t size = get_varint(&in, log->end == 0 ? MAX_SETUP : ENTRY_MAX);
    *payload = (struct cursor){in.at, size, in.failed};
    if (in.failed)
        return left >= VARINT_MAX_BYTES;
    if (size > in.left)
        return false;
    copy->used += left - in.left + size;
    return true;
}

/* ---- Chunks ---------------------------------------------------------------------------------- */

static struct log_chunk *slot_of(const struct log_copy *copy, uint64_t number)
{
    struct log_chunk *chunk = &copy->chunks[number % CHUNK_SLOTS];
    if (chunk->number != number) {
        chunk->number = number;
        chunk->is_asked = false;
        chunk->size = 0;
    }
    return chunk;
}

bool copy_ask(struct log_copy *copy, int64_t now_us, struct buffer *out)
{
    if (!copy->chunks && !(copy->chunks = calloc(CHUNK_SLOTS, sizeof *copy->chunks)))
        return false;
    uint64_t first = copy->held / NET_CHUNK_SIZE;
    uint64_t end = (uint64_t)min64((int64_t)first + CHUNK_SLOTS,
                                   (int64_t)((copy->source_end - 1) / NET_CHUNK_SIZE + 1));
    int64_t timeout_us = min64(copy->round_trip_us * 5 / 4 + 40 * NET_MS, LONGEST_TIMEOUT_US);
    int awaited = 0, asked = 0;
    for (uint64_t number = first; number < end; number++) {
        struct log_chunk *chunk = slot_of(copy, number);
        if (chunk->is_asked && now_us - chunk->asked_us >= timeout_us) {
            chunk->is_asked = false;
            copy->window = (int)max64(LEAST_WINDOW, copy->window - LOSS_COST);
        }
        awaited += chunk->is_asked;
    }
    put_u8(out, MESSAGE_FETCH);
    put_varint(out, copy->epoch);
    put_fixed(out, net_stamp(now_us), 2);
    for (uint64_t number = first;
         number < end && awaited + asked < copy->window && asked < MOST_ASKED; number++) {
        struct log_chunk *chunk = slot_of(copy, number);
        if (chunk->is_asked || chunk->size > 0)
            continue;
        chunk->is_asked = true;
        chunk->asked_us = now_us;
        put_varint(out, number);
        asked++;
    }
    return asked > 0;
}

void copy_receive(struct log_copy *copy, const struct net_log *log, struct cursor *in,
                  int64_t now_us)
{
    uint64_t epoch = get_varint(in, INT64_MAX);
    int64_t round_trip_us = (uint16_t)(net_stamp(now_us) - get_fixed(in, 2)) * NET_MS;
    uint64_t source_end = get_varint(in, INT64_MAX), number = get_varint(in, INT64_MAX);
    if (in->failed || epoch != copy->epoch || in->left > NET_CHUNK_SIZE || !copy->chunks)
        return;
    note_end(copy, log, source_end);
    bool is_first = copy->least_round_trip_us == NET_NEVER;
    copy->round_trip_us += (round_trip_us - copy->round_trip_us) / (is_first ? 1 : 8);
    copy->least_round_trip_us = min64(copy->least_round_trip_us, round_trip_us);
    bool is_queued = round_trip_us > copy->least_round_trip_us + QUEUEING_LIMIT_US;
    copy->window =
        (int)max64(LEAST_WINDOW, min64(MOST_WINDOW, copy->window + (is_queued ? -1 : 1)));

    if (number - copy->held / NET_CHUNK_SIZE >= CHUNK_SLOTS)
        return;
    struct log_chunk *chunk = slot_of(copy, number);
    if (in->left > chunk->size) {
        chunk->is_asked = false;
        chunk->size = in->left;
        get_bytes(in, chunk->bytes, chunk->size);
    }
}

bool copy_has_chunk(const struct log_copy *copy)
{
    return copy->chunks && slot_of(copy, copy->held / NET_CHUNK_SIZE)->size > 0;
}

/* The source's last chunk is short, so emptying the slot lets it be asked for again. */
enum karst_status copy_take_chunk(struct log_copy *copy, const struct net_log *log,
                                  struct karst_error *error)
{
    struct log_chunk *chunk = slot_of(copy, copy->held / NET_CHUNK_SIZE);
    struct cursor bytes = cursor_over(chunk->bytes, chunk->size);
    chunk->size = 0;
    return copy_take(copy, log, chunk->number * NET_CHUNK_SIZE, bytes, copy->source_end, error);
}
