/* What a tile is made of: ground, and perhaps a prop that stands on it. */
#ifndef CORE_GAMES_QUEST_LAND_TILES_H
#define CORE_GAMES_QUEST_LAND_TILES_H

#include "core/karst.h"

enum quest_ground {
    VOID,     /* what lies beyond a house or a cave */
    DEEP_SEA, /* and beyond the open country */
    GRASS,
    GROUNDS,
};

enum quest_prop {
    NO_PROP,
    PROPS,
};

struct quest_tile {
    uint8_t ground, prop;
};

#endif
