/* Advancing the game from one position to the next.
 *
 * Each member makes one entry at each position: its input if it is due, and an empty one if not.
 * Entries are accepted only with a hash equal to our own, and the turn is played once every
 * member's is held. So no two members are more than one position apart, and none passes a hash that
 * differs. */
#ifndef CORE_PARTY_LOCKSTEP_H
#define CORE_PARTY_LOCKSTEP_H

#include "core/party/node.h"

/* Opens and starts the session of a new game, in place of the last. */
enum karst_status lockstep_open(struct party *party, const struct karst_setup *setup, int seat,
                                bool seed_chosen, struct karst_error *error);
void lockstep_close(struct party *party);

enum karst_status lockstep_apply(struct party *party, const struct step *step,
                                 struct karst_error *error);
/* Drops every seat but `members`. */
void lockstep_regroup(struct party *party, unsigned members);
void lockstep_request_drop(struct party *party, unsigned seats);
/* Plays every turn, and casts every vote, that follows from what is held now. */
void lockstep_advance(struct party *party);
/* Requests drops, or gives up, if the turn has waited longer than config.patience_us. */
void lockstep_check_timeout(struct party *party);

#endif
