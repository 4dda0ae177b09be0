#include "core/games/quest/land/draft.h"

#include <string.h>

#include "core/games/quest/land/hash.h"

const struct quest_soil quest_soils[REGIONS] = {
    [SHORE] = {SAND, SHINGLE, DIRT_ROAD, COBBLES, VOID, 76},
    [VILLAGE] = {GRASS, MEADOW, DIRT_ROAD, COBBLES, VOID, 105},
    [FOREST] = {WOODLAND, WILDWOOD, DIRT_ROAD, COBBLES, PALE_CLIFF, 116},
    [GRAVEYARD] = {DUSK_GRASS, HEATH, GRAVEL_ROAD, SETTS, PALE_CLIFF, 110},
    [CAVES] = {CAVE_FLOOR, CAVE_MOSS, CAVE_FLOOR, SETTS, DARK_CLIFF, 90},
    [DESERT] = {DUNES, HARDPAN, CLAY_ROAD, SANDSTONE, RED_CLIFF, 84},
    [LAVA_FIELDS] = {BASALT, CLINKER, ASH_ROAD, FLAGSTONES, DARK_CLIFF, 100},
    [LAIR] = {BASALT, CLINKER, ASH_ROAD, FLAGSTONES, VOID, 100},
};

int quest_roll(struct quest_draft *draft, int least, int most)
{
    uint32_t roll = quest_hash_at(draft->seed, (int)draft->rolls++, -1);
    return least + (int)((roll >> 16) * (uint32_t)(most - least + 1) >> 16);
}

static int height_at(uint32_t seed, int x, int y)
{
    return (int)(quest_hash_at(seed, x, y) >> 24);
}

int quest_noise(uint32_t seed, int x, int y, int scale)
{
    int side = 1 << scale, column = x >> scale, row = y >> scale;
    int east = x & (side - 1), south = y & (side - 1), west = side - east;
    int upper = height_at(seed, column, row) * west + height_at(seed, column + 1, row) * east;
    int lower =
        height_at(seed, column, row + 1) * west + height_at(seed, column + 1, row + 1) * east;
    return (upper * (side - south) + lower * south) >> 2 * scale;
}

enum quest_region quest_band_at(const struct quest_draft *draft, int x, int y)
{
    int region = LAIR;
    if (y >= COUNTRY_HEIGHT)
        return CAVES;
    while (region > SHORE && y >= draft->south_edges[region][x])
        region--;
    return (enum quest_region)region;
}

void quest_keep_clear(struct quest_draft *draft, struct quest_spot middle, int reach)
{
    for (int y = middle.y - reach; y <= middle.y + reach; y++)
        for (int x = middle.x - reach; x <= middle.x + reach; x++)
            if (draft->claims[y][x] == UNCLAIMED)
                draft->claims[y][x] = KEPT_CLEAR;
}

void quest_lay_blob(struct quest_draft *draft, struct quest_spot middle, int across, int down,
                    enum quest_ground ground)
{
    for (int dy = -down; dy <= down; dy++) {
        for (int dx = -across; dx <= across; dx++) {
            int x = middle.x + dx, y = middle.y + dy;
            int distance = 256 * dx * dx / (across * across) + 256 * dy * dy / (down * down);
            if (distance < 256 - quest_noise(draft->seed + ground, x, y, 2) / 2 &&
                draft->claims[y][x] == UNCLAIMED)
                draft->land->tiles[y][x].ground = (uint8_t)ground;
        }
    }
}

void quest_measure(struct quest_draft *draft, const struct quest_spot *starts, int count, int limit)
{
    enum { RING = 8192 }; /* far more than the edge of a flood ever holds */
    static const int ways[WAYS] = {-LAND_WIDTH, LAND_WIDTH, 1, -1};
    const struct quest_tile *tiles = (const void *)draft->land->tiles;
    const uint8_t *claims = (const void *)draft->claims;
    uint8_t *steps = (void *)draft->steps;
    uint16_t queue[RING];
    unsigned head = 0, tail = 0;
    memset(steps, UNREACHED, sizeof draft->steps);
    for (int i = 0; i < count; i++) {
        queue[tail++] = (uint16_t)quest_tile_number(starts[i]);
        steps[quest_tile_number(starts[i])] = 0;
    }
    while (head != tail && steps[queue[head % RING]] < limit) {
        int from = queue[head++ % RING], further = quest_clamp(steps[from] + 1, 0, UNREACHED - 1);
        for (int way = 0; way < WAYS; way++) {
            int to = from + ways[way];
            if (steps[to] == UNREACHED && quest_is_walkable(tiles[to]) && claims[to] != STOOD_ON) {
                steps[to] = (uint8_t)further;
                queue[tail++ % RING] = (uint16_t)to;
            }
        }
    }
}

bool quest_is_near_haven(const struct quest_draft *draft, struct quest_spot spot, int tiles)
{
    for (int i = 0; i < draft->haven_count; i++)
        if (quest_tiles_apart(draft->havens[i], spot) <= tiles)
            return true;
    return false;
}
