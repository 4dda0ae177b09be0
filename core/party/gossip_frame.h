/* The body of a gossip frame is a run of items, each known by its first byte:
 *
 *     0x00 + bits   the status of a log: unless bit 0 says that it is the sender's own, u32 id and
 *                   varint time since anybody heard its node, in 8 s and rounded up; varint number
 *                   of the last message held; if bit 1, varint bytes held of the next
 *     0x80 and up   a piece (message_log.h) of the log in the last status
 *     0x10          u8 with bit (id mod 8) set for each neighbour that is to send its status
 *     0x11          varint seconds for which the sender has no airtime
 *     0x12, 0x13    a ping; a pong: u16 tag, u8 frames received, u8 of how many, u8 -dBm */
#ifndef CORE_PARTY_GOSSIP_FRAME_H
#define CORE_PARTY_GOSSIP_FRAME_H

#include "core/radio/airtime.h"

enum gossip_item { ITEM_ASK = 0x10, ITEM_QUIET, ITEM_PING, ITEM_PONG };
enum { STATUS_OWN = 1, STATUS_PARTIAL = 2, STATUS_MAX = 1 + 4 + 2 + 5 + 4, ASK_SIZE = 2 };
enum { AGE_UNIT_US = 8 * SECOND_US, MAX_AGE = 16383 };

static inline unsigned ask_bit(uint32_t id)
{
    return 1U << id % 8;
}

#endif
