/* Copying another member's log: the bytes that have come, and the chunks to ask for.
 *
 * A copy begins at our last hash entry, not at our end. The bytes up to our end are compared and
 * not appended, and if they are the same then the source's log goes on from ours. Otherwise the two
 * have forked.
 *
 * Chunks are asked for a window at a time. The window shrinks when their round trip grows, so that
 * a newcomer does not fill the host's uplink and delay the turns that are queued behind. */
#ifndef CORE_NET_COPY_H
#define CORE_NET_COPY_H

#include "core/net/log.h"
#include "core/net/message.h"

/* A zeroed one may be closed. */
struct log_copy {
    uint64_t epoch;      /* of the source */
    uint64_t held;       /* the source's bytes that have been compared or taken */
    uint64_t source_end; /* as far as is known */
    bool is_verified;    /* the source's log goes on from ours */
    bool has_forked;

    /* Private. */
    struct buffer taken; /* bytes beyond our end, from `used` on */
    size_t used;
    struct log_chunk *chunks; /* NULL while none are needed */
    int window;
    int64_t round_trip_us, least_round_trip_us;
};

void copy_begin(struct log_copy *copy, const struct net_log *log, const struct net_status *source);
void copy_close(struct log_copy *copy);

/* Takes some of the source's bytes, if they reach back to what is held. `source_end` is where its
 * log ended when it sent them. */
enum karst_status copy_take(struct log_copy *copy, const struct net_log *log, uint64_t offset,
                            struct cursor bytes, uint64_t source_end, struct karst_error *error);
/* Gives the payload of the next entry, if all of it has come. An entry that is too long to be one
 * comes as a cursor that has failed. The payload lasts until the next copy_take(). */
bool copy_next_entry(struct log_copy *copy, const struct net_log *log, struct cursor *payload);

/* Writes a fetch message, and says whether it asks for anything. */
bool copy_ask(struct log_copy *copy, int64_t now_us, struct buffer *out);
/* Reads a chunk message. Its bytes wait for copy_take_chunk(). */
void copy_receive(struct log_copy *copy, const struct net_log *log, struct cursor *in,
                  int64_t now_us);
/* Whether the chunk that is needed next has come; and copy_take() of it. */
bool copy_has_chunk(const struct log_copy *copy);
enum karst_status copy_take_chunk(struct log_copy *copy, const struct net_log *log,
                                  struct karst_error *error);
/* Frees the room for chunks, until more are asked for. */
void copy_free_chunks(struct log_copy *copy);
size_t copy_allocated_bytes(const struct log_copy *copy);

#endif
