/* karst's own games. Each folder core/games/NAME defines `NAME_builtin`, and the build lists the
 * folders in games.inc, so adding a game touches no other file. */
#ifndef CORE_BUILTIN_H
#define CORE_BUILTIN_H

#include "core/base.h"

struct fast_loop; /* see core/match.h */

struct builtin {
    struct karst_plugin plugin;
    /* The one thing that a plug-in cannot have. The list ends with a zeroed entry. */
    const struct fast_loop *fast_loops;
};

/* Ends with NULL. The first is the game that is played when none is named. */
extern const struct builtin *const builtins[];

/* The folder that a table came from, if the table or a copy of it is built in; else NULL. */
const struct builtin *builtin_of(const struct karst_game *game);
/* Whether this very table is built in, and so will last as long as the program. */
bool builtin_is_table(const struct karst_game *game);

#endif
