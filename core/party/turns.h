/* Sending turn frames. A member sends one for three reasons:
 *
 *     announce   it has something new of its own: an entry, a vote or a divergence
 *     repair     another's frame shows that it lacks something, and no third has sent that first
 *     resend     a turn has taken longer than it should; the gaps between these grow
 *
 * Each frame carries all that the member holds. So with no loss there is one frame from each member
 * a turn, and no frame is only an acknowledgement. */
#ifndef CORE_PARTY_TURNS_H
#define CORE_PARTY_TURNS_H

#include "core/party/node.h"

/* Restarts the timers, as the game has reached a new position. */
void turns_arrive(struct party *party);
/* Has a frame sent as soon as may be, as we have something new to say. */
void turns_announce(struct party *party);
/* Schedules or cancels a repair, by what the sender of a frame lacks. */
void turns_plan_reply(struct party *party, struct node_link *link, const struct turn_frame *frame);
/* Works out our slots after a turn frame, ours or another's, that ends at `end_us`. */
void turns_take_slot(struct party *party, struct node_link *link, int sender, int64_t end_us,
                     size_t size);
/* Whether a turn has waited for so long that frames may be getting lost. */
bool turns_are_late(const struct party *party);
/* Holds gossip back while a turn is late and frames are being lost, since it may be what they
 * collide with. So the turn has some tries on a clear channel before any patience runs out. */
void turns_pause_gossip(const struct party *party, struct node_link *link);
/* After a gossip frame, a turn that is late uses our slots for gossip, so as not to collide with
 * more of that. */
void turns_share_gossip_slots(const struct party *party, struct node_link *link);
/* From when the turn has been waiting with nothing new, and no announced wait to explain that. */
int64_t turns_waiting_since_us(const struct party *party);
/* How much longer the radio may lawfully take to bring an entry. An announcement of a wait can be
 * lost, or be unable to reach us, so nobody is late before this has passed too. */
int64_t turns_link_delay_us(const struct party *party);
/* Notes that a seat has no airtime for some seconds. */
void turns_note_quiet(struct party *party, int seat, uint32_t seconds);
/* Notes that airtime will delay our next resend, after a turn frame has been charged. Nobody is
 * late while we cannot ask them again. */
void turns_note_own_wait(struct party *party, const struct node_link *link);
void turns_compose(struct party *party, struct node_link *link, struct buffer *out);

#endif
