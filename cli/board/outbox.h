/* The games that wait on the disk for a board. Each URL has an outbox of its own. */
#ifndef CLI_BOARD_OUTBOX_H
#define CLI_BOARD_OUTBOX_H

#include <stdio.h>

#include "cli/base/store.h"
#include "replay/scores/entry.h"

enum { OUTBOX_MAX_LABEL = 128 };

/* Makes the outbox of a URL, and gives its folder. */
enum karst_status outbox_open(const char *url, struct path *outbox, struct karst_error *error);
/* Puts a copy of a recording in, unless it is there. One from another outbox is moved. */
enum karst_status outbox_add(const struct path *outbox, const char *path,
                             char digest[DIGEST_HEX_SIZE], struct karst_error *error);
/* Says the name by which its owner knows a waiting game. */
void outbox_label(const char *path, struct karst_text *text);
/* Prints how to send the games that wait in every outbox but `own`, which may be NULL. `url` is the
 * board that was asked for, or NULL. It returns how many games those are. */
size_t outbox_print_others(const struct path *own, const char *url, FILE *out);

#endif
