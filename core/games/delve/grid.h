/* The geometry of a room, which the rules and the bots share.
 *
 * The 9 x 7 inner squares fit one word. They are numbered by x and then by y, which is the order
 * in which the rules break ties, so the first square of a set is its lowest bit. */
#ifndef CORE_GAMES_DELVE_GRID_H
#define CORE_GAMES_DELVE_GRID_H

#include <stdlib.h>

#include "core/games/delve/delve.h"

enum {
    GRID_COLUMNS = DELVE_WIDTH - 2,
    GRID_ROWS = DELVE_HEIGHT - 2,
    GRID_SQUARES = GRID_COLUMNS * GRID_ROWS,
    GRID_NO_WAY = -1,
};

#define GRID_ALL ((UINT64_C(1) << GRID_SQUARES) - 1)
#define GRID_TOP_ROW (GRID_ALL / ((1U << GRID_ROWS) - 1))
#define GRID_BOTTOM_ROW (GRID_TOP_ROW << (GRID_ROWS - 1))

/* The set of just that square; empty if it is not an inner one. */
static inline delve_squares grid_square(int x, int y)
{
    bool inner = x >= 1 && x <= GRID_COLUMNS && y >= 1 && y <= GRID_ROWS;
    return inner ? UINT64_C(1) << ((x - 1) * GRID_ROWS + y - 1) : 0;
}

static inline delve_squares grid_at(struct delve_place place)
{
    return grid_square(place.x, place.y);
}

static inline delve_squares grid_first(delve_squares set)
{
    return set & -set;
}

/* Where the first square of a set is. The set must not be empty. */
static inline struct delve_place grid_place(delve_squares set)
{
    unsigned index = (unsigned)__builtin_ctzll(set);
    return (struct delve_place){(uint8_t)(1 + index / GRID_ROWS), (uint8_t)(1 + index % GRID_ROWS)};
}

static inline int grid_count(delve_squares set)
{
    return __builtin_popcountll(set);
}

/* Every square moved one step; those that would enter the outer wall are lost. Which way somebody
 * goes is hard to predict, so this is a rotation from a table rather than four branches. */
static inline delve_squares grid_shift(delve_squares set, int direction)
{
    static const struct {
        delve_squares from;
        unsigned by;
    } ways[DELVE_DIRECTIONS] = {
        [DELVE_NORTH] = {GRID_ALL & ~GRID_TOP_ROW, 64 - 1},
        [DELVE_SOUTH] = {GRID_ALL & ~GRID_BOTTOM_ROW, 1},
        [DELVE_EAST] = {GRID_ALL >> GRID_ROWS, GRID_ROWS},
        [DELVE_WEST] = {GRID_ALL >> GRID_ROWS << GRID_ROWS, 64 - GRID_ROWS},
    };
    set &= ways[direction].from;
    return set << ways[direction].by | set >> (-ways[direction].by & 63);
}

static inline delve_squares grid_around(delve_squares set)
{
    return grid_shift(set, DELVE_NORTH) | grid_shift(set, DELVE_SOUTH) |
           grid_shift(set, DELVE_EAST) | grid_shift(set, DELVE_WEST);
}

/* All that can be reached from `from` by way of `through`. */
static inline delve_squares grid_flood(delve_squares from, delve_squares through)
{
    for (delve_squares before = 0; from != before;) {
        before = from;
        from |= grid_around(from) & through;
    }
    return from;
}

static inline int grid_distance(const struct delve_actor *from, int x, int y)
{
    return abs(x - from->x) + abs(y - from->y);
}

/* Which of some actors is nearest to another; on a tie, the first. `among` is a set of indices. */
static inline int grid_nearest(const struct delve_actor *actors, unsigned among,
                               const struct delve_actor *to)
{
    int64_t nearest = INT64_MAX;
    FOR_EACH_SEAT (i, among)
        nearest =
            min64(nearest, grid_distance(to, actors[i].x, actors[i].y) * DELVE_MAX_MONSTERS + i);
    return (int)((uint64_t)nearest % DELVE_MAX_MONSTERS);
}

/* The squares that can be stepped on. */
static inline delve_squares grid_vacant(const struct delve_view *view)
{
    return view->open & ~(view->players_at | view->monsters_at);
}

/* Which of some actors stands on a square. One of them must. */
static inline int grid_who(const struct delve_actor *actors, unsigned among, delve_squares square)
{
    int index = 0;
    FOR_EACH_SEAT (i, among)
        index += i * (actors[i].at == square);
    return index;
}

/* The first living thing along a line. `at` is empty if a wall or the end of reach comes first. */
struct grid_target {
    delve_squares at;
    int distance;
};

static inline struct grid_target grid_aim(const struct delve_view *view,
                                          const struct delve_actor *actor, int direction)
{
    delve_squares vacant = grid_vacant(view);
    struct grid_target target = {grid_shift(actor->at, direction), 1};
    for (; target.distance < actor->reach && target.at & vacant; target.distance++)
        target.at = grid_shift(target.at, direction);
    target.at &= view->players_at | view->monsters_at;
    return target;
}

/* A monster's step towards what lies dx east and dy south of it: along the larger gap, or else
 * along the other. */
static inline int grid_approach(delve_squares from, int dx, int dy, delve_squares vacant)
{
    int across = DELVE_EAST + (dx < 0), along = DELVE_NORTH + (dy > 0);
    bool can_cross = (dx != 0) & ((grid_shift(from, across) & vacant) != 0);
    bool can_go_along = (dy != 0) & ((grid_shift(from, along) & vacant) != 0);
    bool wider = abs(dx) >= abs(dy), crosses = can_cross & (wider | !can_go_along);
    int way = along + crosses * (across - along);
    return can_cross || can_go_along ? way : GRID_NO_WAY;
}

#endif
