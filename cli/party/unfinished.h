/* Finding a party's recording to resume, and judging what state it is in. */
#ifndef CLI_PARTY_UNFINISHED_H
#define CLI_PARTY_UNFINISHED_H

#include "cli/base/store.h"

/* Gives the latest party's recording in the data folder that has turns to play or signatures to
 * collect, and that no karst is writing. `game` and `nick` narrow the search, and may be NULL. */
enum karst_status unfinished_find(const struct karst_game *game, const char *nick,
                                  struct path *path, struct karst_error *error);

/* Whether this is the recording of a game that its member left. The others may not have heard, so
 * it can be resumed to tell them. */
bool unfinished_was_left(const char *path, const struct karst_player *member);

/* Whether the machine has started since the file was written. Only then can it have lost what the
 * disk reported as saved. A file from the future counts, since a machine whose clock has no battery
 * restarts at an earlier time. */
bool unfinished_may_be_cut(const char *path);

#endif
