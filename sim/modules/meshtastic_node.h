/* What the two halves of an emulated Meshtastic node share: its settings with the handshake that
 * reports them, and its packets. */
#ifndef SIM_MODULES_MESHTASTIC_NODE_H
#define SIM_MODULES_MESHTASTIC_NODE_H

#include "core/radio/protobuf.h"
#include "sim/modules/emulated_module.h"

/* A message to be filled in, which lasts until the end of the enclosing block. */
#define MESSAGE() (&(struct buffer){.data = (uint8_t[512]){0}, .capacity = 512, .lent = true})

static inline void put_message(struct buffer *outer, unsigned number, const struct buffer *inner)
{
    proto_put_bytes(outer, number, inner->data, inner->size);
}

/* As protobuf has it, a plain field that is 0 is left out. */
static inline void put_unless_zero(struct buffer *message, unsigned number, int64_t value)
{
    if (value)
        proto_put_varint(message, number, value);
}

uint32_t float_bits(float value);

/* Chooses its settings from `tuning`, as its owner would have. */
void meshtastic_choose_settings(struct emulated_module *device);
/* Tunes the radio by those settings. */
void meshtastic_tune(struct emulated_module *device);

uint32_t meshtastic_number(const struct emulated_module *device);
/* The airtime that its region allows in an hour. */
int64_t meshtastic_allowance_us(const struct emulated_module *device);
/* The byte by which a channel is known on the air; 0 if that index is disabled. */
uint8_t meshtastic_channel_hash(const struct emulated_module *device, int64_t index);

/* Puts a step of the handshake, from 0, in a FromRadio. False if it is the last. */
bool meshtastic_handshake(const struct emulated_module *device, int step, uint32_t nonce,
                          struct buffer *from_radio);

#endif
