/* The wire format of Protocol Buffers, as far as Meshtastic needs it.
 *
 * A message is a run of fields. Each begins with a varint of 8 x its number + its type, and the
 * type says what follows: 0 a varint, 1 eight bytes, 2 a varint length and that many bytes, 5 four
 * bytes. Fixed sizes are little-endian, and a negative number is the varint of its 64 bits. */
#ifndef CORE_RADIO_PROTOBUF_H
#define CORE_RADIO_PROTOBUF_H

#include "core/bytes.h"

/* A field has a value or bytes, and the other is empty. */
struct proto_field {
    uint64_t number, value;
    struct cursor bytes;
};

/* Reads the next field. False at the end, and also if the message is malformed: it has then
 * failed. */
bool proto_next(struct cursor *message, struct proto_field *field);
/* Whether every field can be read. Messages inside it are not looked into. */
bool proto_is_whole(struct cursor message);

/* The last field of a number. One that is left out is all zeros, its number too. */
struct proto_field proto_find(struct cursor message, uint64_t number);
/* Its value, of which no field here has more than 32 bits. */
static inline uint32_t proto_value(struct cursor message, uint64_t number)
{
    return (uint32_t)proto_find(message, number).value;
}
static inline struct cursor proto_bytes(struct cursor message, uint64_t number)
{
    return proto_find(message, number).bytes;
}

/* The float with these bits, times `scale`, to the nearest whole number. A float of 2^23 or more
 * counts as that much. */
int64_t proto_float_times(uint32_t bits, int32_t scale);

void proto_put_varint(struct buffer *message, unsigned number, int64_t value);
void proto_put_fixed32(struct buffer *message, unsigned number, uint32_t value);
void proto_put_bytes(struct buffer *message, unsigned number, const void *bytes, size_t size);

#endif
