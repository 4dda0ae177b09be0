#include "replay/term/layout.h"

#include <string.h>

enum {
    LEAST_WIDTH = 32,
    LEAST_HEIGHT = 10,
    FULL_HEIGHT = 18,
    LEAST_LOG_WIDTH = 28,
    LEAST_LOG_HEIGHT = 6,
    LEAST_PANEL_WIDTH = 10,
};

/* ---- Following the game ---------------------------------------------------------------------- */

void layout_begin(struct layout *layout, const struct karst_ui *ui)
{
    layout->scene = (struct scene){.seat = -1};
    layout->hides_inputs = ui && ui->hides_inputs;
    layout->log.news = layout->log.end;
}

void layout_say(struct layout *layout, enum line_kind kind, const char *line)
{
    if (kind == SAID_INPUT && !layout->in_inputs)
        layout->log.news = layout->log.end;
    layout->in_inputs = kind == SAID_INPUT;
    if (kind != SAID_INPUT || !layout->hides_inputs)
        log_add(&layout->log, kind, line);
}

void layout_show(struct layout *layout, const struct scene *scene)
{
    struct scene *copy = &layout->scene;
    *copy = *scene;
    layout->in_inputs = false;
    if (scene->picture)
        scene->picture->frame.skin =
            (int)max64(picture_find_skin(scene->picture, layout->wanted_skin), 0);
    if (scene->party)
        copy->party = memcpy(&layout->party, scene->party, sizeof layout->party);
    if (scene->welcome)
        copy->welcome = memcpy(&layout->welcome, scene->welcome, sizeof layout->welcome);
    struct karst_text text = TEXT(layout->question);
    if (scene->question || scene->confirmation)
        text_escape(&text, scene->question ? scene->question : scene->confirmation);
    copy->question = scene->question ? layout->question : NULL;
    copy->confirmation = scene->confirmation ? layout->question : NULL;
    copy->recording = copy->commands = NULL;
}

void layout_clear(struct layout *layout)
{
    log_clear(&layout->log);
    layout_new_page(layout);
}

struct picture *layout_picture(const struct layout *layout)
{
    return picture_is_drawn(layout->scene.picture) ? layout->scene.picture : NULL;
}

bool layout_is_filled(const struct layout *layout)
{
    const struct picture *picture = layout->scene.picture;
    return picture_fills_screen(picture) && !picture_is_printed(picture) &&
           (!layout->scene.party || layout->scene.party->is_world);
}

void layout_set_skin(struct layout *layout, int skin)
{
    layout->scene.picture->frame.skin = skin;
    layout->wanted_skin = layout->scene.picture->ui->skins[skin].name;
}

int layout_next_skin(const struct layout *layout)
{
    int count = picture_skin_count(layout->scene.picture);
    return count > 1 ? (layout->scene.picture->frame.skin + 1) % count : -1;
}

/* ---- The page, and keys ---------------------------------------------------------------------- */

bool layout_is_covered(const struct layout *layout)
{
    return layout->page_is_open || layout->log_is_open;
}

void layout_close_page(struct layout *layout)
{
    if (layout->log_is_open)
        layout->log.scroll = 0;
    layout->page_is_open = layout->log_is_open = false;
}

void layout_new_page(struct layout *layout)
{
    log_clear(&layout->page);
    layout_close_page(layout);
}

static void add_to_page(void *page, enum line_kind kind, const char *line)
{
    log_add(page, kind, line);
}

void layout_write_page(struct layout *layout, const char *format, ...)
{
    char words[2 * TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    transcript_say(&(struct transcript){.say = add_to_page, .context = &layout->page}, SAID_STORY,
                   words);
}

void layout_open_page(struct layout *layout)
{
    layout->page_is_open = true;
    log_scroll_to_top(&layout->page);
}

bool layout_press(struct layout *layout, int key)
{
    bool paging = layout_is_covered(layout);
    struct log *log = layout->page_is_open ? &layout->page : &layout->log;
    int leaf = (int)max64(log->box.height - 2, 1);
    if (key == KARST_KEY_PAGE_UP && !paging && layout_is_filled(layout))
        layout->log_is_open = true;
    else if (key == KARST_KEY_PAGE_UP)
        log_scroll(log, leaf);
    else if (key == KARST_KEY_PAGE_DOWN || (paging && key == ' ' && log->scroll > 0))
        log_scroll(log, -leaf);
    else if (paging && (key == KARST_KEY_UP || key == KARST_KEY_DOWN))
        log_scroll(log, key == KARST_KEY_UP ? 1 : -1);
    else if (paging)
        layout_close_page(layout);
    else if (key == KARST_KEY_TAB && layout_next_skin(layout) >= 0)
        layout_set_skin(layout, layout_next_skin(layout));
    else
        return false;
    return true;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

bool layout_is_compact(struct karst_box screen)
{
    return screen.canvas->height < FULL_HEIGHT;
}

bool layout_draw_cover(struct layout *layout, struct karst_box screen)
{
    if (screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT) {
        struct karst_pen pen = {screen, 0, 0};
        karst_flow(&pen, " ", KARST_STRONG, "Too small:");
        karst_flow(&pen, " ", KARST_PLAIN, "%dx%d.", screen.width, screen.height);
        karst_flow(&pen, " ", KARST_PLAIN, "karst needs");
        karst_flow(&pen, " ", KARST_PLAIN, "%dx%d.", LEAST_WIDTH, LEAST_HEIGHT);
        karst_flow(&pen, " ", KARST_FAINT, "Ctrl-C quits.");
        return true;
    }
    if (!layout_is_covered(layout))
        return false;
    struct karst_box foot = karst_cut_bottom(&screen, 1);
    log_draw(layout->page_is_open ? &layout->page : &layout->log, screen);
    layout_draw_hints(KARST_PEN(foot, 0, 0), "↑↓ scroll\tEsc back");
    return true;
}

void layout_draw_title(const struct layout *layout, struct karst_box row, const char *corner)
{
    const struct karst_ink bar = KARST_INK(KARST_UNCOLOURED, KARST_REVERSE);
    const char *title = layout->scene.setup ? layout->scene.setup->game->title : "karst";
    char caption[256];
    struct karst_text text = TEXT(caption);
    picture_caption(layout->scene.picture, &text);

    int spare = row.width - canvas_columns(row.canvas, caption, text.length) - 2;
    int corner_width = canvas_columns(row.canvas, corner, strlen(corner)) + 2;
    struct karst_pen pen = {row, 1, 0};
    karst_fill(row, bar, " ");
    if (spare >= corner_width + (int)strlen(title) + 3)
        karst_write(&pen, KARST_INK(KARST_UNCOLOURED, KARST_REVERSE | KARST_BOLD), "%s   ", title);
    karst_column(&pen, bar, caption, (int)max64(row.width - corner_width - pen.x, 1));
    karst_write(KARST_PEN(row, row.width - corner_width + 1, 0), bar, "%s", corner);
}

static void draw_rule(struct karst_box *box)
{
    if (box->height > 3)
        karst_fill(karst_cut_top(box, 1), KARST_FAINT, "─");
}

/* Exact colours can be read only if the background is known. */
static void darken(struct karst_box box)
{
    enum { PAPER = 0x121212, INK = 0xd0d0d0 };
    for (int i = 0; karst_has_colours(box) && i < box.width * box.height; i++) {
        struct karst_ink *ink = &canvas_cell(box, i % box.width, i / box.width)->ink;
        ink->paper = ink->paper ? ink->paper : KARST_RGB(PAPER);
        ink->colour = ink->colour ? ink->colour : KARST_RGB(INK);
    }
}

/* The picture is at the top left, with its panel beside it, or below it if that is too narrow. The
 * log is below both if that leaves it room enough, and otherwise down the right side. */
void layout_draw_game(struct layout *layout, struct karst_box box)
{
    const struct picture *picture = layout_picture(layout);
    layout->skin_fault = NULL;
    if (picture_is_printed(picture)) {
        log_print(&layout->log, box, layout->log.end);
        return;
    }
    if (!picture) {
        log_draw(&layout->log, box);
        return;
    }
    const struct karst_ui *ui = picture->ui;
    struct picture_fit wanted = picture_fit(picture, box);
    layout->skin_fault = wanted.skin_fault;
    if (ui->fills_screen) {
        if (!layout_is_filled(layout))
            log_draw(&layout->log, karst_cut_bottom(&box, LEAST_LOG_HEIGHT / 2));
        ui->draw(&wanted.frame, box);
        darken(box);
        return;
    }
    bool log_is_beside =
        box.width - wanted.width > LEAST_LOG_WIDTH && box.height - wanted.height < LEAST_LOG_HEIGHT;
    struct karst_box side = karst_cut_top(&box, log_is_beside ? box.height : wanted.height);
    ui->draw(&wanted.frame, karst_inset(side, 0, 0, wanted.width, wanted.height));
    karst_cut_left(&side, wanted.width + 1);
    if (!log_is_beside) {
        if (ui->draw_panel && side.width < LEAST_PANEL_WIDTH && box.height >= LEAST_LOG_HEIGHT)
            side = karst_cut_top(&box, box.height / 2);
        if (ui->draw_panel)
            ui->draw_panel(&wanted.frame, side);
        draw_rule(&box);
    } else if (ui->draw_panel) {
        box = side;
        ui->draw_panel(&wanted.frame, karst_cut_top(&box, box.height / 2));
        draw_rule(&box);
    } else {
        box = side;
    }
    log_draw(&layout->log, box);
}

void layout_draw_hints(struct karst_pen *pen, const char *hints)
{
    enum { GAP = 2 };
    const struct karst_canvas *canvas = pen->box.canvas;
    const char *last = strrchr(hints, '\t') ? strrchr(hints, '\t') + 1 : hints;
    int limit = pen->box.width - canvas_columns(canvas, last, strlen(last));
    for (const char *hint = hints; hint <= last; hint += strcspn(hint, "\t") + 1) {
        size_t length = strcspn(hint, "\t"), key = strcspn(hint, " \t");
        if (pen->x + (hint == last ? 0 : canvas_columns(canvas, hint, length) + GAP) > limit)
            continue;
        canvas_write(pen, KARST_STRONG, hint, key);
        canvas_write(pen, KARST_FAINT, hint + key, length - key);
        pen->x += GAP;
    }
}
