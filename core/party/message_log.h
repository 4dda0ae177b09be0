/* Our copy of one node's numbered messages. Everything but the turns travels this way, so the
 * same code relays, splits, retransmits and orders all of it.
 *
 * A log keeps only the latest message of each kind, and recent chat. A piece of a message
 * therefore says which kept message comes before it, and a newcomer is not sent what no longer
 * matters. */
#ifndef CORE_PARTY_MESSAGE_LOG_H
#define CORE_PARTY_MESSAGE_LOG_H

#include "core/party/party.h"

/* lobby.h, invite.h and closing.h describe the bodies. Unknown kinds are relayed and ignored. */
enum message_kind {
    MESSAGE_CARD,
    MESSAGE_INVITE,
    MESSAGE_ANSWER,
    MESSAGE_START,
    MESSAGE_CHAT,
    MESSAGE_SIGNATURES,
    MESSAGE_EVIDENCE, /* never sent by radio */
    MESSAGE_AWAY,
    MESSAGE_KINDS = 16,
};

enum { MESSAGE_MAX_SIZE = 2 * 4096, EVIDENCE_MAX_SIZE = 4 << 20 };

struct message {
    uint32_t number; /* from 1 */
    enum message_kind kind;
    int64_t taken_us;
    size_t size;
    uint8_t *body;
};

/* A position in a log: after message `number`, and `offset` bytes into the next. */
struct log_mark {
    uint32_t number, offset;
};

/* Some bytes of a message. */
struct piece {
    uint32_t after, number;
    enum message_kind kind;
    size_t size, offset; /* of the message; of the piece in it */
    struct cursor bytes;
};

/* A zeroed log is empty. */
struct message_log {
    struct log_mark have;
    struct message unfinished;
    int count;
    struct message kept[MESSAGE_KINDS + PARTY_KEPT_CHAT]; /* by number */
};

static inline bool mark_before(struct log_mark a, struct log_mark b)
{
    return a.number < b.number || (a.number == b.number && a.offset < b.offset);
}

static inline struct cursor message_body(const struct message *message)
{
    return message ? cursor_over(message->body, message->size) : (struct cursor){.failed = true};
}

void log_free(struct message_log *log);
/* Takes a piece if it is the next, and gives the message that it completes, or NULL. */
const struct message *log_take(struct message_log *log, const struct piece *piece, int64_t now_us);
/* Forgets the message of this number, and all later ones. */
void log_cut(struct message_log *log, uint32_t number);
void log_forget_chat(struct message_log *log, int64_t before_us);

const struct message *log_latest(const struct message_log *log, enum message_kind kind);
/* Gives the rest of the first message after a mark, or false if there is none for this link. */
bool log_next(const struct message_log *log, struct log_mark from, enum party_link link,
              struct piece *piece);

/*     u8       0x80 + 0x40 if there is a gap + 0x20 if it is split + kind
 *     varint   number
 *     varint   the number before it, if there is a gap
 *     varint   size of the message, and varint offset, if it is split
 *     varint   length, and the bytes
 *
 * Encoding cuts the piece down to what fits in `room`, and is false if nothing worth sending does.
 */
enum { PIECE_BIT = 0x80 };
bool piece_encode(struct piece *piece, size_t room, struct buffer *out);
/* `head` is the first byte, which has been read. */
void piece_decode(struct cursor *in, unsigned head, struct piece *piece);
struct log_mark piece_end(const struct piece *piece);

#endif
