/* The search is A*, from the goal back to the walker. On a grid a step either keeps the estimate of
 * the whole way as it was or adds 2 to it, so two stacks serve for the priority queue: the tiles of
 * the present estimate, and those of the next. Ties go to the tile that was found last, which gives
 * long straight runs. */
#include "core/games/quest/route.h"

#include <string.h>

#include "core/games/quest/sight.h"

/* A frontier is far smaller than this. A tile that did not fit would be found from another side. */
enum { MAX_FRONTIER = 8192 };

struct quest_search {
    uint8_t closed[(LAND_TILES + 7) / 8], waiting[(LAND_TILES + 7) / 8];
    uint8_t way[LAND_TILES]; /* towards the goal, from a tile that is closed or waiting */
    uint16_t now[MAX_FRONTIER], later[MAX_FRONTIER];
    int now_count, later_count;
};

static bool has_bit(const uint8_t *bits, int tile)
{
    return bits[tile >> 3] >> (tile & 7) & 1;
}

static void set_bit(uint8_t *bits, int tile)
{
    bits[tile >> 3] |= (uint8_t)(1 << (tile & 7));
}

static void reach(struct quest_search *search, int tile, enum quest_way back, bool is_nearer)
{
    if (tile < 0 || tile >= LAND_TILES || has_bit(search->closed, tile))
        return;
    if (is_nearer && search->now_count < MAX_FRONTIER) {
        set_bit(search->closed, tile);
        search->way[tile] = (uint8_t)back;
        search->now[search->now_count++] = (uint16_t)tile;
    } else if (!has_bit(search->waiting, tile) && search->later_count < MAX_FRONTIER) {
        set_bit(search->waiting, tile);
        search->way[tile] = (uint8_t)back;
        search->later[search->later_count++] = (uint16_t)tile;
    }
}

static void raise_estimate(struct quest_search *search)
{
    for (int i = 0; i < search->later_count; i++) {
        if (!has_bit(search->closed, search->later[i]))
            search->now[search->now_count++] = search->later[i];
        set_bit(search->closed, search->later[i]);
    }
    search->later_count = 0;
}

static bool search_from(struct quest_search *search, struct quest_spot goal, struct quest_spot from,
                        int detour)
{
    int start = quest_tile_number(from);
    search->now[0] = (uint16_t)quest_tile_number(goal);
    search->now_count = 1;
    search->later_count = 0;
    set_bit(search->closed, search->now[0]);
    for (; search->now_count > 0 && detour >= 0; detour -= 2) {
        while (search->now_count > 0) {
            int tile = search->now[--search->now_count];
            int x = tile % LAND_WIDTH, y = tile / LAND_WIDTH;
            if (tile == start)
                return true;
            reach(search, tile - LAND_WIDTH, SOUTH, y > from.y);
            reach(search, tile + LAND_WIDTH, NORTH, y < from.y);
            reach(search, tile + 1, WEST, x < from.x);
            reach(search, tile - 1, EAST, x > from.x);
        }
        raise_estimate(search);
    }
    return false;
}

static uint32_t find_route(const struct quest_land *land, struct quest_spot from,
                           struct quest_spot goal, int detour)
{
    struct quest_search search;
    memcpy(search.closed, land->blocked, sizeof search.closed);
    memset(search.waiting, 0, sizeof search.waiting);
    if (!search_from(&search, goal, from, detour))
        return 0;
    uint32_t route = 0;
    int steps = 0;
    for (; steps < ROUTE_STEPS && quest_distance(from, goal) > 0; steps++) {
        uint32_t way = search.way[quest_tile_number(from)];
        route |= way << 2 * steps;
        from = quest_next_spot(from, way);
    }
    return route | UINT32_C(1) << 2 * steps;
}

static int16_t into_span(int value, int first, int count)
{
    return (int16_t)(value < first ? first : value >= first + count ? first + count - 1 : value);
}

/* The goal, if it is open or beside an open tile of the walker's zone; or else the nearest open
 * tile there. Every open tile of a zone is connected, so a search for it cannot fail. */
static struct quest_spot within_reach(const struct quest_land *land, struct quest_spot from,
                                      struct quest_spot goal)
{
    const struct quest_zone *zone = quest_zone_at(land, from);
    goal = (struct quest_spot){into_span(goal.x, zone->x, zone->width),
                               into_span(goal.y, zone->y, zone->height)};
    for (int radius = 0; radius < zone->width + zone->height; radius++) {
        for (int i = 0; i < 2 * (2 * radius + 1); i++) {
            int down = i / 2 - radius, across = radius - (down < 0 ? -down : down);
            struct quest_spot spot = {(int16_t)(goal.x + (i % 2 ? across : -across)),
                                      (int16_t)(goal.y + down)};
            if (quest_zone_has(zone, spot) && !quest_is_blocked(land, spot))
                return radius <= 1 ? goal : spot;
        }
    }
    return from;
}

int quest_next_step(const struct quest_land *land, struct quest_body *body, struct quest_spot goal,
                    int detour)
{
    if (quest_distance(body->spot, goal) == 0)
        return NO_WAY;
    if (body->route < WAYS || quest_distance(body->goal, goal) > 0)
        body->route = find_route(land, body->spot, within_reach(land, body->spot, goal), detour);
    body->goal = goal;
    int way = body->route < WAYS ? NO_WAY : (int)(body->route % WAYS);
    body->route /= WAYS;
    return way;
}

enum quest_way quest_way_to(struct quest_spot from, struct quest_spot to)
{
    int across = to.x - from.x, down = to.y - from.y;
    if (across * across > down * down)
        return across > 0 ? EAST : WEST;
    return down < 0 ? NORTH : SOUTH;
}
