/* Encodes and decodes values, with the same bytes on every machine.
 *
 *     u8, u16, u32, u64   little-endian
 *     varint              7 bits a byte, lowest first; the top bit says that more follow.
 *                         Only the shortest form is valid.
 *     signed              the varint of 2n for n >= 0, and of -2n - 1 otherwise
 *     string              a varint length, then that much UTF-8 with no NUL in it
 *
 * `failed` stays set after a failure, so a caller can make many calls and check it once. What runs
 * for every turn of a recording is inline. */
#ifndef CORE_BYTES_H
#define CORE_BYTES_H

#include <string.h>

#include "core/base.h"

enum { VARINT_MAX_BYTES = 10 };

/* These are for loops that have already reserved room. store_varint() returns the end of what it
 * wrote. */
static inline uint8_t *store_varint(uint8_t *at, uint64_t value)
{
    for (; __builtin_expect(value >= 0x80, 0); value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

static inline uint64_t zigzag(int64_t value)
{
    return (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0);
}

static inline void store_fixed(uint8_t *at, uint64_t value, size_t size)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

static inline uint64_t load_fixed(const uint8_t *at, size_t size)
{
    uint64_t value = 0;
    /* gcc does not always see that the loop is one load. */
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && size == sizeof value) {
        memcpy(&value, at, sizeof value);
        return value;
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)at[i] << 8 * i;
    return value;
}

/* Zeroed, a buffer grows on the heap until buffer_free(). BUFFER() lends it an array instead. */
struct buffer {
    uint8_t *data;
    size_t size, capacity;
    bool lent, failed;
};

#define BUFFER(array) ((struct buffer){.data = (array), .capacity = sizeof(array), .lent = true})

void buffer_free(struct buffer *buffer);
/* buffer_reserve() calls this when there is no room. */
uint8_t *buffer_grow(struct buffer *buffer, size_t size);

/* Returns room for `size` more bytes at the end, or NULL. The caller then adds to buffer->size. */
static inline uint8_t *buffer_reserve(struct buffer *buffer, size_t size)
{
    bool has_room = !buffer->failed && buffer->data && size <= buffer->capacity - buffer->size;
    return has_room ? buffer->data + buffer->size : buffer_grow(buffer, size);
}

static inline void put_bytes(struct buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *at = buffer_reserve(buffer, size);
    if (at && size) {
        memcpy(at, bytes, size);
        buffer->size += size;
    }
}

static inline void put_fixed(struct buffer *buffer, uint64_t value, size_t size)
{
    uint8_t *at = buffer_reserve(buffer, size);
    if (at) {
        buffer->size += size;
        store_fixed(at, value, size);
    }
}

static inline void put_u8(struct buffer *buffer, unsigned value)
{
    put_fixed(buffer, value, 1);
}

static inline void put_u64(struct buffer *buffer, uint64_t value)
{
    put_fixed(buffer, value, 8);
}

void put_varint(struct buffer *buffer, uint64_t value);
void put_signed(struct buffer *buffer, int64_t value);
void put_string(struct buffer *buffer, const char *string);

/* A cursor reads untrusted bytes. Once it has failed, every value read is 0. */
struct cursor {
    const uint8_t *at;
    size_t left;
    bool failed;
};

static inline struct cursor cursor_over(const void *bytes, size_t size)
{
    return (struct cursor){.at = bytes, .left = size};
}

/* Whether all of the bytes were read without a failure. */
static inline bool cursor_done(const struct cursor *cursor)
{
    return !cursor->failed && cursor->left == 0;
}

/* Steps over `size` bytes and returns where they are, or NULL. */
static inline const uint8_t *get_span(struct cursor *cursor, size_t size)
{
    if (size > cursor->left)
        cursor->failed = true;
    if (cursor->failed || !cursor->at)
        return NULL;
    cursor->at += size;
    cursor->left -= size;
    return cursor->at - size;
}

static inline uint64_t get_fixed(struct cursor *cursor, size_t size)
{
    const uint8_t *span = get_span(cursor, size);
    return span ? load_fixed(span, size) : 0;
}

static inline uint8_t get_u8(struct cursor *cursor)
{
    return (uint8_t)get_fixed(cursor, 1);
}

static inline uint64_t get_u64(struct cursor *cursor)
{
    return get_fixed(cursor, 8);
}

/* get_varint() calls this for all but a valid varint of one byte. */
uint64_t get_long_varint(struct cursor *cursor, uint64_t max);

/* Fails on a value above `max`. */
static inline uint64_t get_varint(struct cursor *cursor, uint64_t max)
{
    bool is_short = cursor->left > 0 && cursor->at && *cursor->at < 0x80 && *cursor->at <= max;
    return is_short ? get_u8(cursor) : get_long_varint(cursor, max);
}

void get_bytes(struct cursor *cursor, void *bytes, size_t size);
int64_t get_signed(struct cursor *cursor);
/* Fails on a string that does not fit `size` with its NUL. */
void get_string(struct cursor *cursor, char *string, size_t size);

/* SipHash-2-4 of some bytes, as a u64. The key is `salt`, as a u64, and then "karst.v1". */
uint64_t short_hash(uint64_t salt, const void *bytes, size_t size);

#endif
