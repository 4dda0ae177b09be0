/* Which art stands for each ground and each prop. */
#ifndef CORE_GAMES_QUEST_UI_SCENERY_LOOKS_H
#define CORE_GAMES_QUEST_UI_SCENERY_LOOKS_H

#include "core/games/quest/land/tiles.h"
#include "core/karst_ui.h"

struct quest_ground_look {
    const struct karst_sprite *texture, *edge;
    const struct karst_swatch *palette;
    const struct karst_swatch *flora; /* for the props on it that are local */
    bool fades;                       /* into the ground before it, with no line between them */
};

enum {
    PROP_LIES_FLAT = 1,
    PROP_MOVES = 2, /* its frames are shown in turn; otherwise they are variants */
    PROP_JOINS = 4, /* to its neighbours, as art/props_joined.art says */
    PROP_IS_LOCAL = 8,
    PROP_STRAYS = 16, /* by a pixel or two, so that the grid does not show */
};

struct quest_prop_look {
    const struct karst_sprite *sprite; /* or NULL */
    unsigned habits;
    const struct karst_swatch *palette; /* in place of its own, or NULL */
};

extern const struct quest_ground_look quest_ground_looks[GROUNDS];
extern const struct quest_prop_look quest_prop_looks[PROPS];

#endif
