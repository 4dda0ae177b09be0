#include "cli/term/canvas.h"

#include <stdlib.h>
#include <string.h>
#include <wctype.h>

struct box canvas_clear(struct canvas *canvas, int width, int height)
{
    size_t count = (size_t)width * height;
    struct cell *cells = realloc(canvas->cells, (count + 1) * sizeof *cells);
    canvas->cells = cells ? cells : canvas->cells;
    canvas->width = cells ? width : 0;
    canvas->height = cells ? height : 0;
    canvas->cursor_x = canvas->cursor_y = -1;
    for (size_t i = 0; cells && i < count; i++)
        cells[i] = (struct cell){.glyph = L" "};
    return (struct box){canvas, 0, 0, canvas->width, canvas->height};
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

static wchar_t in_ascii(wchar_t glyph)
{
    static const wchar_t fancy[] = L"─│╭╮╰╯├┬━┃┏┓┗┛■·…→↑↓", simple[] = L"-|++++++******#.~>^v";
    const wchar_t *found = wcschr(fancy, glyph);
    return glyph < 0x80 ? glyph : found ? simple[found - fancy] : L'?';
}

struct glyph {
    wchar_t character;
    int bytes, columns;
};

static struct glyph glyph_at(const struct canvas *canvas, const char *text)
{
    uint32_t point;
    int bytes = text_decode(text, &point);
    wchar_t character = canvas->unicode ? (wchar_t)point : in_ascii((wchar_t)point);
    int columns = bytes > 0 ? wcwidth(character) : -1;
    if (columns < 0)
        return (struct glyph){L'?', bytes > 0 ? bytes : 1, 1};
    return (struct glyph){character, bytes, columns};
}

int canvas_columns(const struct canvas *canvas, const char *text, size_t length)
{
    int columns = 0;
    for (size_t at = 0; at < length;) {
        struct glyph glyph = glyph_at(canvas, text + at);
        columns += glyph.columns;
        at += glyph.bytes;
    }
    return columns;
}

size_t canvas_fit(const struct canvas *canvas, const char *text, int columns)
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

static int within(int wanted, int available)
{
    return (int)most(0, least(wanted, available));
}

struct box box_cut_top(struct box *box, int rows)
{
    struct box strip = *box;
    strip.height = within(rows, box->height);
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

struct box box_cut_bottom(struct box *box, int rows)
{
    struct box strip = *box;
    *box = box_cut_top(&strip, box->height - rows);
    return strip;
}

struct box box_cut_left(struct box *box, int columns)
{
    struct box strip = *box;
    strip.width = within(columns, box->width);
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

void box_fill(struct box box, struct ink ink, const char *glyph)
{
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            pen_write(PEN(box, x, y), ink, glyph, strlen(glyph));
}

static struct cell *cell_at(struct box box, int x, int y)
{
    if (x < 0 || x >= box.width || y < 0 || y >= box.height)
        return NULL;
    return &box.canvas->cells[(box.y + y) * box.canvas->width + box.x + x];
}

static void add_accent(struct cell *cell, wchar_t accent)
{
    size_t length = cell ? wcslen(cell->glyph) : 0;
    if (length > 0 && length + 1 < COUNT(cell->glyph))
        cell->glyph[length] = accent;
}

static void put(struct pen *pen, struct ink ink, struct glyph glyph)
{
    struct cell *first = cell_at(pen->box, pen->x, pen->y);
    struct cell *last = cell_at(pen->box, pen->x + glyph.columns - 1, pen->y);
    wchar_t shown = ink.style & CAPITALS ? (wchar_t)towupper(glyph.character) : glyph.character;
    if (glyph.columns == 0) {
        add_accent(last, glyph.character);
    } else if (first && last) {
        *last = (struct cell){.ink = ink};
        *first = (struct cell){{shown}, ink};
    }
    pen->x += glyph.columns;
}

void pen_write(struct pen *pen, struct ink ink, const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        struct glyph glyph = glyph_at(pen->box.canvas, text + at);
        put(pen, ink, glyph);
        at += glyph.bytes;
    }
}

void pen_say(struct pen *pen, struct ink ink, const char *format, ...)
{
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    pen_write(pen, ink, words, text.length);
}

void pen_flow(struct pen *pen, const char *gap, struct ink ink, const char *format, ...)
{
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    if (pen->x > 0)
        pen_write(pen, FAINT, gap, strlen(gap));
    if (pen->x > 0 && pen->x + canvas_columns(pen->box.canvas, words, text.length) > pen->box.width)
        pen_next_row(pen);
    pen_write(pen, ink, words, text.length);
}

void pen_column(struct pen *pen, struct ink ink, const char *text, int columns)
{
    int end = pen->x + columns;
    bool fits = !text[canvas_fit(pen->box.canvas, text, columns)];
    pen_write(pen, ink, text, canvas_fit(pen->box.canvas, text, fits ? columns : columns - 1));
    pen_say(pen, ink, "%s", fits ? "" : "…");
    pen->x = end;
}

void pen_gauge(struct pen *pen, struct ink ink, int64_t part, int64_t whole, int columns)
{
    for (int i = 0; i < columns; i++) {
        bool filled = i * whole < part * columns;
        pen_say(pen, filled ? ink : FAINT, "%s", filled ? "■" : "·");
    }
}

void pen_next_row(struct pen *pen)
{
    pen->x = 0;
    pen->y++;
}

void pen_show_cursor(const struct pen *pen)
{
    if (!cell_at(pen->box, pen->x, pen->y))
        return;
    pen->box.canvas->cursor_x = pen->box.x + pen->x;
    pen->box.canvas->cursor_y = pen->box.y + pen->y;
}
