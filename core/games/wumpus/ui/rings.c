/* The dodecahedron, flattened into three rings and squared off, so that every tunnel runs along
 * rows and columns and none crosses another. It stretches to fill its box. */
#include "core/games/wumpus/ui/map.h"

enum { GRID_COLUMNS = 7, GRID_ROWS = 6 };

/* clang-format off */
static const uint8_t grid[GRID_ROWS][GRID_COLUMNS] = {
    {0,  0,  0,  1,  0,  0, 0},
    {0,  0,  7,  8,  9,  0, 0},
    {5,  6, 17,  0, 18, 10, 2},
    {0, 15, 16, 20, 19, 11, 0},
    {0, 14,  0, 13,  0, 12, 0},
    {0,  4,  0,  0,  0,  3, 0},
};
/* clang-format on */

struct spot {
    int x, y;
};

struct rings {
    const struct map *map;
    struct karst_box box;
    struct spot spots[DODECAHEDRON_ROOMS + 1]; /* of each number's last digit */
    int middle_y;
};

static void place_rooms(struct rings *rings)
{
    enum { LEFT = 2, RIGHT = 5, WIDEST = 10, TALLEST = 5 };
    struct karst_box box = rings->box;
    int across = (int)min64((box.width - LEFT - RIGHT) / (GRID_COLUMNS - 1), WIDEST);
    int down = (int)min64((box.height - 2) / (GRID_ROWS - 1), min64(TALLEST, across / 2));
    int left = LEFT + (box.width - LEFT - RIGHT - across * (GRID_COLUMNS - 1)) / 2;
    int top = (box.height - 1 - down * (GRID_ROWS - 1)) / 2;
    for (int row = 0; row < GRID_ROWS; row++)
        for (int column = 0; column < GRID_COLUMNS; column++)
            rings->spots[grid[row][column]] =
                (struct spot){left + column * across, top + row * down};
    rings->middle_y = rings->spots[5].y;
}

static bool is_taken(const struct map *map, int a, int b)
{
    for (int i = 0, from = map->chart->room; i < map->path_length; from = map->path[i++])
        if ((from == a && map->path[i] == b) || (from == b && map->path[i] == a))
            return true;
    return false;
}

/* A tunnel that bends leaves the room on the middle row up or down, and enters the other sideways.
 */
static void draw_tunnel(const struct rings *rings, int a, int b)
{
    static const char *const lines[2][2] = {{"─", "│"}, {"━", "┃"}};
    static const char *const bends[2][2][2] = {{{"╭", "╮"}, {"╰", "╯"}}, {{"┏", "┓"}, {"┗", "┛"}}};
    bool taken = is_taken(rings->map, a, b);
    int hunter = rings->map->chart->room;
    struct karst_ink ink = taken                        ? KARST_INK(KARST_YELLOW, KARST_BOLD)
                           : a == hunter || b == hunter ? KARST_INK(KARST_GREEN, 0)
                                                        : KARST_FAINT;
    bool from_a = rings->spots[a].y == rings->middle_y;
    struct spot from = rings->spots[from_a ? a : b], to = rings->spots[from_a ? b : a];
    for (int y = (int)min64(from.y, to.y) + 1; y < max64(from.y, to.y); y++)
        karst_write(KARST_PEN(rings->box, from.x, y), ink, "%s", lines[taken][1]);
    for (int x = (int)min64(from.x, to.x) + 1; x < max64(from.x, to.x); x++)
        karst_write(KARST_PEN(rings->box, x, to.y), ink, "%s", lines[taken][0]);
    if (from.x != to.x && from.y != to.y)
        karst_write(KARST_PEN(rings->box, from.x, to.y), ink, "%s",
                    bends[taken][to.y > from.y][to.x < from.x]);
}

void rings_draw(const struct map *map, struct karst_box box)
{
    struct rings rings = {.map = map, .box = box};
    place_rooms(&rings);
    for (int room = 1; room <= DODECAHEDRON_ROOMS; room++)
        for (int i = 0; i < DODECAHEDRON_TUNNELS; i++)
            if (dodecahedron[room].exits[i] > room)
                draw_tunnel(&rings, room, dodecahedron[room].exits[i]);
    for (int room = 1; room <= DODECAHEDRON_ROOMS; room++) {
        struct spot spot = rings.spots[room];
        map_say_room(map, room, 2, KARST_PEN(box, spot.x - 2, spot.y));
        map_say_marks(map, room, KARST_PEN(box, spot.x + 1, spot.y + 1));
    }
}
