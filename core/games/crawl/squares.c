#include "core/games/crawl/squares.h"

int crawl_direction_to(int from, int to)
{
    static const int8_t directions[3][3] = {{NORTH_WEST, NORTH, NORTH_EAST},
                                            {WEST, NO_DIRECTION, EAST},
                                            {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    int dx = square_x(to) - square_x(from), dy = square_y(to) - square_y(from);
    if (dx != 0 && dy != 0 && abs(dx) != abs(dy))
        return NO_DIRECTION;
    return directions[1 + clamped(dy, -1, 1)][1 + clamped(dx, -1, 1)];
}

void crawl_squares_join(struct crawl_squares *set, const struct crawl_squares *other)
{
    for (int i = 0; i < SQUARE_WORDS; i++)
        set->words[i] |= other->words[i];
}

void crawl_squares_intersect(struct crawl_squares *set, const struct crawl_squares *other)
{
    for (int i = 0; i < SQUARE_WORDS; i++)
        set->words[i] &= other->words[i];
}

void crawl_squares_subtract(struct crawl_squares *set, const struct crawl_squares *other)
{
    for (int i = 0; i < SQUARE_WORDS; i++)
        set->words[i] &= ~other->words[i];
}

void crawl_squares_grow(struct crawl_squares *set)
{
    /* A row is one word and a few bits long. The padding saves tests at both ends. */
    enum { PADDING = 2, OVER = MAP_WIDTH - 64 };
    uint64_t padded[PADDING + SQUARE_WORDS + PADDING] = {0}, *wide = padded + PADDING;
    for (int i = 0; i < SQUARE_WORDS; i++) {
        uint64_t word = set->words[i];
        wide[i - 1] |= word << 63;
        wide[i] |= word | word << 1 | word >> 1;
        wide[i + 1] = word >> 63;
    }
    for (int i = 0; i < SQUARE_WORDS; i++)
        set->words[i] = wide[i] | wide[i - 1] << OVER | wide[i - 2] >> (64 - OVER) |
                        wide[i + 1] >> OVER | wide[i + 2] << (64 - OVER);
}

int crawl_squares_count(const struct crawl_squares *set)
{
    int count = 0;
    for (int i = 0; i < SQUARE_WORDS; i++)
        count += __builtin_popcountll(set->words[i]);
    return count;
}

int crawl_squares_nth(const struct crawl_squares *set, int index)
{
    int word = 0;
    while (word < SQUARE_WORDS - 1 && index >= __builtin_popcountll(set->words[word]))
        index -= __builtin_popcountll(set->words[word++]);
    for (int square = squares_from(set, 64 * word); square < SQUARES;
         square = squares_from(set, square + 1))
        if (index-- == 0)
            return square;
    return NOWHERE;
}
