/* What grows or lies on each kind of ground, where nothing has been built. */
#include "core/games/quest/land/draft.h"
#include "core/games/quest/land/hash.h"

enum { MAX_GROWTHS = 8 };

/* Each with the tiles in 1,000 that have it. */
static const struct growth {
    uint8_t prop, share;
} growths[GROUNDS][MAX_GROWTHS] = {
    [SAND] = {{SHELLS, 22}, {TUFT, 26}, {PALM, 20}, {BOULDER, 6}, {DRIFTWOOD, 7}, {PEBBLES, 8}},
    [SHINGLE] = {{PEBBLES, 120}, {BOULDER, 50}, {SHELLS, 30}},
    [GRASS] = {{TUFT, 50}, {FLOWERS, 25}, {OAK, 22}, {BUSH, 10}, {BOULDER, 3}},
    [MEADOW] = {{FLOWERS, 150}, {TUFT, 70}, {OAK, 30}, {BUSH, 15}},
    [WOODLAND] = {{FERN, 70},
                  {TUFT, 40},
                  {TOADSTOOLS, 6},
                  {FLOWERS, 12},
                  {OAK, 60},
                  {STUMP, 5},
                  {GIANT_TOADSTOOL, 12},
                  {BOULDER, 6}},
    [WILDWOOD] = {{FERN, 150}},
    [DUSK_GRASS] = {{TUFT, 90},
                    {BONES, 10},
                    {MIST, 12},
                    {PEBBLES, 12},
                    {DEAD_TREE, 22},
                    {HEADSTONE, 26},
                    {BOULDER, 5}},
    [HEATH] = {{FLOWERS, 160}, {TUFT, 70}, {MIST, 14}, {DEAD_TREE, 45}, {YEW, 45}, {BUSH, 25}},
    [DUNES] = {{TUFT, 22}, {BONES, 5}, {PEBBLES, 10}, {DUNE_CREST, 45}, {CACTUS, 24}, {BOULDER, 4}},
    [HARDPAN] = {{PEBBLES, 40}, {BONES, 14}, {BOULDER, 34}, {DEAD_TREE, 12}},
    [MESA] = {{PEBBLES, 60}, {TUFT, 50}},
    [CRAG] = {{VENT, 60}, {PEBBLES, 60}},
    [BASALT] =
        {{EMBERS, 30}, {PEBBLES, 40}, {BONES, 4}, {VENT, 12}, {DEAD_TREE, 12}, {BASALT_STACK, 18}},
    [CLINKER] = {{EMBERS, 50}, {BASALT_STACK, 60}, {BOULDER, 15}, {VENT, 25}},
    [CAVE_FLOOR] = {{PEBBLES, 70}, {PUDDLE, 22}, {BONES, 4}, {STALAGMITE, 130}, {CRYSTAL, 40}},
    [CAVE_MOSS] = {{TOADSTOOLS, 110}, {FERN, 60}, {CRYSTAL, 110}, {GIANT_TOADSTOOL, 110}},
};

static enum quest_prop growth_on(enum quest_ground ground, uint32_t hash)
{
    int roll = (int)(hash % 1000);
    for (int i = 0; i < MAX_GROWTHS && growths[ground][i].prop; i++) {
        roll -= growths[ground][i].share;
        if (roll < 0)
            return growths[ground][i].prop;
    }
    return NO_PROP;
}

/* Trees stand in staggered rows, so that their tops close over the bushes between them. */
static enum quest_prop thicket_at(int x, int y, uint32_t hash)
{
    if (y % 2 == 0 && (x + y / 2) % 2 == 0)
        return hash % 4 ? YEW : OAK;
    return BUSH;
}

static bool is_by_solid(const struct quest_draft *draft, int x, int y)
{
    for (int i = 0; i < 9; i++)
        if (!quest_is_walkable(draft->land->tiles[y + i / 3 - 1][x + i % 3 - 1]))
            return true;
    return false;
}

static bool is_amid(const struct quest_draft *draft, int x, int y, enum quest_ground ground)
{
    const struct quest_tile *tile = &draft->land->tiles[y][x];
    return tile[-1].ground == ground && tile[1].ground == ground && !tile[-1].prop;
}

static enum quest_prop prop_for(const struct quest_draft *draft, int x, int y)
{
    const struct quest_tile *tile = &draft->land->tiles[y][x];
    uint32_t hash = quest_hash_at(~draft->seed, x, y);
    bool is_unclaimed = draft->claims[y][x] == UNCLAIMED;
    bool is_lush = tile->ground >= GRASS && tile->ground <= HEATH;
    if (tile->ground == WILDWOOD && is_unclaimed)
        return thicket_at(x, y, hash);
    if (is_lush && hash % 4 == 0 &&
        (draft->land->tiles[y - 1][x].ground == WATER ||
         draft->land->tiles[y + 1][x].ground == WATER))
        return REEDS;
    enum quest_prop prop = growth_on(tile->ground, hash);
    if (prop == DUNE_CREST)
        return is_amid(draft, x, y, DUNES) ? prop : NO_PROP;
    if (prop < BULK)
        return prop;
    /* Solid things stand apart; but a cave is narrow, so there they keep to the walls. */
    return is_unclaimed && is_by_solid(draft, x, y) == (y > COUNTRY_HEIGHT) ? prop : NO_PROP;
}

/* On the road's north side, where they hide nobody who is on it. */
static void line_road(struct quest_draft *draft)
{
    enum { SPACING = 13 };
    static const uint8_t markers[REGIONS] = {
        [SHORE] = PALM,           [FOREST] = OAK,          [GRAVEYARD] = LAMP_POST,
        [DESERT] = BROKEN_PILLAR, [LAVA_FIELDS] = BRAZIER, [LAIR] = BRAZIER,
    };
    for (int i = 0; i < draft->road_length; i += SPACING) {
        int x = draft->road[i].x, y = draft->road[i].y - 2;
        struct quest_tile *tile = &draft->land->tiles[y][x];
        if (draft->claims[y][x] == KEPT_CLEAR && !tile->prop && !is_by_solid(draft, x, y))
            tile->prop = markers[quest_band_at(draft, x, y)];
    }
}

void quest_scatter_props(struct quest_draft *draft)
{
    line_road(draft);
    for (int y = 1; y < LAND_HEIGHT - 1; y++) {
        for (int x = 1; x < LAND_WIDTH - 1; x++) {
            struct quest_tile *tile = &draft->land->tiles[y][x];
            if (tile->ground > LAVA && !tile->prop && draft->claims[y][x] <= KEPT_CLEAR)
                tile->prop = (uint8_t)prop_for(draft, x, y);
        }
    }
}
