/* One of karst's own games. Each folder core/games/NAME defines `NAME_builtin`, and the build finds
 * the folders, so adding a game touches no other file. */
#ifndef CORE_BUILTIN_H
#define CORE_BUILTIN_H

#include "core/base.h"

struct fast_loop; /* see core/match_loop.h */

struct builtin {
    struct karst_plugin plugin;
    /* The one thing that a plug-in cannot have. The list ends with a zeroed entry. */
    const struct fast_loop *fast_loops;
};

#endif
