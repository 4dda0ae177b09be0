/* Crawl's screen: where each part goes, for whatever room there is. */
#include "core/games/crawl/ui/ui.h"

#include "core/games/crawl/ui/aim.h"
#include "core/games/crawl/ui/art.h"
#include "core/games/crawl/ui/bindings.h"
#include "core/games/crawl/ui/describe.h"
#include "core/games/crawl/ui/keys.h"
#include "core/games/crawl/ui/list.h"
#include "core/games/crawl/ui/map.h"
#include "core/games/crawl/ui/messages.h"
#include "core/games/crawl/ui/pad.h"
#include "core/games/crawl/ui/status.h"

enum {
    LEAST_SIDE_WIDTH = 24,
    MOST_SIDE_WIDTH = 36,
    CARD_WIDTH = 78,
    CARD_HEIGHT = 18,
    NARROW_WIDTH = 64,
    MOST_MESSAGE_ROWS = 6,
};

/* ---- The message line ------------------------------------------------------------------------ */

static void say_direction_prompt(struct karst_text *text, const struct karst_frame *frame,
                                 bool has_keys)
{
    int verb = ((const struct crawl_screen *)frame->memory)->pending.verb;
    int usual = crawl_usual_direction(frame->view, verb);
    const struct crawl_seen_monster *target =
        usual == NO_DIRECTION ? NULL : crawl_first_in_line(frame->view, verb, usual);
    karst_say(text, "%s which way?", crawl_verbs[verb].name);
    crawl_capitalise(text->data);
    if (target && has_keys) {
        karst_say(text, " Enter aims at ");
        crawl_say_monster(text, target->kind, ARTICLE_THE);
        karst_say(text, ".");
    }
}

static void write_line(struct karst_pen *pen, const struct karst_frame *frame, enum crawl_mode mode)
{
    const struct crawl_screen *screen = frame->memory;
    const struct crawl_view *view = frame->view;
    bool has_keys = !karst_has_touch(pen->box);
    char words[2 * MESSAGE_SIZE];
    struct karst_text text = KARST_TEXT(words);
    if (mode == MODE_DIRECTION)
        say_direction_prompt(&text, frame, has_keys);
    else if (mode == MODE_LOOK)
        crawl_describe_square(&text, frame->view, screen->cursor);
    else if (mode == MODE_TRAVEL)
        karst_say(&text, "Travel where?");
    else
        karst_say(&text, "%s", screen->remark);
    if (text.length > 0)
        karst_wrap(pen, crawl_ink(COLOUR_YELLOW, 0), words);
    else
        crawl_write_messages(pen, screen, frame->is_asked);
    bool is_first = view->time == 0 && screen->has_started && frame->is_asked && mode == MODE_MAP;
    if (is_first && text.length == 0 && pen->y == 0 && pen->x < NARROW_WIDTH)
        karst_wrap(
            pen, crawl_ink(COLOUR_YELLOW, 0),
            has_keys
                ? " The @ is you. Arrows walk, and o explores. Walk into a monster to attack it."
                : " The @ is you. Tap a square to go there, or a monster to attack it.");
    if (mode == MODE_MORE)
        karst_flow(pen, " ", crawl_ink(COLOUR_YELLOW, KARST_REVERSE), "--More--");
}

/* It runs on over the map if it must, so it is measured first and its rows are blanked. */
static void draw_line(const struct karst_frame *frame, enum crawl_mode mode, struct karst_box box)
{
    bool prompts = mode > MODE_MORE && mode < FIRST_MENU;
    if (prompts && karst_has_touch(box)) {
        box.width -= BUTTON_COLUMNS + 1;
        crawl_draw_button((struct karst_box){box.canvas, box.x + box.width + 1, box.y,
                                             BUTTON_COLUMNS, BUTTON_ROWS},
                          KARST_KEY_ESCAPE, mode == MODE_LOOK ? "Done" : "Stop",
                          "Back to the game");
    }
    struct karst_pen trial = {karst_inset(box, 0, 0, box.width, 0), 0, 0};
    write_line(&trial, frame, mode);
    box.height = lesser(lesser(trial.y + 1, MOST_MESSAGE_ROWS), box.height);
    karst_fill(box, KARST_PLAIN, " ");
    write_line(KARST_PEN(box, 0, 0), frame, mode);
}

/* ---- The whole screen ------------------------------------------------------------------------ */

/* The keys that suit the moment, as hints. */
static const char *likely_keys(const struct crawl_view *view)
{
    int terrain = view->terrain[view->hero.square];
    struct crawl_command shot;
    if (crawl_nearest_threat(view))
        return crawl_best_shot(view, &shot, NULL) ? "; look\tf shoot" : "; look\tx fight";
    if (view->underfoot_count > 0 && !view->is_explored)
        return ", pick up";
    if (crawl_hunger_of(&view->hero))
        return "e eat";
    if (2 * view->hero.health <= view->hero.max_health)
        return "Z rest";
    if (view->has_prize)
        return "< go up";
    if (view->is_explored || terrain == TERRAIN_STAIRS_DOWN || terrain == TERRAIN_CAVE_MOUTH)
        return "> go down";
    return "o explore";
}

static void draw_status(const struct karst_frame *frame, enum crawl_mode mode, struct karst_box box)
{
    static const char *const of_prompts[FIRST_MENU] = {
        [MODE_MORE] = "Space read on",
        [MODE_DIRECTION] = "Esc never mind",
        [MODE_LOOK] = "Esc done\tSpace next thing\t_ go there",
        [MODE_TRAVEL] = "Esc never mind\tEnter go\tSpace next thing",
    };
    const struct crawl_screen *screen = frame->memory;
    char hints[MESSAGE_SIZE];
    struct karst_text text = KARST_TEXT(hints);
    if (screen->shows_last_map)
        karst_say(&text, "v back");
    else if (frame->is_asked && mode == MODE_MAP)
        karst_say(&text, "? help\tm menu\ti pack\t%s", likely_keys(frame->view));
    else if (frame->is_asked && mode < FIRST_MENU)
        karst_say(&text, "%s", of_prompts[mode]);
    crawl_draw_status(frame, box, hints);
}

/* The start or the end: a picture beside its words, or above them if there is room. */
static void draw_card(const struct karst_frame *frame, enum crawl_mode mode, struct karst_box box)
{
    struct crawl_menu menu;
    crawl_make_menu(&menu, frame, mode);
    bool is_wide = box.width >= NARROW_WIDTH;
    int width = lesser(box.width - 2, CARD_WIDTH);
    int top = is_wide ? greater(box.height - CARD_HEIGHT, 0) / 2 : 0;
    box = karst_inset(box, (box.width - width) / 2, top, width, box.height);
    if (frame->is_live && !karst_has_touch(box))
        crawl_draw_hints(KARST_PEN(karst_cut_bottom(&box, 1), 0, 0),
                         mode == MODE_END ? "v the last map\t\\ what everything was"
                                          : "? how to play\tEnter begin");
    struct karst_box art = {0};
    if (is_wide)
        art = karst_inset(karst_cut_left(&box, ART_COLUMNS + 3), 0, 0, ART_COLUMNS, ART_ROWS);
    else if (box.height >= ART_ROWS + CARD_HEIGHT)
        art = karst_inset(karst_cut_top(&box, ART_ROWS + 1), (width - ART_COLUMNS) / 2, 0,
                          ART_COLUMNS, ART_ROWS);
    if (art.canvas)
        crawl_draw_art(art, ((const struct crawl_view *)frame->view)->outcome);
    crawl_draw_list(&menu, box);
}

/* Draws what a large screen has room for, and leaves the box as the rest. */
static void draw_extras(const struct karst_frame *frame, struct karst_box *box, int line_rows)
{
    int side = lesser(box->width - MAP_WIDTH - 1, MOST_SIDE_WIDTH);
    side = side >= LEAST_SIDE_WIDTH ? side : 0;
    int margin = greater(box->width - MAP_WIDTH - (side ? side + 1 : 0), 0) / 2;
    crawl_draw_side(frame, karst_inset(*box, margin + MAP_WIDTH + 1, 0, side, box->height));
    struct karst_box below = karst_inset(*box, margin, 0, MAP_WIDTH, box->height);
    *box = karst_cut_top(&below, line_rows + MAP_HEIGHT + STATUS_ROWS);
    karst_cut_top(&below, 1);
    crawl_draw_old_messages(below, frame->memory);
}

static void draw_menu(const struct karst_frame *frame, enum crawl_mode mode, struct karst_box box)
{
    struct crawl_menu menu;
    crawl_make_menu(&menu, frame, mode);
    crawl_draw_menu(&menu, box);
}

static void draw(const struct karst_frame *frame, struct karst_box whole)
{
    const struct crawl_screen *screen = frame->memory;
    enum crawl_mode mode = crawl_mode(frame);
    struct karst_box box = whole;
    if (mode >= MODE_START) {
        draw_card(frame, mode, box);
        return;
    }
    bool has_touch = karst_has_touch(box);
    if (has_touch && mode >= FIRST_MENU) {
        crawl_draw_status(frame, karst_cut_top(&box, STATUS_ROWS), "");
        draw_menu(frame, mode, box);
        return;
    }
    int line_rows = has_touch ? BUTTON_ROWS
                    : box.width < NARROW_WIDTH || box.height > 1 + MAP_HEIGHT + STATUS_ROWS ? 2
                                                                                            : 1;
    if (has_touch && frame->is_asked)
        crawl_draw_pad(frame, mode, &box);
    else if (!has_touch)
        draw_extras(frame, &box, line_rows);
    struct karst_box status = karst_cut_bottom(&box, STATUS_ROWS), map = box;
    karst_cut_top(&map, line_rows);
    crawl_draw_map(frame, map, mode == MODE_LOOK || mode == MODE_TRAVEL ? screen->cursor : NOWHERE);
    draw_status(frame, mode, status);
    draw_line(frame, mode, box);
    if (mode == MODE_MORE)
        karst_button(whole, ' ', "Read on");
    else if (mode >= FIRST_MENU)
        draw_menu(frame, mode, box);
}

const struct karst_ui crawl_ui = {
    .size = sizeof(struct karst_ui),
    .draw = draw,
    .height = 1 + MAP_HEIGHT + STATUS_ROWS,
    .key = crawl_key,
    .confirm = crawl_confirm,
    .keys = crawl_keys_help,
    .legend = crawl_legend,
    .memory_size = sizeof(struct crawl_screen),
    .next_turn = crawl_next_turn,
    .event = crawl_follow,
    .history = 100,
    .skins =
        (const struct karst_skin[]){
            [SKIN_LINES] = {"lines", false}, [SKIN_ASCII] = {"ascii", false}, {0}},
    .fills_screen = true,
    .control_keys = "dp",
    .draw_poster = crawl_draw_poster,
    .describe = crawl_describe,
};
