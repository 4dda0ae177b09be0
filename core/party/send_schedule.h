/* When the radio may send. The hour's airtime is spent so that a node slows down but never stops.
 *
 * A frame may go only if what it leaves is enough to go on at 80% of the band's rate until every
 * earlier frame has left the hour. The rest of the allowance can be spent at once. New entries and
 * messages must leave a little more, so that a delay falls on the start of a turn, where it is
 * announced, and not on a retransmission. An invite must leave more again, so that a game does not
 * begin short of airtime. Only first contact, which on a slow link takes more than can be spent at
 * once, may go on until half of the rate is left.
 *
 * Every frame is admitted as if it were a short one. A reserve covers the longest frame, and one
 * more to announce a wait. */
#ifndef CORE_PARTY_SEND_SCHEDULE_H
#define CORE_PARTY_SEND_SCHEDULE_H

#include "core/party/node.h"

/* A node's slot for gossip lasts this many of the link's, which is enough for a frame of some
 * length. */
enum { GOSSIP_SLOTS = 3 };
/* The most slots between two resends early in a turn, with their jitter and skipped rounds. */
enum { RESEND_SLOTS = 42 };

void schedule_open(struct party *party, struct node_link *link);
/* The time in which a node that is being paced gets a few tries at a frame; 0 without a radio. */
int64_t schedule_hop_us(const struct radio *radio);

/* How long we would have to wait after a frame of this size, if that is worth announcing; or 0. */
uint32_t schedule_quiet_s(struct party *party, size_t size, enum priority next);
/* Whether the hour has room for a frame that does nothing but announce a wait. */
bool schedule_can_announce(struct party *party);
/* The largest gossip frame for now. During a game, a long one could use airtime that turns need, or
 * outlast its slot and collide with a turn that is late. */
size_t schedule_gossip_size(const struct party *party, const struct node_link *link,
                            bool turn_is_late);
/* How long after a frame of chat the turns have the radio to themselves, if they need it. */
int64_t schedule_yield_us(const struct party *party, int64_t airtime_us);
/* Charges a frame, and gives its airtime. */
int64_t schedule_spend(struct party *party, size_t size);

/* Our slots if we come `ahead` slots after a turn frame's end, in a round of `count`. Slots are
 * longer after a frame of some `size`, since the answers will be much like it. */
struct send_slots schedule_turn_slots(const struct party *party, const struct node_link *link,
                                      int ahead, int count, int64_t end_us, size_t size);
/* Our first slot from then on. */
int64_t schedule_align_us(const struct send_slots *slots, int64_t from_us);
/* After a gossip frame, `count` nodes take turns to send, `ahead` of them before us. */
void schedule_gossip_slot(struct node_link *link, int ahead, int count, int64_t end_us);
/* Does that in order of id, with the frame's sender last. After a greeting, when some nodes may not
 * know of others yet, they go in the order in which it named them instead. */
void schedule_after_gossip(struct party *party, struct node_link *link, uint32_t sender,
                           int64_t end_us);

#endif
