#include "core/games/delve/ui/room.h"

enum { SIDE_WIDTH = 29 };

struct karst_ink room_ink(struct delve_picture picture, struct karst_box box)
{
    bool is_rich = karst_has_colours(box);
    return (struct karst_ink){KARST_RGB(picture.colour), KARST_BOLD,
                              is_rich ? KARST_RGB(GROUND) : KARST_UNCOLOURED};
}

/* A tile of N pixels takes N columns and N/2 rows. */
static bool tiles_fit(int pixels, struct karst_box box, int spare_columns)
{
    return box.width >= DELVE_WIDTH * pixels + spare_columns &&
           box.height >= DELVE_HEIGHT * pixels / 2;
}

const char *room_skin_fault(const struct karst_frame *frame, struct karst_box room)
{
    if (frame->skin != SKIN_TILES)
        return NULL;
    if (!karst_has_pixels(room))
        return "Tiles need UTF-8 and 256 colours.";
    return tiles_fit(DELVE_SMALL, room, SIDE_WIDTH) ? NULL : "Tiles need a larger window.";
}

void room_measure(const struct karst_frame *frame, struct karst_box room, int *width, int *height)
{
    enum { LOG_HEIGHT = 8, ROSTER_HEIGHT = 13, LEAST_LOG_HEIGHT = 3, LEAST_LOG_BELOW_TILES = 6 };
    bool has_tiles = frame->skin == SKIN_TILES;
    int size = has_tiles && tiles_fit(DELVE_LARGE, room, SIDE_WIDTH) ? DELVE_LARGE : DELVE_SMALL;
    *width = DELVE_WIDTH * size;
    *height = DELVE_HEIGHT * size / 2;
    if (has_tiles && room.height < *height + LEAST_LOG_BELOW_TILES)
        *height = room.height; /* the log goes beside, and the room gets a margin */
    if (has_tiles || (tiles_fit(size, room, 2 * SIDE_WIDTH) && room.height >= *height + LOG_HEIGHT))
        return;
    int spacing = room.width > 2 * DELVE_WIDTH + 14 ? 2 : 1;
    *width = spacing * (DELVE_WIDTH - 1) + 1 + 2 * (room.width >= 2 * SIDE_WIDTH);
    *height = (int)max64(DELVE_HEIGHT, min64(room.height - LOG_HEIGHT, ROSTER_HEIGHT));
    if (room.height < DELVE_HEIGHT + LEAST_LOG_HEIGHT)
        *height = DELVE_HEIGHT - 2;
}

static bool is_wounded(const struct karst_frame *frame, struct delve_square square)
{
    const struct last_turn *last = frame->memory;
    return (square.sight == DELVE_SEE_PLAYER && last->player_wounds[square.index] > 0) ||
           (square.sight == DELVE_SEE_MONSTER && last->monster_wounds[square.index] > 0);
}

static bool is_asked(const struct karst_frame *frame, struct delve_square square)
{
    return square.sight == DELVE_SEE_PLAYER && square.index == asked_seat(frame) &&
           frame->setup->seats > 1;
}

void room_draw_picture(struct delve_picture picture, int32_t ground, struct karst_box tile)
{
    struct karst_sprite sprite = delve_sprite(picture.shape, tile.width);
    karst_sprite(tile, &sprite, (struct karst_ink){KARST_RGB(picture.colour), 0, KARST_RGB(ground)},
                 0);
}

/* Players share a shape, so they wear their number. */
static void draw_tile(const struct karst_frame *frame, int x, int y, struct karst_box tile)
{
    const struct delve_view *view = frame->view;
    struct delve_square square = delve_look(view, x, y);
    struct delve_picture picture = delve_square_picture(view, x, y);
    int32_t ground = is_wounded(frame, square) ? WOUNDED_GROUND : GROUND;
    room_draw_picture(picture, ground, tile);
    struct karst_ink ink = {KARST_RGB(picture.colour),
                            KARST_BOLD | (is_asked(frame, square) ? KARST_REVERSE : 0),
                            KARST_RGB(ground)};
    if (square.sight == DELVE_SEE_PLAYER && view->seats > 1)
        karst_write(KARST_PEN(tile, 0, 0), ink, "%c", square.letter);
}

static void draw_letter(const struct karst_frame *frame, int x, int y, struct karst_box tile)
{
    enum { STONE = 0x808080 };
    const struct delve_view *view = frame->view;
    struct delve_square square = delve_look(view, x, y);
    struct karst_ink ink = room_ink(delve_square_picture(view, x, y), tile);
    if (square.sight == DELVE_SEE_FLOOR || square.sight == DELVE_SEE_WALL)
        ink = (struct karst_ink){KARST_RGB(STONE), ink.paper ? 0 : KARST_DIM, ink.paper};
    karst_fill(tile, ink, square.sight == DELVE_SEE_WALL && tile.height > 1 ? "#" : " ");
    if (is_wounded(frame, square) && ink.paper)
        ink.paper = KARST_RGB(WOUNDED_GROUND);
    ink.style |= is_asked(frame, square) ? KARST_REVERSE : 0;
    karst_write(KARST_PEN(tile, (tile.width - 1) / 2, 0), ink, "%c", square.letter);
}

/* In a box that is too low for them, the walls to north and south are left out. */
void room_draw(const struct karst_frame *frame, struct karst_box box)
{
    int across = (box.width + 1) / DELVE_WIDTH, down = (int)max64(across / 2, 1);
    int first = box.height < DELVE_HEIGHT ? 1 : 0;
    karst_cut_top(&box, (int)min64((box.height - DELVE_HEIGHT * down) / 2, 1));
    karst_cut_left(&box, box.width > across * DELVE_WIDTH);
    for (int y = first; y < DELVE_HEIGHT - first; y++) {
        struct karst_box row = karst_cut_top(&box, down);
        for (int x = 0; x < DELVE_WIDTH; x++) {
            struct karst_box tile =
                karst_cut_left(&row, x + 1 == DELVE_WIDTH && across == 2 ? 1 : across);
            (frame->skin == SKIN_TILES ? draw_tile : draw_letter)(frame, x, y, tile);
        }
    }
}
