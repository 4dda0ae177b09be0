/* Putting monsters, items and traps on a level. */
#include "core/games/crawl/levels/balance.h"
#include "core/games/crawl/levels/site.h"

struct crawl_squares crawl_free_ground(const struct crawl_site *site,
                                       const struct crawl_squares *area)
{
    struct crawl_squares ground = site->ground;
    crawl_squares_intersect(&ground, area);
    crawl_squares_subtract(&ground, &site->occupied);
    int up = crawl_find_terrain(site->level->terrain, TERRAIN_STAIRS_UP);
    if (up != NOWHERE) {
        struct crawl_squares near = crawl_squares_around(up, SAFE_DISTANCE);
        crawl_avoid(&ground, &near);
    }
    return ground;
}

int crawl_monster_count(const struct crawl_level *level)
{
    int count = 0;
    while (count < MAX_MONSTERS && level->monsters[count].kind != MONSTER_NONE)
        count++;
    return count;
}

bool crawl_place_monster(struct crawl_site *site, int kind, bool with_pack, int square)
{
    struct crawl_level *level = site->level;
    const struct crawl_creature *first = with_pack
                                             ? crawl_add_group(level, site->chance, kind, square)
                                             : crawl_add_monster(level, site->chance, kind, square);
    for (int i = crawl_monster_count(level) - 1; first && i >= first - level->monsters; i--)
        squares_add(&site->occupied, level->monsters[i].square);
    return first != NULL;
}

bool crawl_place_item(struct crawl_site *site, struct crawl_item item, int square)
{
    if (!terrain_allows(site->level->terrain[square], PASS_WALK) ||
        !crawl_lay_item(site->level, item, square))
        return false;
    squares_add(&site->occupied, square);
    return true;
}

/* A random one of the free squares that still has nothing on it, or NOWHERE. */
static int take_square(struct crawl_site *site, struct crawl_squares *squares)
{
    crawl_squares_subtract(squares, &site->occupied);
    int square = crawl_random_square(site->chance.dice, squares);
    squares_remove(squares, square);
    return square;
}

static void scatter_traps(struct crawl_site *site, struct crawl_squares *squares, int count)
{
    for (int square; count > 0 && (square = take_square(site, squares)); count--)
        crawl_paint(site, square, crawl_random_trap(site->chance));
}

static void scatter_monsters(struct crawl_site *site, struct crawl_squares *squares, int count)
{
    for (int square; count > 0 && (square = take_square(site, squares)); count--)
        crawl_place_monster(site, crawl_random_monster(site->chance, 0), true, square);
}

static void scatter_items(struct crawl_site *site, struct crawl_squares *squares, int class,
                          int count)
{
    for (int square; count > 0 && (square = take_square(site, squares)); count--) {
        int kind = crawl_random_item(site->chance, class);
        crawl_place_item(site, crawl_new_item(site->chance, kind), square);
    }
}

void crawl_stock(struct crawl_site *site, const struct crawl_squares *area, unsigned what)
{
    struct crawl_squares squares = crawl_free_ground(site, area);
    int depth = site->chance.depth;
    if (what & STOCK_TRAPS && depth > 1)
        scatter_traps(site, &squares, depth / DEPTHS_PER_TRAP + DRAW_BETWEEN(site, 0, EXTRA_TRAPS));
    if (what & STOCK_MONSTERS)
        scatter_monsters(site, &squares,
                         BASE_MONSTERS + depth / DEPTHS_PER_MONSTER +
                             DRAW_BETWEEN(site, -MONSTER_SPREAD, MONSTER_SPREAD));
    if (what & STOCK_ITEMS)
        scatter_items(site, &squares, CLASS_NONE, DRAW_BETWEEN(site, FEWEST_ITEMS, MOST_ITEMS));
    if (what & STOCK_GOLD)
        scatter_items(site, &squares, CLASS_GOLD,
                      DRAW_BETWEEN(site, FEWEST_GOLD_PILES, MOST_GOLD_PILES));
    if (what & STOCK_FOOD)
        scatter_items(site, &squares, CLASS_FOOD, FOOD_ITEMS);
}
