/* Symmetric sight, by shadow casting.
 *
 * A ray runs from the centre of one square to the centre of another. At each whole step along its
 * longer axis it lies in one square, or exactly between two. It is stopped if that square is
 * opaque, or if both are. Nothing in this depends on which end is which, so sight is symmetric.
 *
 * Rather than follow each ray, we follow fans of them outwards, a row at a time. */
#include "core/games/crawl/terrain.h"

/* Columns across for each row out. */
struct crawl_slope {
    int columns, rows;
};

/* A quarter of the view: what to add to a square to go a row out, or a column across. */
struct crawl_quadrant {
    const uint8_t *terrain;
    struct crawl_squares *reached;
    int origin, out, across;
    int least, most; /* of the columns that are on the map */
};

static bool is_below(struct crawl_slope a, struct crawl_slope b)
{
    return a.columns * b.rows < b.columns * a.rows;
}

/* The highest column that a slope touches at some row. */
static int last_column(struct crawl_slope slope, int row)
{
    return (2 * row * (slope.columns + slope.rows) + slope.rows) / (2 * slope.rows) - row;
}

/* Follows the rays from `low` to `high`, both included. The border ends the recursion. */
static void cast_fan(const struct crawl_quadrant *quadrant, int row, struct crawl_slope low,
                     struct crawl_slope high)
{
    int first = -last_column((struct crawl_slope){-low.columns, low.rows}, row);
    int last = last_column(high, row);
    /* The squares at the two ends are touched, but their centres may lie outside the fan. */
    int first_reached = first + is_below((struct crawl_slope){first, row}, low);
    int last_reached = last - is_below(high, (struct crawl_slope){last, row});
    first = greater(first, quadrant->least);
    last = lesser(last, quadrant->most);

    bool in_gap = false;
    struct crawl_slope gap_from = low;
    int across = quadrant->across, square = quadrant->origin + row * quadrant->out + first * across;
    for (int column = first; column <= last; column++, square += across) {
        if (column >= first_reached && column <= last_reached)
            squares_add(quadrant->reached, square);
        if (terrain_allows(quadrant->terrain[square], PASS_SIGHT) == in_gap)
            continue;
        struct crawl_slope edge = {2 * column - 1, 2 * row};
        if (in_gap)
            cast_fan(quadrant, row + 1, gap_from, edge);
        else if (is_below(low, edge))
            gap_from = edge;
        in_gap = !in_gap;
    }
    if (in_gap)
        cast_fan(quadrant, row + 1, gap_from, high);
}

void crawl_cast_rays(const uint8_t *terrain, int from, struct crawl_squares *reached)
{
    *reached = (struct crawl_squares){0};
    squares_add(reached, from);
    int x = square_x(from), y = square_y(from);
    const struct crawl_quadrant quadrants[] = {
        {terrain, reached, from, -MAP_WIDTH, 1, -x, MAP_WIDTH - 1 - x},
        {terrain, reached, from, MAP_WIDTH, 1, -x, MAP_WIDTH - 1 - x},
        {terrain, reached, from, -1, MAP_WIDTH, -y, MAP_HEIGHT - 1 - y},
        {terrain, reached, from, 1, MAP_WIDTH, -y, MAP_HEIGHT - 1 - y},
    };
    for (int i = 0; i < LENGTH(quadrants); i++)
        cast_fan(&quadrants[i], 1, (struct crawl_slope){-1, 1}, (struct crawl_slope){1, 1});
}
