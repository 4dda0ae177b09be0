#include "core/games/crawl/levels/site.h"

#include <string.h>

/* Adds the squares from `first` to `last`, a word at a time. */
static void add_run(struct crawl_squares *set, int first, int last)
{
    while (first <= last) {
        int end = lesser(last, first | 63);
        set->words[first / 64] |= UINT64_MAX >> (63 - (end - first)) << first % 64;
        first = end + 1;
    }
}

struct crawl_squares crawl_box_squares(struct crawl_box box)
{
    struct crawl_squares set = {0};
    int left = greater(box.left, 1), right = lesser(box.right, MAP_WIDTH - 2);
    for (int y = greater(box.top, 1); y <= lesser(box.bottom, MAP_HEIGHT - 2); y++)
        add_run(&set, square_at(left, y), square_at(right, y));
    return set;
}

struct crawl_squares crawl_inner_squares(void)
{
    return crawl_box_squares((struct crawl_box){0, 0, MAP_WIDTH, MAP_HEIGHT});
}

struct crawl_squares crawl_squares_around(int square, int steps)
{
    int x = square_x(square), y = square_y(square);
    return crawl_box_squares((struct crawl_box){x - steps, y - steps, x + steps, y + steps});
}

struct crawl_squares crawl_squares_of(const struct crawl_site *site, int terrain)
{
    struct crawl_squares set = {0}, inner = crawl_inner_squares();
    for (int first = 0; first < SQUARES; first += 64) {
        uint64_t word = 0;
        for (int square = lesser(first + 64, SQUARES) - 1; square >= first; square--)
            word = word << 1 | (site->level->terrain[square] == terrain);
        set.words[first / 64] = word;
    }
    crawl_squares_intersect(&set, &inner);
    return set;
}

struct crawl_box crawl_bounds(const struct crawl_squares *set)
{
    struct crawl_box box = {MAP_WIDTH, square_y(squares_from(set, 0)), 0, 0};
    FOR_EACH_SQUARE (square, set) {
        box.left = lesser(box.left, square_x(square));
        box.right = greater(box.right, square_x(square));
        box.bottom = square_y(square);
    }
    return box;
}

void crawl_widen(struct crawl_squares *set, int steps)
{
    struct crawl_squares inner = crawl_inner_squares();
    for (int step = 0; step < steps; step++) {
        crawl_squares_grow(set);
        crawl_squares_intersect(set, &inner);
    }
}

void crawl_spread(struct crawl_squares *set, const struct crawl_squares *within)
{
    struct crawl_squares before;
    do {
        before = *set;
        crawl_squares_grow(set);
        crawl_squares_intersect(set, within);
        crawl_squares_join(set, &before);
    } while (memcmp(set, &before, sizeof before) != 0);
}

void crawl_avoid(struct crawl_squares *set, const struct crawl_squares *avoided)
{
    struct crawl_squares rest = *set;
    crawl_squares_subtract(&rest, avoided);
    if (squares_from(&rest, 0) < SQUARES)
        *set = rest;
}

/* A cavern thins every square of the level, so one draw is shared among four of them. */
void crawl_thin(struct crawl_site *site, struct crawl_squares *set, int percent)
{
    enum { ROLLS_PER_DRAW = 4, DRAW_RANGE = 100 * 100 * 100 * 100 };
    struct crawl_squares kept = {0};
    uint32_t rolls = 0, count = 0;
    FOR_EACH_SQUARE (square, set) {
        if (count++ % ROLLS_PER_DRAW == 0)
            rolls = karst_below(site->chance.dice, DRAW_RANGE);
        kept.words[square / 64] |= (uint64_t)((int)(rolls % 100) < percent) << square % 64;
        rolls /= 100;
    }
    *set = kept;
}

void crawl_clear_site(struct crawl_site *site, struct crawl_level *level,
                      struct crawl_chance chance)
{
    memset(level, 0, sizeof *level);
    memset(level->terrain, TERRAIN_ROCK, sizeof level->terrain);
    *site = (struct crawl_site){.level = level, .chance = chance};
}

void crawl_paint(struct crawl_site *site, int square, int terrain)
{
    bool is_ground = terrain == TERRAIN_FLOOR || terrain == TERRAIN_MOSS;
    if (squares_have(&site->occupied, square) &&
        !(is_ground && squares_have(&site->ground, square)))
        return;
    site->level->terrain[square] = (uint8_t)terrain;
    if (is_ground)
        squares_add(&site->ground, square);
    else
        squares_remove(&site->ground, square);
    if (terrain_is_stairs(terrain))
        squares_add(&site->occupied, square);
}

void crawl_paint_all(struct crawl_site *site, const struct crawl_squares *set, int terrain)
{
    FOR_EACH_SQUARE (square, set)
        crawl_paint(site, square, terrain);
}

/* Or else an open door would be a hole in the wall of a lit room, where a monster could hide. */
static void light_doors(struct crawl_level *level)
{
    struct crawl_squares beside_light = level->lit;
    crawl_squares_grow(&beside_light);
    FOR_EACH_SQUARE (square, &beside_light)
        if (terrain_is_door(level->terrain[square]))
            squares_add(&level->lit, square);
}

void crawl_finish_site(struct crawl_site *site)
{
    uint8_t *terrain = site->level->terrain;
    struct crawl_squares by_room = {0}, by_passage = {0};
    for (int square = 0; square < SQUARES; square++) {
        if (terrain[square] == TERRAIN_CORRIDOR || terrain_is_door(terrain[square]))
            squares_add(&by_passage, square);
        else if (terrain[square] > TERRAIN_WALL)
            squares_add(&by_room, square);
    }
    crawl_squares_grow(&by_room);
    crawl_squares_grow(&by_passage);
    for (int square = 0; square < SQUARES; square++) {
        if (terrain[square] > TERRAIN_WALL)
            continue;
        squares_remove(&site->level->lit, square);
        if (squares_have(&by_room, square))
            terrain[square] = TERRAIN_WALL;
        else if (!squares_have(&by_passage, square))
            terrain[square] = TERRAIN_ROCK;
    }
    light_doors(site->level);
}
