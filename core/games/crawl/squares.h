/* The grid of a level: squares, directions and sets of squares.
 *
 * A square is a number, counted row by row from the top left. The squares of the border are always
 * solid, so any square that can be stood on has eight neighbours. */
#ifndef CRAWL_SQUARES_H
#define CRAWL_SQUARES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { MAP_WIDTH = 80, MAP_HEIGHT = 21, SQUARES = MAP_WIDTH * MAP_HEIGHT };
enum { NOWHERE = 0 }; /* a corner, where nothing can be */

static inline int lesser(int a, int b)
{
    return a < b ? a : b;
}

static inline int greater(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamped(int value, int low, int high)
{
    return greater(low, lesser(value, high));
}

static inline int square_at(int x, int y)
{
    return y * MAP_WIDTH + x;
}

static inline int square_x(int square)
{
    return (int)((unsigned)square % MAP_WIDTH);
}

static inline int square_y(int square)
{
    return (int)((unsigned)square / MAP_WIDTH);
}

/* Whether a number is a square, and not one of the border. */
static inline bool square_is_inner(int square)
{
    return square > MAP_WIDTH && square < SQUARES - MAP_WIDTH && square_x(square) > 0 &&
           square_x(square) < MAP_WIDTH - 1;
}

/* In steps, of which a diagonal is one. */
static inline int square_distance(int a, int b)
{
    return greater(abs(square_x(a) - square_x(b)), abs(square_y(a) - square_y(b)));
}

/* Clockwise, so that the odd ones are diagonal. */
enum { NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, DIRECTIONS };
enum { NO_DIRECTION = -1 };

static inline int square_next(int square, int direction)
{
    static const int8_t steps[DIRECTIONS] = {-MAP_WIDTH, 1 - MAP_WIDTH, 1,  MAP_WIDTH + 1,
                                             MAP_WIDTH,  MAP_WIDTH - 1, -1, -MAP_WIDTH - 1};
    return square + steps[direction];
}

/* The direction that leads straight from one square to another, or NO_DIRECTION. */
int crawl_direction_to(int from, int to);

/* A set of squares. */
enum { SQUARE_WORDS = (SQUARES + 63) / 64 };
struct crawl_squares {
    uint64_t words[SQUARE_WORDS];
};

static inline bool squares_have(const struct crawl_squares *set, int square)
{
    return set->words[(unsigned)square / 64] >> (unsigned)square % 64 & 1;
}

static inline void squares_add(struct crawl_squares *set, int square)
{
    set->words[(unsigned)square / 64] |= UINT64_C(1) << (unsigned)square % 64;
}

static inline void squares_remove(struct crawl_squares *set, int square)
{
    set->words[(unsigned)square / 64] &= ~(UINT64_C(1) << (unsigned)square % 64);
}

/* The first square of a set from `square` on, or SQUARES. */
static inline int squares_from(const struct crawl_squares *set, int square)
{
    unsigned word = (unsigned)square / 64;
    uint64_t bits = set->words[word] & UINT64_MAX << (unsigned)square % 64;
    while (!bits && ++word < SQUARE_WORDS)
        bits = set->words[word];
    return bits ? (int)word * 64 + __builtin_ctzll(bits) : SQUARES;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `square` is a name being declared. */
#define FOR_EACH_SQUARE(square, set)                          \
    for (int square = squares_from(set, 0); square < SQUARES; \
         square = squares_from(set, square + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Each changes the first set. */
void crawl_squares_join(struct crawl_squares *set, const struct crawl_squares *other);
void crawl_squares_intersect(struct crawl_squares *set, const struct crawl_squares *other);
void crawl_squares_subtract(struct crawl_squares *set, const struct crawl_squares *other);
/* Adds the eight neighbours of each square, which must all be inner ones. */
void crawl_squares_grow(struct crawl_squares *set);

int crawl_squares_count(const struct crawl_squares *set);
/* Square number `index` of a set, counted from 0; or NOWHERE. */
int crawl_squares_nth(const struct crawl_squares *set, int index);

#endif
