/* The games that are built in. Each folder core/games/NAME defines a plug-in's table,
 * `NAME_plugin`, and the build lists the folders in games.inc, so adding a game touches no other
 * file. */
#ifndef CORE_BUILTIN_LIST_H
#define CORE_BUILTIN_LIST_H

#include "core/base.h"

/* Ends with NULL. The first is the game that is played when none is named. */
extern const struct karst_plugin *const builtins[];

/* The folder that a table came from, if the table or a copy of it is built in; else NULL. */
const struct karst_plugin *builtin_of(const struct karst_game *game);
/* Whether this very table is built in, and so will last as long as the program. */
bool builtin_is_table(const struct karst_game *game);

#endif
