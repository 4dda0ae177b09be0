#include "core/radio/protobuf.h"

enum wire_type { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_BYTES = 2, WIRE_FIXED32 = 5 };

bool proto_next(struct cursor *message, struct proto_field *field)
{
    if (message->left == 0 || message->failed)
        return false;
    uint64_t key = get_varint(message, UINT32_MAX);
    *field = (struct proto_field){.number = key >> 3};
    switch (key & 7) {
    case WIRE_VARINT:
        field->value = get_varint(message, UINT64_MAX);
        break;
    case WIRE_FIXED64:
    case WIRE_FIXED32:
        field->value = get_fixed(message, (key & 7) == WIRE_FIXED64 ? 8 : 4);
        break;
    case WIRE_BYTES:
        field->bytes.left = (size_t)get_varint(message, message->left);
        field->bytes.at = get_span(message, field->bytes.left);
        break;
    default:
        message->failed = true;
    }
    message->failed |= field->number == 0;
    return !message->failed;
}

bool proto_is_whole(struct cursor message)
{
    struct proto_field field;
    while (proto_next(&message, &field))
        continue;
    return !message.failed;
}

struct proto_field proto_find(struct cursor message, uint64_t number)
{
    struct proto_field field, found = {0};
    while (proto_next(&message, &field))
        if (field.number == number)
            found = field;
    return found;
}

/* A float is a sign, 8 bits of exponent and 23 of fraction. Its size is the fraction, with a 1
 * before it, over 2^(150 - exponent). */
int64_t proto_float_times(uint32_t bits, int32_t scale)
{
    int64_t shift = 150 - (int64_t)(bits >> 23 & 0xff), digits = (bits & 0x7fffff) | 0x800000;
    int64_t size = shift <= 0   ? (int64_t)scale << 23
                   : shift < 60 ? ((digits * scale >> (shift - 1)) + 1) / 2
                                : 0;
    return bits >> 31 ? -size : size;
}

void proto_put_varint(struct buffer *message, unsigned number, int64_t value)
{
    put_varint(message, number << 3 | WIRE_VARINT);
    put_varint(message, (uint64_t)value);
}

void proto_put_fixed32(struct buffer *message, unsigned number, uint32_t value)
{
    put_varint(message, number << 3 | WIRE_FIXED32);
    put_fixed(message, value, 4);
}

void proto_put_bytes(struct buffer *message, unsigned number, const void *bytes, size_t size)
{
    put_varint(message, number << 3 | WIRE_BYTES);
    put_varint(message, size);
    put_bytes(message, bytes, size);
}
