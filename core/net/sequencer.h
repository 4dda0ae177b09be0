/* What the host puts in the log: seats as they are taken and left, turns, hashes and the end. */
#ifndef CORE_NET_SEQUENCER_H
#define CORE_NET_SEQUENCER_H

#include "core/net/node.h"

/* A player who wants a seat, with the members of struct net_player that bear on which. */
struct net_applicant {
    struct karst_player who;
    uint64_t token, former_token;
    unsigned former_seats;
};

/* Begins a world if the log is empty, and seats our own players. */
void sequencer_begin(struct net *net);
/* Gives a player a seat, unless it has one. False if there is none. */
bool sequencer_seat(struct net *net, const struct net_applicant *applicant);
/* Seats those of our own players who can be. False if some cannot. */
bool sequencer_seat_own(struct net *net);
void sequencer_release(struct net *net, int seat);
void sequencer_close_turn(struct net *net);

#endif
