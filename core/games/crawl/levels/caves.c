/* Caverns and mazes. */
#include "core/games/crawl/levels/site.h"

enum { HOLLOW_PERCENT = 47, SMOOTHINGS = 3 };

/* The bed of a stream that winds across an area from left to right. */
static struct crawl_squares stream_bed(struct crawl_site *site, struct crawl_box box)
{
    struct crawl_squares bed = {0};
    int y = DRAW_BETWEEN(site, box.top, box.bottom), aim = y;
    for (int x = box.left; x <= box.right; x++) {
        if (y == aim)
            aim = DRAW_BETWEEN(site, box.top, box.bottom);
        squares_add(&bed, square_at(x, y));
        if (DRAW_PERCENT(site, 60))
            y += clamped(aim - y, -1, 1);
        squares_add(&bed, square_at(x, y));
    }
    return bed;
}

/* Each square becomes what most of the nine around it are. */
static void smooth(uint8_t is_hollow[SQUARES])
{
    uint8_t in_row[SQUARES] = {0};
    for (int i = 1; i < SQUARES - 1; i++)
        in_row[i] = (uint8_t)(is_hollow[i - 1] + is_hollow[i] + is_hollow[i + 1]);
    for (int i = MAP_WIDTH; i < SQUARES - MAP_WIDTH; i++)
        is_hollow[i] = in_row[i - MAP_WIDTH] + in_row[i] + in_row[i + MAP_WIDTH] >= 5;
}

/* Smoothed noise makes chambers, and those that the stream bed does not reach are left solid. */
void crawl_carve_cavern(struct crawl_site *site, const struct crawl_squares *area)
{
    struct crawl_squares bed = stream_bed(site, crawl_bounds(area)), hollow = {0}, cavern = {0};
    crawl_squares_intersect(&bed, area);
    struct crawl_squares noise = *area;
    crawl_thin(site, &noise, HOLLOW_PERCENT);
    crawl_squares_join(&noise, &bed);
    uint8_t is_hollow[SQUARES] = {0};
    FOR_EACH_SQUARE (square, &noise)
        is_hollow[square] = true;
    for (int i = 0; i < SMOOTHINGS; i++)
        smooth(is_hollow);
    FOR_EACH_SQUARE (square, area)
        if (is_hollow[square] || squares_have(&bed, square))
            squares_add(&hollow, square);

    int count = crawl_squares_count(&bed);
    if (count > 0)
        squares_add(&cavern, crawl_squares_nth(&bed, count / 2));
    crawl_spread(&cavern, &hollow);
    FOR_EACH_SQUARE (square, area)
        crawl_paint(site, square, squares_have(&cavern, square) ? TERRAIN_FLOOR : TERRAIN_ROCK);
}

/* A depth-first walk in strides of two squares, from the first square of the area. */
void crawl_carve_maze(struct crawl_site *site, const struct crawl_squares *area)
{
    struct crawl_squares solid = *area;
    struct crawl_route way = {1, {(uint16_t)squares_from(area, 0)}};
    squares_remove(&solid, way.squares[0]);
    while (way.length > 0) {
        int at = way.squares[way.length - 1], choices[4], count = 0;
        for (int direction = NORTH; direction < DIRECTIONS; direction += 2) {
            int between = square_next(at, direction);
            if (squares_have(&solid, between) &&
                squares_have(&solid, square_next(between, direction)))
                choices[count++] = direction;
        }
        if (count == 0) {
            way.length--;
            continue;
        }
        int direction = choices[count > 1 ? DRAW_BETWEEN(site, 0, count - 1) : 0];
        for (int step = 0; step < 2; step++) {
            at = square_next(at, direction);
            squares_remove(&solid, at);
        }
        way.squares[way.length++] = (uint16_t)at;
    }
    FOR_EACH_SQUARE (square, area)
        crawl_paint(site, square, squares_have(&solid, square) ? TERRAIN_WALL : TERRAIN_FLOOR);
}
