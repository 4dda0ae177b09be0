/* The checkers of the real-time protocol's guarantees, which docs/net-protocol.md lists.
 *
 * Some guarantees hold only between members that can reach each other. A fault is *parting* if it
 * can keep them apart, and only such a fault, at the right time, excuses anything. */
#ifndef SIM_NET_CHECKS_H
#define SIM_NET_CHECKS_H

#include "sim/net/sim.h"

/* A member has just confirmed a step. */
void check_step(struct sim_member *member, const struct run *run, const struct step *step);
void check_member_event(struct sim_member *member, const struct karst_net_event *event);
/* Its player has just given an input, which was accepted. */
void check_input_given(struct sim_member *member, const struct karst_input *input);
/* It has been told that its game differs. */
void check_accusation(struct sim_member *member);
/* It has just started, or is about to stop. */
void check_coming_or_going(struct sim_member *member);
/* Call this ten times a second. */
void check_world(struct net_sim *sim);
/* At the end of a run: that a resumed member's recording is the game that it has. */
void check_recording(struct sim_member *member);

#endif
