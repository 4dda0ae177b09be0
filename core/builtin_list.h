/* The games that are built in. The build lists the folders of core/games in games.inc. */
#ifndef CORE_BUILTIN_LIST_H
#define CORE_BUILTIN_LIST_H

#include "core/builtin.h"

/* Ends with NULL. The first is the game that is played when none is named. */
extern const struct builtin *const builtins[];

/* The folder that a table came from, if the table or a copy of it is built in; else NULL. */
const struct builtin *builtin_of(const struct karst_game *game);
/* Whether this very table is built in, and so will last as long as the program. */
bool builtin_is_table(const struct karst_game *game);

#endif
