/* Encodes and decodes values, with the same bytes on every machine.
 *
 *     u8, u16, u32, u64   little-endian
 *     varint              7 bits a byte, lowest first; the top bit says that more follow.
 *                         Only the shortest form is valid.
 *     signed              the varint of 2n for n >= 0, and of -2n - 1 otherwise
 *     string              a varint length, then that much UTF-8 with no NUL in it
 *
 * `failed` stays set after a failure, so a caller can make many calls and check it once. */
#ifndef CORE_BYTES_H
#define CORE_BYTES_H

#include "core/base.h"

enum { VARINT_MAX_BYTES = 10 };

/* Zeroed, a buffer grows on the heap until buffer_free(). BUFFER() lends it an array instead. */
struct buffer {
    uint8_t *data;
    size_t size, capacity;
    bool lent, failed;
};

#define BUFFER(array) ((struct buffer){.data = (array), .capacity = sizeof(array), .lent = true})

void buffer_free(struct buffer *buffer);
/* Returns room for `size` more bytes at the end, or NULL. The caller then adds to buffer->size. */
uint8_t *buffer_reserve(struct buffer *buffer, size_t size);

void put_bytes(struct buffer *buffer, const void *bytes, size_t size);
void put_fixed(struct buffer *buffer, uint64_t value, size_t size);
void put_u8(struct buffer *buffer, unsigned value);
void put_u64(struct buffer *buffer, uint64_t value);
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
const uint8_t *get_span(struct cursor *cursor, size_t size);
void get_bytes(struct cursor *cursor, void *bytes, size_t size);
uint64_t get_fixed(struct cursor *cursor, size_t size);
uint8_t get_u8(struct cursor *cursor);
uint64_t get_u64(struct cursor *cursor);
/* Fails on a value above `max`. */
uint64_t get_varint(struct cursor *cursor, uint64_t max);
int64_t get_signed(struct cursor *cursor);
/* Fails on a string that does not fit `size` with its NUL. */
void get_string(struct cursor *cursor, char *string, size_t size);

/* These are for loops that have already reserved room. store_varint() returns the end of what it
 * wrote. */
static inline uint8_t *store_varint(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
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
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)at[i] << 8 * i;
    return value;
}

/* SipHash-2-4 of some bytes, as a u64. The key is `salt`, as a u64, and then "karst.v1". */
uint64_t short_hash(uint64_t salt, const void *bytes, size_t size);

#endif
