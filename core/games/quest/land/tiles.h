/* What a tile is made of: ground, and perhaps a prop that stands on it. */
#ifndef CORE_GAMES_QUEST_LAND_TILES_H
#define CORE_GAMES_QUEST_LAND_TILES_H

#include "core/karst.h"

/* Where two meet, the later is drawn over the edge of the earlier, and the void over any. */
enum quest_ground {
    VOID, /* what lies beyond a house or a cave */
    PALE_CLIFF,
    RED_CLIFF,
    DARK_CLIFF,
    DEEP_SEA, /* and beyond the open country */
    WATER,
    LAVA,
    FLOORBOARDS,
    FLAGSTONES,
    SANDSTONE,
    SETTS,
    COBBLES,
    TILLED,
    DIRT_ROAD,
    GRAVEL_ROAD,
    CLAY_ROAD,
    ASH_ROAD,
    SHINGLE,
    SAND,
    HARDPAN,
    DUNES,
    BASALT,
    CLINKER,
    CAVE_FLOOR,
    CAVE_MOSS,
    GRASS,
    MEADOW,
    WOODLAND,
    WILDWOOD,
    DUSK_GRASS,
    HEATH,
    MESA,
    CRAG,
    GROUNDS,
};

enum quest_prop {
    NO_PROP,
    /* These can be walked over. */
    FLOWERS,
    TUFT,
    FERN,
    REEDS,
    PEBBLES,
    SHELLS,
    TOADSTOOLS,
    BONES,
    EMBERS,
    DUNE_CREST,
    DRIFTWOOD,
    MIST,
    PUDDLE,
    LILY_PAD,
    CABBAGES,
    WHEAT,
    CARPET,
    PLINTH,
    ARCHWAY,
    /* So can these, whatever the ground. */
    PLANKS,
    STONE_BRIDGE,
    STAIRS,
    /* These are doors. */
    PORTAL,
    WAY_OUT,
    CAVE_MOUTH,
    TILED_HOUSE,
    THATCHED_HOUSE,
    SLATED_HOUSE,
    FORGE,
    CRYPT,
    /* The rest are solid. */
    BULK, /* a part of a prop that takes several tiles */
    OAK,
    YEW,
    PALM,
    DEAD_TREE,
    BUSH,
    STUMP,
    LOG_PILE,
    GIANT_TOADSTOOL,
    CACTUS,
    BOULDER,
    STALAGMITE,
    CRYSTAL,
    VENT,
    BASALT_STACK,
    RIBCAGE,
    MENHIR,
    PILLAR,
    BROKEN_PILLAR,
    HEADSTONE,
    STATUE,
    FENCE,
    LOW_WALL,
    RAMPART,
    HOUSE_WALL,
    PANELLING,
    TOWER,
    WATCHTOWER,
    FOUNTAIN,
    STALL,
    TENT,
    LIME_KILN,
    BOAT,
    HAYSTACK,
    BENCH,
    BARREL,
    CRATE,
    SIGNPOST,
    LAMP_POST,
    ANVIL,
    CAMPFIRE,
    BRAZIER,
    THRONE,
    DINING_TABLE,
    BED,
    BOOKCASE,
    HEARTH,
    PROPS,
};

struct quest_tile {
    uint8_t ground, prop;
};

static inline bool quest_is_cliff(enum quest_ground ground)
{
    return ground >= PALE_CLIFF && ground <= DARK_CLIFF;
}

static inline bool quest_is_footing(enum quest_ground ground)
{
    return ground > LAVA && ground < MESA;
}

static inline bool quest_is_road(enum quest_ground ground)
{
    return ground >= DIRT_ROAD && ground <= ASH_ROAD;
}

static inline bool quest_is_door(enum quest_prop prop)
{
    return prop >= PORTAL && prop < BULK;
}

static inline bool quest_is_walkable(struct quest_tile tile)
{
    return tile.prop < PORTAL && (tile.prop >= PLANKS || quest_is_footing(tile.ground));
}

#endif
