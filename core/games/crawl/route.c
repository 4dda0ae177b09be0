/* Breadth-first search over a map. */
#include <string.h>

#include "core/games/crawl/terrain.h"

enum { UNREACHED = 0, START = DIRECTIONS + 1, AVOIDED };

struct crawl_flood {
    uint8_t entered_by[SQUARES]; /* 1 more than the direction of the step, or one of the above */
    uint16_t queue[SQUARES];     /* never full, since the border cannot be entered */
    int count;
};

/* Gives the nearest goal, or NOWHERE once everything in reach is in the queue. */
static int spread(const struct crawl_search *search, int from, struct crawl_flood *flood)
{
    /* Straight steps come first, so that a way does not zigzag. */
    static const uint8_t order[DIRECTIONS] = {WEST,       EAST,       NORTH,      SOUTH,
                                              NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST};
    bool passable[TERRAIN_KINDS];
    for (int kind = 0; kind < TERRAIN_KINDS; kind++)
        passable[kind] = terrain_allows(kind, search->passage);
    memset(flood->entered_by, UNREACHED, sizeof flood->entered_by);
    if (search->avoided)
        FOR_EACH_SQUARE (square, search->avoided)
            flood->entered_by[square] = AVOIDED;
    flood->entered_by[from] = START;
    flood->queue[0] = (uint16_t)from;
    int count = 1;

    for (int head = 0; head < count; head++) {
        int square = flood->queue[head];
        bool borders_unseen = false;
#pragma GCC unroll 8
        for (int i = 0; i < DIRECTIONS; i++) {
            int next = square_next(square, order[i]), terrain = search->terrain[next];
            borders_unseen |= terrain == TERRAIN_UNSEEN;
            /* A branch here could not be predicted, and would take most of the time. */
            bool enters = passable[terrain] & (flood->entered_by[next] == UNREACHED);
            flood->entered_by[next] |= (uint8_t)(enters * (order[i] + 1));
            flood->queue[count] = (uint16_t)next;
            count += enters;
        }
        if (square != from && ((search->explores && borders_unseen) ||
                               (search->goals && squares_have(search->goals, square))))
            return square;
    }
    flood->count = count;
    return NOWHERE;
}

bool crawl_find_route(const struct crawl_search *search, int from, struct crawl_route *route)
{
    struct crawl_flood flood;
    int square = spread(search, from, &flood);
    route->length = 0;
    while (square != NOWHERE && square != from) {
        route->squares[route->length++] = (uint16_t)square;
        square = square_next(square, (flood.entered_by[square] - 1 + DIRECTIONS / 2) % DIRECTIONS);
    }
    return route->length > 0;
}

struct crawl_squares crawl_reachable(const uint8_t *terrain, unsigned passage, int from)
{
    struct crawl_flood flood = {0};
    spread(&(struct crawl_search){terrain, .passage = passage}, from, &flood);
    struct crawl_squares reached = {0};
    for (int i = 0; i < flood.count; i++)
        squares_add(&reached, flood.queue[i]);
    return reached;
}
