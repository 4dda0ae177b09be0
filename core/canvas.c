#include "core/canvas.h"

#include <stdlib.h>
#include <string.h>

struct karst_box canvas_clear(struct karst_canvas *canvas, int width, int height)
{
    size_t count = (size_t)width * height;
    struct canvas_cell *cells = realloc(canvas->cells, (count + 1) * sizeof *cells);
    canvas->cells = cells ? cells : canvas->cells;
    canvas->width = cells ? width : 0;
    canvas->height = cells ? height : 0;
    canvas->sprites.size = canvas->buttons.size = canvas->sounds.size = 0;
    canvas->viewport.scale = 0;
    canvas->music = NULL;
    canvas->cursor_x = canvas->cursor_y = -1;
    for (size_t i = 0; cells && i < count; i++)
        cells[i] = (struct canvas_cell){.glyph = " "};
    return (struct karst_box){canvas, 0, 0, canvas->width, canvas->height};
}

void canvas_free(struct karst_canvas *canvas)
{
    free(canvas->cells);
    buffer_free(&canvas->sprites);
    buffer_free(&canvas->buttons);
    buffer_free(&canvas->sounds);
    buffer_free(&canvas->viewport.figures);
    buffer_free(&canvas->viewport.labels);
    buffer_free(&canvas->viewport.buttons);
    *canvas = (struct karst_canvas){0};
}

bool karst_has_colours(struct karst_box box)
{
    return box.canvas->colours >= CANVAS_RICH;
}

bool karst_has_pixels(struct karst_box box)
{
    return box.canvas->unicode && karst_has_colours(box);
}

bool karst_has_touch(struct karst_box box)
{
    return box.canvas->has_touch;
}

void canvas_list(struct buffer *list, const void *mark, size_t size)
{
    if (list->size < CANVAS_MAX_MARKS * size)
        put_bytes(list, mark, size);
}

void karst_music(struct karst_box box, const char *name)
{
    box.canvas->music = name;
}

void karst_sound(struct karst_box box, const char *name, uint32_t id)
{
    canvas_list(&box.canvas->sounds, &(struct canvas_sound){name, id}, sizeof(struct canvas_sound));
}

/* ---- Characters ------------------------------------------------------------------------------ */

/* One character of some text, and what is shown for it. */
struct glyph {
    const char *shown;
    int shown_bytes, bytes, columns;
};

static const char *in_ascii(uint32_t point)
{
    static const uint32_t fancy[] = U"─│╭╮╰╯├┬┤┴┼┌┐└┘━┃┏┓┗┛■█·…→←↑↓▒░≈•";
    static const char simple[] = "-|+++++++++++++******##.~><^v##~*";
    for (size_t i = 0; fancy[i]; i++)
        if (fancy[i] == point)
            return &simple[i];
    return "?";
}

static struct glyph glyph_at(const struct karst_canvas *canvas, const char *text)
{
    uint32_t point;
    int bytes = text_decode(text, &point);
    if (bytes == 0 || point < ' ' || (point >= 0x7f && point < 0xa0))
        return (struct glyph){"?", 1, bytes ? bytes : 1, 1};
    if (bytes > 1 && !canvas->unicode)
        return (struct glyph){in_ascii(point), 1, bytes, 1};
    int columns = bytes > 1 && canvas->columns_of ? canvas->columns_of(point) : 1;
    return columns < 0 ? (struct glyph){"?", 1, bytes, 1}
                       : (struct glyph){text, bytes, bytes, columns};
}

int canvas_columns(const struct karst_canvas *canvas, const char *text, size_t length)
{
    int columns = 0;
    for (size_t at = 0; at < length;) {
        struct glyph glyph = glyph_at(canvas, text + at);
        columns += glyph.columns;
        at += glyph.bytes;
    }
    return columns;
}

int karst_text_width(struct karst_box box, const char *text)
{
    return canvas_columns(box.canvas, text, strlen(text));
}

size_t canvas_fit(const struct karst_canvas *canvas, const char *text, int columns)
{
    size_t length = 0;
    while (text[length]) {
        struct glyph glyph = glyph_at(canvas, text + length);
        columns -= glyph.columns;
        if (columns < 0)
            break;
        length += glyph.bytes;
    }
    return length;
}

/* ---- Boxes ----------------------------------------------------------------------------------- */

static int within(int wanted, int available)
{
    return (int)max64(0, min64(wanted, available));
}

struct karst_box karst_cut_top(struct karst_box *box, int rows)
{
    struct karst_box strip = *box;
    strip.height = within(rows, box->height);
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

struct karst_box karst_cut_bottom(struct karst_box *box, int rows)
{
    struct karst_box strip = *box;
    *box = karst_cut_top(&strip, box->height - rows);
    return strip;
}

struct karst_box karst_cut_left(struct karst_box *box, int columns)
{
    struct karst_box strip = *box;
    strip.width = within(columns, box->width);
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

struct karst_box karst_inset(struct karst_box box, int x, int y, int width, int height)
{
    karst_cut_left(&box, x);
    karst_cut_top(&box, y);
    box = karst_cut_left(&box, width + (int)min64(x, 0));
    return karst_cut_top(&box, height + (int)min64(y, 0));
}

/* ---- Buttons --------------------------------------------------------------------------------- */

void karst_grid_button(struct karst_box box, struct karst_grid grid, const char *label)
{
    struct canvas_button button = {.box = box, .grid = grid};
    struct karst_text text = TEXT(button.label);
    karst_say(&text, "%s", label);
    if (box.width > 0 && box.height > 0 && grid.across > 0 && grid.down > 0)
        canvas_list(&box.canvas->buttons, &button, sizeof button);
}

void karst_button(struct karst_box box, int key, const char *label, ...)
{
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, label);
    karst_grid_button(box, (struct karst_grid){key, 0, box.width, box.height}, words);
}

bool canvas_has_buttons(const struct karst_canvas *canvas)
{
    return canvas->buttons.size > 0;
}

void canvas_drop_buttons(struct karst_canvas *canvas)
{
    canvas->buttons.size = 0;
}

int canvas_key_at(const struct karst_canvas *canvas, int x, int y)
{
    const struct canvas_button *buttons = (const void *)canvas->buttons.data;
    for (size_t i = canvas->buttons.size / sizeof *buttons; i-- > 0;) {
        struct karst_box box = buttons[i].box;
        struct karst_grid grid = buttons[i].grid;
        if (canvas_cell(box, x - box.x, y - box.y))
            return grid.key + (y - box.y) / grid.down * grid.stride + (x - box.x) / grid.across;
    }
    return 0;
}

/* ---- Writing --------------------------------------------------------------------------------- */

void karst_fill(struct karst_box box, struct karst_ink ink, const char *glyph)
{
    int columns = (int)max64(karst_text_width(box, glyph), 1);
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x += columns)
            canvas_write(KARST_PEN(box, x, y), ink, glyph, strlen(glyph));
}

/* A game may make up a box of its own, so the canvas's edges are checked too. */
struct canvas_cell *canvas_cell(struct karst_box box, int x, int y)
{
    const struct karst_canvas *canvas = box.canvas;
    int64_t column = (int64_t)box.x + x, row = (int64_t)box.y + y;
    bool in_box = x >= 0 && x < box.width && y >= 0 && y < box.height;
    bool on_canvas = column >= 0 && column < canvas->width && row >= 0 && row < canvas->height;
    return in_box && on_canvas ? &canvas->cells[row * canvas->width + column] : NULL;
}

void canvas_split_wide(const struct karst_canvas *canvas, struct canvas_cell *cell)
{
    const struct canvas_cell *end = canvas->cells + (size_t)canvas->width * canvas->height;
    struct canvas_cell *second = cell->glyph[0] ? cell + 1 : cell;
    if (second < end && !second->glyph[0])
        second[-1] = second[0] = (struct canvas_cell){" ", .ink = second->ink};
}

static void append(struct canvas_cell *cell, struct glyph glyph)
{
    size_t length = strlen(cell->glyph);
    if (length + glyph.shown_bytes < sizeof cell->glyph)
        memcpy(cell->glyph + length, glyph.shown, glyph.shown_bytes);
}

static void put(struct karst_pen *pen, struct karst_ink ink, struct glyph glyph)
{
    struct canvas_cell *first = canvas_cell(pen->box, pen->x, pen->y);
    struct canvas_cell *last = canvas_cell(pen->box, pen->x + glyph.columns - 1, pen->y);
    if (glyph.columns == 0 && last && last->glyph[0]) {
        append(last, glyph);
    } else if (glyph.columns > 0 && first && last) {
        canvas_split_wide(pen->box.canvas, first);
        canvas_split_wide(pen->box.canvas, last);
        *first = *last = (struct canvas_cell){.ink = ink};
        append(first, glyph);
    }
    pen->x += glyph.columns;
}

void canvas_write(struct karst_pen *pen, struct karst_ink ink, const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        struct glyph glyph = glyph_at(pen->box.canvas, text + at);
        put(pen, ink, glyph);
        at += glyph.bytes;
    }
}

void karst_write(struct karst_pen *pen, struct karst_ink ink, const char *format, ...)
{
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    canvas_write(pen, ink, words, text.length);
}

void karst_flow(struct karst_pen *pen, const char *gap, struct karst_ink ink, const char *format,
                ...)
{
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    if (pen->x > 0)
        canvas_write(pen, KARST_FAINT, gap, strlen(gap));
    if (pen->x > 0 && pen->x + canvas_columns(pen->box.canvas, words, text.length) > pen->box.width)
        karst_next_row(pen);
    canvas_write(pen, ink, words, text.length);
}

void karst_wrap(struct karst_pen *pen, struct karst_ink ink, const char *words)
{
    while (*words) {
        size_t gap = strspn(words, " "), length = gap + strcspn(words + gap, " ");
        bool fits = pen->x + canvas_columns(pen->box.canvas, words, length) <= pen->box.width;
        if (!fits && pen->x > 0 && length > gap)
            karst_next_row(pen);
        size_t skipped = pen->x == 0 ? gap : 0;
        canvas_write(pen, ink, words + skipped, length - skipped);
        words += length;
    }
}

void karst_letter(struct karst_box box, struct karst_ink ink, const char *glyph)
{
    bool is_large = box.canvas->lists_sprites && box.width * box.height > 1;
    int x = is_large ? 0 : (box.width - karst_text_width(box, glyph)) / 2;
    karst_fill(box, ink, " ");
    canvas_write(KARST_PEN(box, x, is_large ? 0 : (box.height - 1) / 2), ink, glyph, strlen(glyph));
    struct canvas_cell *cell = canvas_cell(box, 0, 0);
    if (is_large && cell && canvas_cell(box, box.width - 1, box.height - 1)) {
        cell->across = box.width;
        cell->down = box.height;
    }
}

void karst_column(struct karst_pen *pen, struct karst_ink ink, const char *text, int columns)
{
    int end = pen->x + columns;
    bool fits = !text[canvas_fit(pen->box.canvas, text, columns)];
    canvas_write(pen, ink, text, canvas_fit(pen->box.canvas, text, fits ? columns : columns - 1));
    karst_write(pen, ink, "%s", fits ? "" : "…");
    pen->x = end;
}

void karst_gauge(struct karst_pen *pen, struct karst_ink ink, int64_t part, int64_t whole,
                 int columns)
{
    whole = max64(whole, 1);
    part = max64(0, min64(part, whole));
    /* Halving keeps the products below in range, and rounds up so that any part still shows. */
    for (; whole > INT32_MAX; whole -= whole / 2)
        part -= part / 2;
    for (int i = 0; i < columns; i++) {
        bool filled = i * whole < part * columns;
        karst_write(pen, filled ? ink : KARST_FAINT, "%s", filled ? "■" : "·");
    }
}

void karst_next_row(struct karst_pen *pen)
{
    pen->x = 0;
    pen->y++;
}

void canvas_show_cursor(const struct karst_pen *pen)
{
    if (!canvas_cell(pen->box, pen->x, pen->y))
        return;
    pen->box.canvas->cursor_x = pen->box.x + pen->x;
    pen->box.canvas->cursor_y = pen->box.y + pen->y;
}

void canvas_row_text(const struct karst_canvas *canvas, int y, struct karst_text *text)
{
    const struct canvas_cell *row = &canvas->cells[(size_t)y * canvas->width];
    int end = canvas->width;
    while (end > 0 && strcmp(row[end - 1].glyph, " ") == 0)
        end--;
    for (int x = 0; x < end; x++)
        karst_say(text, "%s", row[x].glyph);
}
