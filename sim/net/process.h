/* A simulated node's process: a member of the world, its recording and the bot that plays on it. */
#ifndef SIM_NET_PROCESS_H
#define SIM_NET_PROCESS_H

#include "sim/net/sim.h"

/* It resumes its recording, if a crash left it one that can be. */
void process_start(struct sim_member *member);
/* It dies with no goodbye, and loses some of what it had not synced. */
void process_crash(struct sim_member *member);
/* Frees all but its recording. */
void process_close(struct sim_member *member);

/* Takes over a datagram's bytes. A frozen process finds some of them waiting when it wakes. */
void process_receive(struct sim_member *member, struct sim_datagram datagram);
/* Does whatever is due. */
void process_wake(struct sim_member *member);
int64_t process_next_us(const struct sim_member *member);

#endif
