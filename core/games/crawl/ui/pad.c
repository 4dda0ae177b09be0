#include "core/games/crawl/ui/pad.h"

#include "core/games/crawl/ui/aim.h"
#include "core/games/crawl/ui/bindings.h"
#include "core/games/crawl/ui/ink.h"

enum { SIDE = 3, SIDEWAYS_WIDTH = 66, TALL_HEIGHT = 52, LEAST_RIGHT = 22 };

static struct karst_box place_in(struct karst_box box, int index)
{
    int column = index % SIDE, left = column * box.width / SIDE, rows = box.height / SIDE;
    return karst_inset(box, left, index / SIDE * rows, (column + 1) * box.width / SIDE - left,
                       rows);
}

static void draw_directions(struct karst_box box, enum crawl_mode mode)
{
    static const int directions[] = {NORTH_WEST, NORTH,      NORTH_EAST, WEST,      NO_DIRECTION,
                                     EAST,       SOUTH_WEST, SOUTH,      SOUTH_EAST};
    static const char *const arrows[DIRECTIONS] = {"↑", "↗\ufe0e", "→", "↘\ufe0e",
                                                   "↓", "↙\ufe0e", "←", "↖\ufe0e"};
    for (int i = 0; i < LENGTH(directions); i++) {
        int way = directions[i];
        if (way == NO_DIRECTION)
            crawl_draw_button(place_in(box, i), mode == MODE_MAP ? '.' : 0, "Wait", "Wait");
        else
            crawl_draw_button(place_in(box, i), mode == MODE_MORE ? 0 : DIRECTION_KEYS[way],
                              arrows[way], crawl_direction_words[way]);
    }
}

static void draw_commands(struct karst_box box, const struct crawl_view *view, enum crawl_mode mode)
{
    struct crawl_command shot;
    const struct {
        int key;
        const char *face;
        bool has_use;
    } commands[SIDE * SIDE] = {
        {';', "Look", true},
        {'+', "Zoom", true},
        {'m', "Menu", true},
        {',', "Take", view->underfoot_count > 0},
        {'f', "Shoot", crawl_best_shot(view, &shot, NULL)},
        {'i', "Pack", true},
        {view->has_prize ? '<' : '>', view->has_prize ? "Up" : "Down", true},
        {'Z', "Rest", true},
        {'o', "Explore", true},
    };
    for (int i = 0; i < LENGTH(commands); i++)
        crawl_draw_button(place_in(box, i),
                          mode == MODE_MAP && commands[i].has_use ? commands[i].key : 0,
                          commands[i].face, commands[i].face);
}

void crawl_draw_pad(const struct karst_frame *frame, enum crawl_mode mode, struct karst_box *box)
{
    int rows = SIDE * (BUTTON_ROWS + (box->height >= TALL_HEIGHT));
    struct karst_box left, right;
    if (box->width >= SIDEWAYS_WIDTH && box->height < TALL_HEIGHT) {
        left = karst_cut_left(box, SIDE * BUTTON_COLUMNS);
        right = karst_inset(*box, box->width - LEAST_RIGHT, 0, LEAST_RIGHT, box->height);
        *box = karst_inset(*box, 0, 0, box->width - LEAST_RIGHT, box->height);
        *box = karst_inset(*box, 1, 0, box->width - 2, box->height);
        left = karst_cut_bottom(&left, rows);
        right = karst_cut_bottom(&right, rows);
    } else {
        right = karst_cut_bottom(box, rows);
        left = karst_cut_left(&right, greater((right.width - 3) / 2 / SIDE, BUTTON_COLUMNS) * SIDE);
        karst_cut_left(&right, right.width > LEAST_RIGHT);
    }
    draw_directions(left, mode);
    draw_commands(right, frame->view, mode);
}
