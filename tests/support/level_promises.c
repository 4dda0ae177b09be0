#include "tests/support/level_promises.h"

void level_flood(const struct crawl_level *level, unsigned passage, bool reached[SQUARES])
{
    int stack[SQUARES], count = 0;
    for (int square = 0; square < SQUARES; square++) {
        reached[square] = level->terrain[square] == TERRAIN_STAIRS_UP;
        if (reached[square])
            stack[count++] = square;
    }
    while (count > 0) {
        int x = stack[--count] % MAP_WIDTH, y = stack[count] / MAP_WIDTH;
        for (int row = greater(y - 1, 0); row <= lesser(y + 1, MAP_HEIGHT - 1); row++)
            for (int column = greater(x - 1, 0); column <= lesser(x + 1, MAP_WIDTH - 1); column++) {
                int next = row * MAP_WIDTH + column;
                if (!reached[next] && crawl_terrains[level->terrain[next]].passage & passage) {
                    reached[next] = true;
                    stack[count++] = next;
                }
            }
    }
}

static bool is_stairs(int terrain)
{
    return terrain == TERRAIN_STAIRS_UP || terrain == TERRAIN_STAIRS_DOWN ||
           terrain == TERRAIN_CAVE_MOUTH;
}

static const char *broken_by_terrain(const struct crawl_level *level, int number,
                                     const bool reached[SQUARES])
{
    int counts[TERRAIN_KINDS] = {0};
    for (int square = 0; square < SQUARES; square++) {
        int x = square % MAP_WIDTH, y = square / MAP_WIDTH, terrain = level->terrain[square];
        bool is_border = x == 0 || y == 0 || x == MAP_WIDTH - 1 || y == MAP_HEIGHT - 1;
        if (is_border && terrain != TERRAIN_ROCK && terrain != TERRAIN_WALL)
            return "the border is open";
        if (is_stairs(terrain) && !reached[square])
            return "some stairs cannot be reached";
        counts[terrain]++;
    }
    if (counts[TERRAIN_UNSEEN])
        return "a square has no terrain";
    if (counts[TERRAIN_STAIRS_UP] != 1 ||
        counts[TERRAIN_STAIRS_DOWN] != (number != MAIN_LEVELS - 1 && number != LEVELS - 1) ||
        counts[TERRAIN_CAVE_MOUTH] != (number == CAVE_MOUTH_DEPTH - 1))
        return "the stairs are the wrong ones";
    return NULL;
}

static const char *broken_by_monsters(const struct crawl_level *level)
{
    bool is_taken[SQUARES] = {0};
    for (int i = 0; i < MAX_MONSTERS; i++) {
        const struct crawl_creature *monster = &level->monsters[i];
        if (monster->kind == MONSTER_NONE)
            continue;
        int terrain = level->terrain[monster->square];
        if (is_stairs(terrain))
            return "a monster is on the stairs";
        if (is_taken[monster->square] || !terrain_allows(terrain, crawl_passage_of(monster->kind)))
            return "a monster is where it cannot be";
        is_taken[monster->square] = true;
    }
    return NULL;
}

static const char *broken_by_items(const struct crawl_level *level, int number,
                                   const bool reached[SQUARES])
{
    int prizes = 0;
    for (int i = 0; i < level->item_count; i++) {
        const struct crawl_item *item = &level->items[i];
        if (item->kind == ITEM_NONE || item->count < 1 || item->count > MAX_STACK ||
            abs(item->bonus) > MAX_BONUS)
            return "an item is impossible";
        if (item->carrier ? level->monsters[item->carrier - 1].kind == MONSTER_NONE
                          : !terrain_allows(level->terrain[item->square], PASS_WALK))
            return "an item is where it cannot be";
        if (item->kind == ITEM_PRIZE && !reached[item->square])
            return "the prize cannot be reached";
        prizes += item->kind == ITEM_PRIZE;
    }
    return prizes == (number == MAIN_LEVELS - 1) ? NULL : "the prize is missing or out of place";
}

const char *level_broken_promise(const struct crawl_level *level, int number)
{
    bool reached[SQUARES];
    level_flood(level, PASS_SOMEHOW, reached);
    const char *broken = broken_by_terrain(level, number, reached);
    if (!broken)
        broken = broken_by_monsters(level);
    if (!broken)
        broken = broken_by_items(level, number, reached);
    if (!broken && !(crawl_is_plain_text(level->name, sizeof level->name) &&
                     crawl_is_plain_text(level->greeting, sizeof level->greeting)))
        broken = "its words are not plain text";
    return broken;
}
