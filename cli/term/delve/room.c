#include "cli/term/delve/room.h"

#include "cli/term/palette.h"

enum { SIDE_WIDTH = 29 };

struct ink room_ink(struct delve_picture picture, const struct canvas *canvas)
{
    bool is_rich = canvas->colours >= PALETTE_RICH;
    return (struct ink){RGB(picture.colour), BOLD, is_rich ? RGB(GROUND) : UNCOLOURED};
}

/* A tile of N pixels takes N columns and N/2 rows. */
static bool tiles_fit(int pixels, struct box box, int spare_columns)
{
    return box.width >= DELVE_WIDTH * pixels + spare_columns &&
           box.height >= DELVE_HEIGHT * pixels / 2;
}

const char *room_hindrance(int skin, struct box box)
{
    if (skin != SKIN_TILES)
        return NULL;
    if (!box.canvas->unicode || box.canvas->colours < PALETTE_RICH)
        return "Tiles need UTF-8 and 256 colours.";
    return tiles_fit(DELVE_SMALL, box, SIDE_WIDTH) ? NULL : "Tiles need a larger window.";
}

struct extent room_measure(const struct sight *sight, struct box box)
{
    enum { LOG_HEIGHT = 8, ROSTER_HEIGHT = 13, LEAST_LOG_HEIGHT = 3 };
    int size = sight->skin == SKIN_TILES && tiles_fit(DELVE_LARGE, box, SIDE_WIDTH) ? DELVE_LARGE
                                                                                    : DELVE_SMALL;
    struct extent large = {DELVE_WIDTH * size, DELVE_HEIGHT * size / 2};
    if (sight->skin == SKIN_TILES ||
        (tiles_fit(size, box, 2 * SIDE_WIDTH) && box.height >= large.height + LOG_HEIGHT))
        return large;
    int height = (int)most(DELVE_HEIGHT, least(box.height - LOG_HEIGHT, ROSTER_HEIGHT));
    bool fits = box.height >= DELVE_HEIGHT + LEAST_LOG_HEIGHT;
    int spacing = box.width > 2 * DELVE_WIDTH + 14 ? 2 : 1;
    return (struct extent){spacing * (DELVE_WIDTH - 1) + 1 + 2 * (box.width >= 2 * SIDE_WIDTH),
                           fits ? height : DELVE_HEIGHT - 2};
}

static bool is_wounded(const struct sight *sight, struct delve_square square)
{
    const struct wounds *wounds = sight->memory;
    return (square.sight == DELVE_SEE_PLAYER && wounds->players[square.index] > 0) ||
           (square.sight == DELVE_SEE_MONSTER && wounds->monsters[square.index] > 0);
}

static bool is_asked(const struct sight *sight, struct delve_square square)
{
    return square.sight == DELVE_SEE_PLAYER && square.index == sight->scene->seat &&
           sight->scene->setup->seats > 1;
}

/* Each cell is two pixels, one above the other. */
void room_draw_picture(struct delve_picture picture, int32_t ground, struct box tile)
{
    for (int row = 0; row < tile.height; row++) {
        for (int column = 0; column < tile.width; column++) {
            int32_t upper = delve_pixel(picture, tile.width, column, 2 * row);
            int32_t lower = delve_pixel(picture, tile.width, column, 2 * row + 1);
            struct ink ink = {RGB(upper == DELVE_CLEAR ? ground : upper), 0,
                              RGB(lower == DELVE_CLEAR ? ground : lower)};
            pen_say(PEN(tile, column, row), ink, "%s", upper == lower ? " " : "▀");
        }
    }
}

/* Players share a shape, so they wear their number. */
static void draw_tile(const struct sight *sight, int x, int y, struct box tile)
{
    const struct delve_view *view = sight->scene->view;
    struct delve_square square = delve_look(view, x, y);
    struct delve_picture picture = delve_square_picture(view, x, y);
    int32_t ground = is_wounded(sight, square) ? WOUNDED_GROUND : GROUND;
    room_draw_picture(picture, ground, tile);
    struct ink ink = {RGB(picture.colour), BOLD | (is_asked(sight, square) ? REVERSE : 0),
                      RGB(ground)};
    if (square.sight == DELVE_SEE_PLAYER && view->seats > 1)
        pen_say(PEN(tile, 0, 0), ink, "%c", square.letter);
}

static void draw_letter(const struct sight *sight, int x, int y, struct box tile)
{
    enum { STONE = 0x808080 };
    const struct delve_view *view = sight->scene->view;
    struct delve_square square = delve_look(view, x, y);
    struct ink ink = room_ink(delve_square_picture(view, x, y), tile.canvas);
    if (square.sight == DELVE_SEE_FLOOR || square.sight == DELVE_SEE_WALL)
        ink = (struct ink){RGB(STONE), ink.paper ? 0 : DIM, ink.paper};
    box_fill(tile, ink, square.sight == DELVE_SEE_WALL && tile.height > 1 ? "#" : " ");
    if (is_wounded(sight, square) && ink.paper)
        ink.paper = RGB(WOUNDED_GROUND);
    ink.style |= is_asked(sight, square) ? REVERSE : 0;
    pen_say(PEN(tile, (tile.width - 1) / 2, 0), ink, "%c", square.letter);
}

/* In a box that is too low for them, the walls to north and south are left out. */
void room_draw(const struct sight *sight, struct box box)
{
    int across = (box.width + 1) / DELVE_WIDTH, down = (int)most(across / 2, 1);
    int first = box.height < DELVE_HEIGHT ? 1 : 0;
    box_cut_top(&box, (int)least((box.height - DELVE_HEIGHT * down) / 2, 1));
    box_cut_left(&box, box.width > across * DELVE_WIDTH);
    for (int y = first; y < DELVE_HEIGHT - first; y++) {
        struct box row = box_cut_top(&box, down);
        for (int x = 0; x < DELVE_WIDTH; x++) {
            struct box tile = box_cut_left(&row, x + 1 == DELVE_WIDTH && across == 2 ? 1 : across);
            (sight->skin == SKIN_TILES ? draw_tile : draw_letter)(sight, x, y, tile);
        }
    }
}
