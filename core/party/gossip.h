/* Spreading every node's log to every other node.
 *
 * A node serves only its neighbours. While one of them lacks something, it retransmits from the
 * point that the furthest behind has reached. Other nodes' messages wait longer than its own, and
 * longer again when somebody else is heard sending them, so where all hear all nothing is relayed.
 */
#ifndef CORE_PARTY_GOSSIP_H
#define CORE_PARTY_GOSSIP_H

#include "core/party/node.h"

/* An acknowledgement is delayed by this many slots. */
enum { ACKNOWLEDGE_SLOTS = 6 };

/* Adds to our own log. False if memory ran out. */
bool gossip_publish(struct party *party, enum message_kind kind, const struct buffer *body);
/* Adds a piece to a peer's log, and gives the message that it completes, or NULL. */
const struct message *gossip_take(struct party *party, struct known_node *peer,
                                  const struct piece *piece);
/* A neighbour may be new, so every log is offered again from its start. */
void gossip_welcome(struct party *party, struct node_link *link);
/* Notes which messages led up to the game that is beginning. */
void gossip_note_start(struct party *party);
/* A neighbour has been heard in the game, and so needs none of those. */
void gossip_note_playing(struct party *party, struct neighbour *neighbour);

/* Works out each link's gossip_us again. */
void gossip_plan(struct party *party);
/* When to send what a neighbour is seen to lack of a log, and when to retransmit it. */
int64_t gossip_supply_us(struct party *party, const struct node_link *link,
                         const struct known_node *peer);
int64_t gossip_retry_us(struct party *party, const struct node_link *link,
                        const struct known_node *peer);
/* Writes the body of a frame, and returns whether there is chat in it. */
bool gossip_compose(struct party *party, struct node_link *link, struct buffer *out);
void gossip_put_quiet(uint32_t seconds, struct buffer *out);

/* Whether our neighbours have all that we have, and know what we have. */
bool gossip_settled(const struct party *party, const struct node_link *link, bool members_only);
/* Whether a neighbour lacks any of a log. */
bool gossip_is_wanted(const struct party *party, const struct known_node *peer);
/* Whether a neighbour lacks a message that we hold and that comes well before a piece. */
bool gossip_lacks_before(const struct party *party, const struct node_link *link,
                         const struct known_node *peer, const struct piece *piece);
int gossip_chat_queued(const struct party *party);

#endif
