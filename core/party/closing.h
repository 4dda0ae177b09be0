/* The ways in which a game stops, and the time for which a node still answers. The messages are:
 *
 *     signatures   any number of: u8 seat, its Ed25519 signature of the digest
 *     evidence     the game's id, and an `evidence` of evidence.h */
#ifndef CORE_PARTY_CLOSING_H
#define CORE_PARTY_CLOSING_H

#include "core/party/node.h"

void closing_begin(struct party *party);
/* Stops the game as finished, and signs it. */
void closing_finish(struct party *party);
void closing_sign(struct party *party);
void closing_take_signature(struct party *party, int seat, const uint8_t *signature);
/* Takes the signatures in a peer's log. */
void closing_collect(struct party *party, const struct known_node *peer);
/* Extends the deadline, as a signature is queued behind chat that is still arriving. */
void closing_prolong(struct party *party);

/* Stops the game because a seat has another hash, or notes one more such report. */
void closing_diverge(struct party *party, const struct heard *heard);
/* Stops because we will not play the next turn with the entries that we hold. */
void closing_refuse(struct party *party);
void closing_take_evidence(struct party *party, const struct known_node *peer);

void closing_abandon(struct party *party, enum party_ending ending);
/* Whether everything has been sent and acknowledged, by all or by the members of the game. */
bool closing_all_sent(const struct party *party, bool members_only);
/* When to call closing_end(), which goes back to the lobby. */
int64_t closing_due_us(const struct party *party);
void closing_end(struct party *party);

#endif
