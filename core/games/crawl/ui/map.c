#include "core/games/crawl/ui/map.h"

#include <string.h>

#include "core/games/crawl/state.h"
#include "core/games/crawl/ui/aim.h"
#include "core/games/crawl/ui/ink.h"

enum {
    CORRIDOR_PAPER = 0x3a3a3a,
    ROCK_PAPER = 0x5f4a34,
    DOOR_PAPER = 0x4a3018,
    WATER_PAPER = 0x00205f,
    HERO_PAPER = 0x4e4e4e,
    LIT_FLOOR = 0xd7c79f,
};

static struct crawl_sign sign_of(const char *glyph, struct karst_ink ink)
{
    struct crawl_sign sign = {.ink = ink};
    memcpy(sign.glyph, glyph, strlen(glyph) + 1);
    return sign;
}

/* ---- Walls and rock -------------------------------------------------------------------------- */

static int terrain_at(const struct crawl_view *view, int x, int y)
{
    bool is_on_map = x >= 0 && x < MAP_WIDTH && y >= 0 && y < MAP_HEIGHT;
    return is_on_map ? view->terrain[square_at(x, y)] : TERRAIN_UNSEEN;
}

static bool is_in_wall(int terrain)
{
    return terrain == TERRAIN_WALL || terrain_is_door(terrain);
}

static bool is_open(int terrain)
{
    return terrain != TERRAIN_UNSEEN && terrain != TERRAIN_ROCK && !is_in_wall(terrain);
}

/* Whether a piece of wall that runs in some direction has open ground beside it, or at least no
 * other wall. */
static bool has_face(const struct crawl_view *view, int x, int y, int dx, int dy)
{
    int left = terrain_at(view, x + dy, y + dx), right = terrain_at(view, x - dy, y - dx);
    return is_open(left) || is_open(right) || (!is_in_wall(left) && !is_in_wall(right));
}

/* Two pieces are joined only along a face, or a thick wall would be a lattice. */
static bool joins(const struct crawl_view *view, int x, int y, int dx, int dy)
{
    return is_in_wall(terrain_at(view, x + dx, y + dy)) &&
           (has_face(view, x, y, dx, dy) || has_face(view, x + dx, y + dy, dx, dy));
}

static const char *wall_glyph(const struct crawl_view *view, int x, int y, int skin)
{
    enum { N = 1, E = 2, S = 4, W = 8 };
    static const char *const lines[] = {"─", "│", "─", "└", "│", "│", "┌", "├",
                                        "─", "┘", "─", "┴", "┐", "┤", "┬", "┼"};
    int arms = N * joins(view, x, y, 0, -1) | E * joins(view, x, y, 1, 0) |
               S * joins(view, x, y, 0, 1) | W * joins(view, x, y, -1, 0);
    if (!arms && (is_open(terrain_at(view, x - 1, y)) || is_open(terrain_at(view, x + 1, y))))
        arms = N | S;
    if (skin == SKIN_LINES)
        return lines[arms];
    return (arms & (N | S)) == (N | S) || arms == N || arms == S ? "|" : "-";
}

/* Rock is drawn around a cavern. Around a corridor it would only be clutter. */
static bool faces_cavern(const struct crawl_view *view, int x, int y)
{
    for (int i = 0; i < 9; i++) {
        int terrain = terrain_at(view, x + i % 3 - 1, y + i / 3 - 1);
        if (is_open(terrain) && terrain != TERRAIN_CORRIDOR)
            return true;
    }
    return false;
}

/* ---- Squares --------------------------------------------------------------------------------- */

static struct crawl_sign terrain_sign(struct karst_box box, const struct crawl_view *view,
                                      int square, int skin)
{
    int terrain = view->terrain[square], x = square_x(square), y = square_y(square);
    const struct crawl_terrain_kind *kind = &crawl_terrains[terrain];
    struct karst_ink ink = crawl_ink(kind->colour, 0);
    bool is_rich = skin == SKIN_LINES && karst_has_pixels(box);
    if (terrain == TERRAIN_WALL)
        return sign_of(wall_glyph(view, x, y, skin), ink);
    if (terrain == TERRAIN_ROCK && faces_cavern(view, x, y) && is_rich)
        return sign_of(
            " ", crawl_on_paper(box, ink, ROCK_PAPER + (x * x + 7 * y * x + y) % 3 * 0x0a0806, 0));
    if (terrain == TERRAIN_ROCK && faces_cavern(view, x, y))
        return sign_of(skin == SKIN_LINES ? "▒" : "#", ink);
    if (terrain == TERRAIN_CORRIDOR && is_rich)
        return sign_of("·", crawl_on_paper(box, ink, CORRIDOR_PAPER, 0));
    if (terrain == TERRAIN_WATER && is_rich)
        return sign_of("≈", crawl_on_paper(box, ink, WATER_PAPER, 0));
    if (is_in_wall(terrain) && terrain != TERRAIN_DOORWAY && is_rich)
        ink = crawl_on_paper(box, crawl_ink(kind->colour, KARST_BOLD), DOOR_PAPER, 0);
    if (terrain == TERRAIN_FLOOR && karst_has_colours(box))
        ink.colour = KARST_RGB(LIT_FLOOR);
    if (kind->letter == '.' && skin == SKIN_LINES)
        return sign_of("·", ink);
    return (struct crawl_sign){{kind->letter}, ink};
}

/* The sign of what lately flew over a square, if anything did. */
static struct crawl_sign trail_sign(const struct karst_frame *frame, int square)
{
    const struct crawl_screen *screen = frame->memory;
    int hero = ((const struct crawl_view *)frame->view)->hero.square;
    for (int i = 0; i < screen->trail_count; i++) {
        struct crawl_trail trail = screen->trails[i];
        int direction = crawl_direction_to(hero, trail.square);
        if (direction != NO_DIRECTION && direction == crawl_direction_to(hero, square) &&
            square_distance(hero, square) <= square_distance(hero, trail.square))
            return (struct crawl_sign){{"|/-\\"[direction % 4]},
                                       crawl_ink(trail.colour, KARST_BOLD)};
    }
    return (struct crawl_sign){0};
}

static struct crawl_sign hero_sign(struct karst_box box, const struct crawl_seen_hero *hero)
{
    int colour = crawl_is_in_danger(hero) ? COLOUR_RED : COLOUR_WHITE;
    return sign_of("@", crawl_on_paper(box, crawl_ink(colour, KARST_BOLD), HERO_PAPER, KARST_BOLD));
}

static struct crawl_sign square_sign(const struct karst_frame *frame, struct karst_box box,
                                     int square)
{
    const struct crawl_view *view = frame->view;
    const struct crawl_seen_monster *monster = crawl_seen_at(view, square);
    if (square == view->hero.square)
        return hero_sign(box, &view->hero);
    if (monster)
        return crawl_monster_sign(box, monster);
    struct crawl_sign ground = terrain_sign(box, view, square, frame->skin);
    if (terrain_is_stairs(view->terrain[square]))
        ground.ink.style = KARST_BOLD;
    else if (!squares_have(&view->in_sight, square))
        ground.ink = crawl_faded(box, ground.ink);
    struct crawl_sign over =
        view->items[square] ? crawl_item_sign(view->items[square]) : trail_sign(frame, square);
    if (view->items[square] && !squares_have(&view->in_sight, square))
        over.ink.style = KARST_DIM;
    over.ink.paper = ground.ink.paper;
    return over.glyph[0] ? over : ground;
}

/* ---- The window ------------------------------------------------------------------------------ */

/* The squares that are shown, and the cells that each takes. */
struct crawl_window {
    struct karst_box box;
    int left, top, columns, rows;
    int across, down;
};

static struct crawl_window window_on(struct karst_box box, int zoom, int focus)
{
    static const int sizes[ZOOMS][2] = {{3, 2}, {2, 1}, {1, 1}};
    const int *size = sizes[karst_has_touch(box) ? zoom : ZOOMS - 1];
    struct crawl_window window = {.columns = lesser(box.width / size[0], MAP_WIDTH),
                                  .rows = lesser(box.height / size[1], MAP_HEIGHT),
                                  .across = size[0],
                                  .down = size[1]};
    int width = window.columns * window.across, height = window.rows * window.down;
    window.box =
        karst_inset(box, (box.width - width) / 2, (box.height - height) / 2, width, height);
    /* Small squares scroll in steps, which is easier on the eye. */
    int step = window.across == 1 ? window.columns / 4 + 1 : 1;
    window.left = clamped(square_x(focus) / step * step + step / 2 - window.columns / 2, 0,
                          MAP_WIDTH - window.columns);
    window.top = clamped(square_y(focus) - window.rows / 2, 0, MAP_HEIGHT - window.rows);
    return window;
}

static void draw_sign(const struct crawl_window *window, int column, int row,
                      struct crawl_sign sign)
{
    karst_letter(karst_inset(window->box, column * window->across, row * window->down,
                             window->across, window->down),
                 sign.ink, sign.glyph);
}

/* A monster that is in sight but outside the window is shown on its edge, the nearest on top. */
static void draw_far_monsters(const struct crawl_window *window, const struct crawl_view *view)
{
    for (int i = view->monster_count - 1; i >= 0; i--) {
        const struct crawl_seen_monster *monster = &view->monsters[i];
        int x = square_x(monster->square) - window->left,
            y = square_y(monster->square) - window->top;
        int column = clamped(x, 0, window->columns - 1), row = clamped(y, 0, window->rows - 1);
        struct crawl_sign sign = crawl_monster_sign(window->box, monster);
        sign.ink =
            crawl_ink(crawl_is_threat(monster, view->hero.square) ? COLOUR_ORANGE : COLOUR_DARK,
                      KARST_REVERSE);
        if (monster->is_in_line && (column != x || row != y))
            draw_sign(window, column, row, sign);
    }
}

static void draw_window(const struct karst_frame *frame, struct karst_box box, int cursor)
{
    const struct crawl_view *view = frame->view;
    const struct crawl_screen *screen = frame->memory;
    struct crawl_window window = window_on(box, screen->zoom, cursor ? cursor : view->hero.square);
    for (int row = 0; row < window.rows; row++) {
        for (int column = 0; column < window.columns; column++) {
            int square = square_at(window.left + column, window.top + row);
            struct crawl_sign sign = square_sign(frame, box, square);
            if (cursor && square == cursor)
                sign.ink = crawl_ink(COLOUR_YELLOW, KARST_REVERSE | KARST_BOLD);
            draw_sign(&window, column, row, sign);
        }
    }
    draw_far_monsters(&window, view);
    struct karst_grid grid = {KEY_SQUARE + square_at(window.left, window.top), MAP_WIDTH,
                              window.across, window.down};
    karst_grid_button(window.box, grid, "The map");
}

/* Puts in a view all that is really on its level. */
static void reveal(struct crawl_view *view, const struct crawl *game)
{
    const struct crawl_level *level = &game->levels[game->level];
    memcpy(view->terrain, level->terrain, SQUARES);
    memset(view->items, ITEM_NONE, SQUARES);
    for (int i = 0; i < level->item_count; i++)
        if (!level->items[i].carrier)
            view->items[level->items[i].square] = game->looks[level->items[i].kind];
    for (int i = 0; i < MAX_MONSTERS && view->monster_count < MAX_MONSTERS; i++) {
        const struct crawl_creature *monster = &level->monsters[i];
        if (monster->kind != MONSTER_NONE && !crawl_seen_at(view, monster->square))
            view->monsters[view->monster_count++] =
                (struct crawl_seen_monster){.kind = monster->kind,
                                            .mood = monster->mood,
                                            .health = HEALTH_SHARES,
                                            .square = monster->square};
    }
}

void crawl_draw_map(const struct karst_frame *frame, struct karst_box box, int cursor)
{
    struct crawl_view view = *(const struct crawl_view *)frame->view;
    struct karst_frame shown = *frame;
    shown.view = &view;
    if (frame->state)
        reveal(&view, frame->state);
    draw_window(&shown, box, cursor);
}

/* ---- The poster ------------------------------------------------------------------------------ */

/* Puts on a square the first monster, item or terrain that has some letter. */
static void furnish(struct crawl_view *view, int square, char letter)
{
    view->terrain[square] = letter == '|' ? TERRAIN_WALL : TERRAIN_FLOOR;
    for (int terrain = TERRAIN_KINDS - 1; terrain >= 0; terrain--)
        if (crawl_terrains[terrain].letter == letter)
            view->terrain[square] = (uint8_t)terrain;
    for (int look = crawl_item_kind_count - 1; look > ITEM_NONE; look--)
        if (crawl_classes[look_class(look)].letter == letter)
            view->items[square] = (uint8_t)look;
    for (int kind = FIRST_MONSTER; kind < crawl_monster_kind_count; kind++)
        if (crawl_monster_kinds[kind].letter == letter && !crawl_seen_at(view, square))
            view->monsters[view->monster_count++] =
                (struct crawl_seen_monster){.kind = (uint8_t)kind,
                                            .mood = MOOD_HUNTING,
                                            .health = HEALTH_SHARES,
                                            .square = (uint16_t)square};
    if (letter == '@')
        view->hero = (struct crawl_seen_hero){.health = 1, .square = (uint16_t)square};
}

void crawl_draw_poster(struct karst_box box)
{
    static const char *const rows[] = {
        "     |||||||||||", "|||| |..~~~..*.|", "|<.| |.!.~~~...|", "|..'#'.@..~o.k.|",
        "||'| |....r....|", "  #  |.$....{.>|", "  ###+...?.....|", "     |||||||||||",
    };
    struct crawl_view view = {0};
    struct crawl_screen screen = {0};
    struct crawl_window window = {box, .across = 3, .down = 2};
    int width = (int)strlen(rows[0]);
    for (int i = 0; i < LENGTH(rows) * width; i++) {
        furnish(&view, square_at(i % width, i / width), rows[i / width][i % width]);
        if (i % width > 3)
            squares_add(&view.in_sight, square_at(i % width, i / width));
    }
    struct karst_frame frame = {.view = &view, .memory = &screen};
    for (int i = 0; i < LENGTH(rows) * width; i++)
        draw_sign(&window, i % width, i / width,
                  square_sign(&frame, box, square_at(i % width, i / width)));
}
