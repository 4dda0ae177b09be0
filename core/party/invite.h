/* Inviting to a game, answering, and starting it. Users know an invite as a call. The messages are:
 *
 *     invite   8 bytes of commitment, u8 1 if the seed is chosen, and a set-up whose players are
 *              ignored; or no bytes at all, to withdraw it
 *     answer   u32 the inviter's id, varint the invite's number, and then u8 1 and 8 bytes of share
 *              to join; u8 2 to stay; or u8 3 and varint the rules version that it has, or 0
 *     start    varint the invite's number, the 16 bytes of secret, and for each seat after the
 *              inviter's: u32 id, its share
 *
 * The commitment is the start of the BLAKE2b-256 of the secret. The BLAKE2b-256 of the invite and
 * the start together gives the game's id, 16 bytes, and then its seed, a u64, unless that was
 * chosen. A joiner gives its share without knowing the secret, and the inviter cannot change the
 * secret on seeing the shares. */
#ifndef CORE_PARTY_INVITE_H
#define CORE_PARTY_INVITE_H

#include "core/party/node.h"

/* Begins the game that we joined if its start has come, and chooses the invite that is open. */
void invite_review(struct party *party);

#endif
