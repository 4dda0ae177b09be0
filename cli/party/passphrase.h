/* The party's passphrase. It is never an argument, since any user of a machine can read those. */
#ifndef CLI_PARTY_PASSPHRASE_H
#define CLI_PARTY_PASSPHRASE_H

#include "cli/loop/loop.h"
#include "core/party/party.h"

/* Derives the key from the first line of `path`; if that is NULL, from KARST_PASSPHRASE, which is
 * then kept from any program that we start; failing that, from what is typed at the terminal. */
enum karst_status passphrase_key(const char *path, struct loop *loop, uint8_t key[PARTY_KEY_SIZE],
                                 struct karst_error *error);

#endif
