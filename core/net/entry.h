/* An entry of a world's log is a varint size and then that much payload. The first payload is the
 * set-up, as core/setup.h encodes it. An empty one is a turn in which every seat is idle. Any other
 * is a turn, a join or a leave as core/step.h encodes it, or one of these notes:
 *
 *     claim     u8 16, u8 seat, u64 token    the player with that token now has the seat
 *     release   u8 17, u8 seat               nobody has
 *     skip      u8 18, u8 seat               the rules refused the seat's next input
 *     chat      u8 19, u8 seat, string
 *     hash      u8 20, u64                   the log's `check` before this entry
 *     end       u8 21
 *
 * A seat's inputs, skips and lines of chat are numbered together, from its claim. So every member
 * knows from the log alone which of them have been taken, and any can go on as the host. */
#ifndef CORE_NET_ENTRY_H
#define CORE_NET_ENTRY_H

#include "core/step.h"
#include "core/text.h"

enum entry_kind {
    ENTRY_STEP,
    ENTRY_CLAIM = 16,
    ENTRY_RELEASE,
    ENTRY_SKIP,
    ENTRY_CHAT,
    ENTRY_HASH,
    ENTRY_END,
};

enum { ENTRY_MAX = STEP_ENCODED_MAX };

struct log_entry {
    enum entry_kind kind;
    int seat;        /* of a note */
    uint64_t number; /* a token or a hash */
    char words[TEXT_MAX_CHAT + 1];
    struct step step;
};

void entry_encode(const struct log_entry *entry, struct buffer *payload);
/* False unless the payload is an entry in its one canonical form. */
bool entry_decode(struct log_entry *entry, const uint8_t *payload, size_t size);

#endif
