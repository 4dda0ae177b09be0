/* The map of what has been seen, and the list of achievements. */
#include "core/games/quest/ui/drawing.h"
#include "core/games/quest/ui/scenery.h"

#define UNSEEN KARST_RGB(0x1f1c33)
#define UNSEEN_LAND KARST_RGB(0x3a3547)
#define WOOD KARST_RGB(0xb57f4c)

/* ---- The map --------------------------------------------------------------------------------- */

static bool has_seen(const struct quest_view *view, int column, int row)
{
    return row >= 0 && row < CHART_HEIGHT && view->seen[row] >> column & 1;
}

static int32_t colour_at(const struct quest_view *view, int column, int row)
{
    if (has_seen(view, column, row))
        return KARST_RGB(quest_chart_colour(view->chart[row][column]));
    return view->chart[row][column] == DEEP_SEA ? UNSEEN : UNSEEN_LAND;
}

static struct quest_spot square_of(const struct quest_view *view, const struct quest_hero *hero)
{
    struct quest_spot spot = hero->body.spot;
    if (spot.y >= COUNTRY_HEIGHT)
        spot = view->checkpoints[quest_outdoor_checkpoint(hero)];
    return (struct quest_spot){spot.x / CHART_SCALE, spot.y / CHART_SCALE};
}

/* A square is `side` pixels, or in letters one column and half a row. */
struct quest_map {
    int x, y, side;
};

static void mark(const struct quest_drawing *drawing, struct quest_map map,
                 struct quest_spot square, const char *letter, int32_t colour)
{
    int x = map.x + square.x * map.side, y = map.y + square.y * map.side,
        size = map.side + (*letter == '@');
    if (!drawing->viewport) {
        karst_write(
            KARST_PEN(drawing->box, x, map.y + square.y / 2),
            (struct karst_ink){colour, KARST_BOLD, karst_has_colours(drawing->box) ? SOOT : 0},
            "%s", letter);
        return;
    }
    karst_place(drawing->viewport,
                quest_block((struct karst_rect){x - 1, y - 1, size + 2, size + 2}, SOOT));
    karst_place(drawing->viewport, quest_block((struct karst_rect){x, y, size, size}, colour));
}

static void mark_map(const struct quest_drawing *drawing, struct quest_map map)
{
    const struct quest_view *view = drawing->view;
    for (int i = 0; i < AT_CAVES; i++) {
        struct quest_spot square = {view->checkpoints[i].x / CHART_SCALE,
                                    view->checkpoints[i].y / CHART_SCALE};
        if (has_seen(view, square.x, square.y) || i == quest_nearest_checkpoint(view) + 1)
            mark(drawing, map, square, "+", i == drawing->hero->checkpoint ? GOLD : CHALK);
    }
    for (int i = 1; i <= HEROES; i++) {
        int seat = (view->seat + i) % HEROES;
        if (view->heroes[seat].is_here && (seat != view->seat || view->turn / 5 % 4))
            mark(drawing, map, square_of(view, &view->heroes[seat]), "@", quest_seat_colour(seat));
    }
}

/* Each is beside the checkpoint in its middle, on the side that has more room. */
static void name_regions(const struct quest_drawing *drawing, struct quest_map map)
{
    static const int middles[REGIONS] = {
        [SHORE] = AT_SHORE,       [VILLAGE] = AT_SQUARE,
        [FOREST] = AT_FOREST + 1, [GRAVEYARD] = AT_GRAVEYARD + 1,
        [DESERT] = AT_DESERT + 1, [LAVA_FIELDS] = AT_LAVA_FIELDS + 1,
        [LAIR] = AT_THRONE};
    for (int region = 0; region < REGIONS; region++) {
        struct quest_spot spot = drawing->view->checkpoints[middles[region]];
        int row = spot.y / CHART_SCALE,
            column = CHART_WIDTH / 4 * (spot.x > LAND_WIDTH / 2 ? 1 : 3);
        if (region != CAVES && drawing->view->seen[row])
            karst_label(drawing->viewport,
                        (struct karst_label){KARST_CAPTION, true, map.x + column * map.side,
                                             map.y + (row + 1) * map.side, .colour = CHALK},
                        "%s", quest_region_names[region]);
    }
}

static void draw_pixel_map(const struct quest_drawing *drawing)
{
    enum { BAR_ROOM = 28, BORDER = 3 };
    const struct karst_viewport *viewport = drawing->viewport;
    int down = (viewport->shown.height - BAR_ROOM - 2 * BORDER) / CHART_HEIGHT;
    int across = (viewport->shown.width - 2 * BORDER) / CHART_WIDTH;
    int side = down < 1 ? 1 : down < across ? down : across;
    struct quest_map map = {(viewport->shown.width - side * CHART_WIDTH) / 2,
                            (viewport->shown.height - BAR_ROOM + BORDER - side * CHART_HEIGHT) / 2,
                            side};
    const int32_t frames[BORDER + 1] = {SOOT, WOOD, SOOT, UNSEEN};
    for (int i = 0; i <= BORDER; i++) {
        struct karst_rect frame = {map.x - BORDER + i, map.y - BORDER + i,
                                   side * CHART_WIDTH + 2 * (BORDER - i),
                                   side * CHART_HEIGHT + 2 * (BORDER - i)};
        karst_place(viewport, quest_block(frame, frames[i]));
        if (i == 0)
            karst_viewport_button(viewport, frame, KARST_KEY_ESCAPE, "Close the map");
    }
    for (int row = 0; row < CHART_HEIGHT; row++) {
        for (int column = 0, end = 0; column < CHART_WIDTH; column = end) {
            int32_t colour = colour_at(drawing->view, column, row);
            while (end < CHART_WIDTH && colour_at(drawing->view, end, row) == colour)
                end++;
            if (colour != UNSEEN)
                karst_place(viewport, quest_block((struct karst_rect){map.x + column * side,
                                                                      map.y + row * side,
                                                                      (end - column) * side, side},
                                                  colour));
        }
    }
    if (side > 1)
        name_regions(drawing, map);
    mark_map(drawing, map);
}

/* It scrolls to keep the hero in sight. */
static void draw_letter_map(const struct quest_drawing *drawing)
{
    struct karst_box box = drawing->box;
    int spare = box.height - CHART_HEIGHT / 2,
        top = box.height / 2 - square_of(drawing->view, drawing->hero).y / 2;
    struct quest_map map = {(box.width - CHART_WIDTH) / 2,
                            spare >= 0    ? spare / 2
                            : top > 0     ? 0
                            : top < spare ? spare
                                          : top,
                            1};
    for (int row = 0; row < CHART_HEIGHT; row += 2) {
        struct karst_pen pen = {box, map.x, map.y + row / 2};
        for (int column = 0; column < CHART_WIDTH; column++) {
            if (karst_has_pixels(box))
                karst_write(&pen,
                            (struct karst_ink){colour_at(drawing->view, column, row), 0,
                                               colour_at(drawing->view, column, row + 1)},
                            "▀");
            else
                karst_write(&pen, KARST_PLAIN, "%s",
                            has_seen(drawing->view, column, row) ? "." : " ");
        }
    }
    mark_map(drawing, map);
}

/* ---- Achievements ---------------------------------------------------------------------------- */

static void draw_feat(const struct quest_drawing *drawing, struct karst_box rows, int feat,
                      int name_width)
{
    bool is_earned = drawing->hero->feats >> feat & 1;
    struct karst_ink ink = {is_earned ? GOLD : KARST_RGB(0xb0adb5), is_earned ? KARST_BOLD : 0,
                            SOOT};
    struct karst_pen pen = {rows, 0, 0};
    karst_write(&pen, ink, "%s %s", is_earned ? "•" : "·", quest_feats[feat].name);
    pen = (struct karst_pen){rows, rows.height > 1 ? 2 : name_width, rows.height - 1};
    karst_column(&pen, (struct karst_ink){is_earned ? CHALK : KARST_RGB(0x9a94ab), 0, SOOT},
                 quest_feats[feat].help, rows.width - pen.x);
}

/* Gives what is inside it. */
static struct karst_box draw_border(struct karst_box box)
{
    struct karst_ink ink = {WOOD, 0, SOOT};
    karst_fill(box, ink, "─");
    for (int y = 0; y < box.height; y++) {
        int part = y == 0 ? 0 : y < box.height - 1 ? 1 : 2;
        karst_write(KARST_PEN(box, 0, y), ink, "%s", (const char *[]){"┌", "│", "└"}[part]);
        karst_write(KARST_PEN(box, box.width - 1, y), ink, "%s",
                    (const char *[]){"┐", "│", "┘"}[part]);
    }
    box = karst_inset(box, 1, 1, box.width - 2, box.height - 2);
    karst_fill(box, ink, " ");
    return box;
}

/* The title is in the top border, and the keys are in the last row or, for a finger, three. */
static void draw_feats(const struct quest_drawing *drawing)
{
    enum { NAME_WIDTH = 23, WIDTH = 58 };
    struct karst_box box = drawing->box;
    bool has_touch = karst_has_touch(box);
    int each = box.width < WIDTH ? 2 : 1, foot = has_touch ? 3 : 1;
    int fitting = (box.height - foot - 2) / each;
    int pages = fitting > 0 ? (FEATS + fitting - 1) / fitting : FEATS;
    int count = (FEATS + pages - 1) / pages, height = count * each + foot + 2;
    int first = (int)(drawing->screen->page % (unsigned)pages) * count;
    struct karst_box panel = karst_inset(box, box.width > WIDTH ? (box.width - WIDTH) / 2 : 0,
                                         (box.height - height) / 2, WIDTH, height);
    karst_button(panel, KARST_KEY_ESCAPE, "Close the achievements");
    box = draw_border(panel);
    karst_cut_left(&box, 1);
    karst_write(KARST_PEN(panel, 2, 0), ((struct karst_ink){CHALK, KARST_BOLD, SOOT}),
                " Achievements: %d of %d ", quest_feat_count(drawing->hero->feats), FEATS);
    struct karst_box keys = karst_cut_bottom(&box, foot);
    for (int feat = first; feat < first + count && feat < FEATS; feat++)
        draw_feat(drawing, karst_cut_top(&box, each), feat, NAME_WIDTH);
    struct karst_ink ink = {KARST_RGB(0x5fb8de), KARST_BOLD, SOOT};
    karst_write(KARST_PEN(keys, 0, foot / 2), ink, "%s", has_touch ? "Close" : "Esc close");
    if (pages > 1) {
        const char *more = has_touch ? "More " : "Space more ";
        karst_cut_left(&keys, keys.width / 2);
        karst_write(KARST_PEN(keys, keys.width - karst_text_width(keys, more), foot / 2), ink, "%s",
                    more);
        karst_button(keys, KEY_MORE, "More achievements");
    }
}

void quest_draw_panel(const struct quest_drawing *drawing)
{
    if (drawing->screen->panel == FEATS_PANEL)
        draw_feats(drawing);
    else if (drawing->screen->panel == MAP_PANEL)
        (drawing->viewport ? draw_pixel_map : draw_letter_map)(drawing);
}
