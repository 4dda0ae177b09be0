#include <string.h>

#include "replay/render/render.h"

/* The numbers of ECMA-48's "select graphic rendition". */
enum { BOLD = 1, DIM = 2, REVERSE = 7, FOREGROUND = 30, BACKGROUND = 40, EXACT = 8 };

static void say_colour(struct karst_text *text, int32_t colour, int base)
{
    if (colour & KARST_EXACT_COLOUR)
        karst_say(text, ";%d;2;%d;%d;%d", base + EXACT, colour >> 16 & 0xff, colour >> 8 & 0xff,
                  colour & 0xff);
    else if (colour > KARST_UNCOLOURED && colour <= KARST_CYAN)
        karst_say(text, ";%d", base + colour);
}

static bool is_same(struct karst_ink a, struct karst_ink b)
{
    return a.colour == b.colour && a.style == b.style && a.paper == b.paper;
}

static void change_ink(struct karst_ink *ink, struct karst_ink next, struct buffer *out)
{
    if (is_same(*ink, next))
        return;
    *ink = next;
    char codes[64];
    struct karst_text text = TEXT(codes);
    karst_say(&text, "\x1b[0");
    if (next.style & KARST_BOLD)
        karst_say(&text, ";%d", BOLD);
    if (next.style & KARST_DIM)
        karst_say(&text, ";%d", DIM);
    if (next.style & KARST_REVERSE)
        karst_say(&text, ";%d", REVERSE);
    say_colour(&text, next.colour, FOREGROUND);
    say_colour(&text, next.paper, BACKGROUND);
    karst_say(&text, "m");
    put_bytes(out, codes, text.length);
}

static bool is_blank(const struct canvas_cell *cell)
{
    return strcmp(cell->glyph, " ") == 0 && is_same(cell->ink, KARST_PLAIN);
}

void render_ansi(const struct karst_canvas *canvas, struct buffer *out)
{
    for (int y = 0; y < canvas->height; y++) {
        const struct canvas_cell *row = canvas->cells + (size_t)y * canvas->width;
        struct karst_ink ink = KARST_PLAIN;
        int width = canvas->width;
        while (width > 0 && is_blank(&row[width - 1]))
            width--;
        for (int x = 0; x < width; x++) {
            change_ink(&ink, row[x].ink, out);
            put_bytes(out, row[x].glyph, strlen(row[x].glyph));
        }
        change_ink(&ink, KARST_PLAIN, out);
        put_u8(out, '\n');
    }
    put_u8(out, '\0');
}
