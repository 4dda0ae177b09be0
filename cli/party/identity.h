/* Who we are, and whom we have met. Under the data folder:
 *
 *     keys/NICK.key    our Ed25519 seed for that nick, readable by nobody else
 *     known/NICK.pub   the public key that a nick had when we first met it
 *
 * Each holds 32 bytes in hex. A file for each nick lets any number of nodes share a home. */
#ifndef CLI_PARTY_IDENTITY_H
#define CLI_PARTY_IDENTITY_H

#include "core/party/party.h"

/* Gives a named player its key, which is made on first use if `may_make`. */
enum karst_status identity_load(struct karst_player *player, uint8_t secret[PARTY_SECRET_SIZE],
                                bool may_make, struct karst_error *error);

/* False if we know that nick by another key. A new nick is remembered. */
bool identity_matches(const struct karst_player *player);
/* From now on that nick is known by this key. */
enum karst_status identity_trust(const struct karst_player *player, struct karst_error *error);

#endif
