/* Finding the game that `party --resume` goes on with when no file is named. */
#ifndef CLI_PARTY_UNFINISHED_H
#define CLI_PARTY_UNFINISHED_H

#include "cli/base/store.h"

/* Gives the latest party's recording in the data folder that has turns to play or signatures to
 * collect, and that no karst is writing. `game` and `nick` narrow the search, and may be NULL. */
enum karst_status unfinished_find(const struct karst_game *game, const char *nick,
                                  struct path *path, struct karst_error *error);

#endif
