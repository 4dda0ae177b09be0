/* Reading what a user of karst.h asks for. */
#ifndef REPLAY_SESSION_OPTIONS_H
#define REPLAY_SESSION_OPTIONS_H

#include "core/bytes.h"

/* Starts libsodium, adopts a game's table and makes a settled set-up. `options` may be NULL, and
 * `known` gets them at our size. The set-up points to `table`, and to `file`, which must be freed.
 */
enum karst_status options_read(const struct karst_game *game, const struct karst_options *options,
                               struct karst_game *table, struct karst_options *known,
                               struct karst_setup *setup, struct buffer *file,
                               struct karst_error *error);
enum karst_status start_sodium(struct karst_error *error);

#endif
