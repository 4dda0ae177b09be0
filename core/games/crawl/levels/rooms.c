/* Finding space for rooms, and giving plain ones some variety. */
#include "core/games/crawl/levels/balance.h"
#include "core/games/crawl/levels/site.h"

enum { NARROWEST = 4, WIDEST = 14, LOWEST = 2, TALLEST = 6, LARGEST_AREA = 66 };
enum { PLACING_TRIES = 60 };
/* The rock that is left between the walls of two rooms, so that a corridor can pass. */
enum { GAP_ACROSS = 3, GAP_DOWN = 1 };

static bool is_all_rock(const struct crawl_site *site, struct crawl_box box)
{
    for (int y = greater(box.top, 0); y <= lesser(box.bottom, MAP_HEIGHT - 1); y++)
        for (int x = greater(box.left, 0); x <= lesser(box.right, MAP_WIDTH - 1); x++)
            if (site->level->terrain[square_at(x, y)] != TERRAIN_ROCK)
                return false;
    return true;
}

/* Gives false if this try found no space. */
static bool try_place(struct crawl_site *site, struct crawl_room_plan plan, struct crawl_box *floor)
{
    int width = plan.width, height = plan.height;
    if (!width) {
        width = DRAW_BETWEEN(site, NARROWEST, WIDEST);
        height = DRAW_BETWEEN(site, LOWEST, TALLEST);
        height = lesser(height + (height == LOWEST && width > 2 * NARROWEST), LARGEST_AREA / width);
    }
    int x = square_x(plan.corner), y = square_y(plan.corner);
    if (plan.corner == NOWHERE) {
        x = DRAW_BETWEEN(site, 1, MAP_WIDTH - 1 - width);
        y = DRAW_BETWEEN(site, 1, MAP_HEIGHT - 1 - height);
    }
    *floor = (struct crawl_box){x, y, x + width - 1, y + height - 1};
    if (floor->right >= MAP_WIDTH - 1 || floor->bottom >= MAP_HEIGHT - 1)
        return false;
    /* A room that is put somewhere on purpose may share a wall with another. */
    return is_all_rock(site,
                       plan.corner ? *floor : box_grown(*floor, GAP_ACROSS + 1, GAP_DOWN + 1));
}

static bool is_lit(struct crawl_site *site, enum crawl_lighting lighting)
{
    if (lighting != LIGHTING_BY_DEPTH)
        return lighting == LIGHTING_LIT;
    int dark = lesser((site->chance.depth - 1) * DARK_PERCENT_PER_DEPTH, MOST_DARK_PERCENT);
    return !DRAW_PERCENT(site, dark);
}

struct crawl_room *crawl_add_room(struct crawl_site *site, struct crawl_room_plan plan)
{
    struct crawl_box box;
    bool is_placed = false;
    for (int i = 0; i < PLACING_TRIES && !is_placed && site->room_count < MAX_ROOMS; i++)
        is_placed = try_place(site, plan, &box);
    if (!is_placed)
        return NULL;

    for (int y = box.top - 1; y <= box.bottom + 1; y++)
        for (int x = box.left - 1; x <= box.right + 1; x++)
            if (site->level->terrain[square_at(x, y)] == TERRAIN_ROCK)
                crawl_paint(site, square_at(x, y), TERRAIN_WALL);
    struct crawl_squares floor = crawl_box_squares(box);
    crawl_paint_all(site, &floor, TERRAIN_FLOOR);
    if (is_lit(site, plan.lighting))
        crawl_squares_join(&site->level->lit, &floor);
    site->rooms[site->room_count] = (struct crawl_room){box, plan.door, plan.is_aside};
    return &site->rooms[site->room_count++];
}

static void paint_corners(struct crawl_site *site, struct crawl_box box, int terrain)
{
    crawl_paint(site, square_at(box.left, box.top), terrain);
    crawl_paint(site, square_at(box.right, box.top), terrain);
    crawl_paint(site, square_at(box.left, box.bottom), terrain);
    crawl_paint(site, square_at(box.right, box.bottom), terrain);
}

static void grow_moss(struct crawl_site *site, struct crawl_box floor)
{
    struct crawl_squares patch = {0}, room = crawl_box_squares(floor);
    squares_add(&patch, crawl_random_square(site->chance.dice, &room));
    crawl_widen(&patch, 2);
    crawl_squares_intersect(&patch, &room);
    crawl_thin(site, &patch, 65);
    crawl_paint_all(site, &patch, TERRAIN_MOSS);
}

/* What blocks the way keeps clear of the walls, and so of any door that is made later. */
static void decorate(struct crawl_site *site, struct crawl_box floor)
{
    struct crawl_box middle = box_grown(floor, -1, -1);
    bool is_large = floor.right - floor.left >= 6 && floor.bottom - floor.top >= 3;
    if (DRAW_PERCENT(site, MOSS_PERCENT))
        grow_moss(site, floor);
    if (is_large && floor.bottom - floor.top >= 4 && DRAW_PERCENT(site, COLUMNS_PERCENT))
        paint_corners(site, box_grown(middle, -1, 0), TERRAIN_COLUMN);
    else if (is_large && DRAW_PERCENT(site, ROUNDED_PERCENT))
        paint_corners(site, floor, TERRAIN_WALL);
    if (middle.top > middle.bottom)
        return;
    struct crawl_squares squares = crawl_box_squares(middle);
    if (DRAW_PERCENT(site, FOUNTAIN_PERCENT))
        crawl_paint(site, crawl_random_square(site->chance.dice, &squares), TERRAIN_FOUNTAIN);
    if (DRAW_PERCENT(site, BOULDER_PERCENT))
        crawl_paint(site, crawl_random_square(site->chance.dice, &squares), TERRAIN_BOULDER);
}

void crawl_add_plain_rooms(struct crawl_site *site, int count)
{
    for (int i = 0; i < count; i++) {
        const struct crawl_room *room = crawl_add_room(site, (struct crawl_room_plan){0});
        if (room)
            decorate(site, room->floor);
    }
}
