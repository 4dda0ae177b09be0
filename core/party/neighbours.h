/* The sessions that we hear directly, and the greetings by which nodes find each other.
 *
 * The body of a greeting is that of a gossip frame, after
 *
 *     u32   the id of the sender's log
 *     u8    a count, and for each session that it hears: u16 2 x its tag + 1 if that one has named
 *           the sender's in turn
 *
 * A neighbour that names our session hears us, and is not a replay attack. Until it has, we accept
 * nothing from it but the announcement of a wait. */
#ifndef CORE_PARTY_NEIGHBOURS_H
#define CORE_PARTY_NEIGHBOURS_H

#include "core/party/node.h"

static inline bool neighbour_is_heard(const struct party *party, const struct neighbour *neighbour)
{
    return !neighbour->retired && node_recent(party, neighbour->heard_us);
}

static inline bool neighbour_hears_us(const struct party *party, const struct neighbour *neighbour)
{
    return neighbour->proven && neighbour_is_heard(party, neighbour);
}

struct party_signal neighbour_signal(const struct neighbour *neighbour);

/* Starts our session on a link. */
void neighbours_open(struct party *party, struct node_link *link);
void neighbours_link_up(struct party *party, struct node_link *link);
/* Decrypts a frame into `room`, and gives its sender; or NULL if it is not of our party. */
struct neighbour *neighbours_receive(struct party *party, struct node_link *link,
                                     const struct envelope *envelope, uint8_t room[PARTY_MAX_FRAME],
                                     struct cursor *body);
/* The session of a node that we hear, or NULL. */
const struct neighbour *neighbours_find(const struct party *party, const struct node_link *link,
                                        uint32_t id);
/* The seats of the nodes that we hear on a link, or once did. */
unsigned neighbours_seats(const struct party *party, enum party_link which);
bool neighbours_are_lossy(const struct party *party, const struct node_link *link);

/* Reads the greeting that begins a body. True if it is the first to name our session. */
bool greeting_take(struct party *party, struct node_link *link, struct neighbour *from,
                   struct cursor *in);
/* A few slots, chosen at random but the same until our next frame. */
int64_t neighbours_scatter_us(const struct node_link *link);
int64_t greeting_due_us(const struct party *party, const struct node_link *link);
/* Whether a frame that is going anyway should be a greeting. */
bool greeting_is_wanted(const struct party *party, const struct node_link *link);
/* Returns how many sessions it names. */
int greeting_put(struct party *party, struct node_link *link, struct buffer *out);

#endif
