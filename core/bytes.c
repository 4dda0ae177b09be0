#include "core/bytes.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

void buffer_free(struct buffer *buffer)
{
    if (!buffer->lent)
        free(buffer->data);
    *buffer = (struct buffer){0};
}

uint8_t *buffer_grow(struct buffer *buffer, size_t size)
{
    size_t capacity = buffer->size + buffer->size / 2 + size + 64;
    bool may_grow = !buffer->failed && !buffer->lent && capacity >= size;
    uint8_t *data = may_grow ? realloc(buffer->data, capacity) : NULL;
    buffer->failed = !data;
    if (!data)
        return NULL;
    buffer->data = data;
    buffer->capacity = capacity;
    return data + buffer->size;
}

void put_varint(struct buffer *buffer, uint64_t value)
{
    uint8_t bytes[VARINT_MAX_BYTES];
    put_bytes(buffer, bytes, (size_t)(store_varint(bytes, value) - bytes));
}

void put_signed(struct buffer *buffer, int64_t value)
{
    put_varint(buffer, zigzag(value));
}

void put_string(struct buffer *buffer, const char *string)
{
    put_varint(buffer, strlen(string));
    put_bytes(buffer, string, strlen(string));
}

void get_bytes(struct cursor *cursor, void *bytes, size_t size)
{
    const uint8_t *span = get_span(cursor, size);
    if (span)
        memcpy(bytes, span, size);
    else
        memset(bytes, 0, size);
}

uint64_t get_long_varint(struct cursor *cursor, uint64_t max)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = get_u8(cursor);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte & 0x80)
            continue;
        if ((byte == 0 && shift > 0) || (byte > 1 && shift == 63) || value > max)
            break;
        return value;
    }
    cursor->failed = true;
    return 0;
}

int64_t get_signed(struct cursor *cursor)
{
    uint64_t value = get_varint(cursor, UINT64_MAX);
    return value & 1 ? -(int64_t)(value >> 1) - 1 : (int64_t)(value >> 1);
}

void get_string(struct cursor *cursor, char *string, size_t size)
{
    size_t length = (size_t)get_varint(cursor, size - 1);
    get_bytes(cursor, string, length);
    string[length] = '\0';
    cursor->failed |= strlen(string) != length || !text_is_utf8(string);
    if (cursor->failed)
        string[0] = '\0';
}

uint64_t short_hash(uint64_t salt, const void *bytes, size_t size)
{
    uint8_t key[crypto_shorthash_KEYBYTES] = {[8] = 'k', 'a', 'r', 's', 't', '.', 'v', '1'};
    uint8_t hash[crypto_shorthash_BYTES];
    store_fixed(key, salt, 8);
    crypto_shorthash_siphash24(hash, bytes, size, key);
    return load_fixed(hash, sizeof hash);
}
