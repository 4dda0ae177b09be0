/* A screenful of characters in memory. Everything draws on one, and only tty.c knows curses.
 *
 * Text is UTF-8 and must be escaped already. Whatever falls outside its box is left out, and where
 * the terminal lacks UTF-8 the nearest ASCII stands in, so no caller minds either. */
#ifndef CLI_TERM_CANVAS_H
#define CLI_TERM_CANVAS_H

#include <wchar.h>

#include "core/text.h"

/* The named colours are the terminal's own, and so suit its background. RGB() gives any other. */
enum colour { UNCOLOURED, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, EXACT_COLOUR = 1 << 24 };
#define RGB(colour) (EXACT_COLOUR | (colour))

enum { BOLD = 1, DIM = 2, REVERSE = 4, CAPITALS = 8 };

struct ink {
    int32_t colour;
    unsigned style;
    int32_t paper;
};

#define INK(colour, style) ((struct ink){colour, style, UNCOLOURED})
#define PLAIN INK(UNCOLOURED, 0)
#define FAINT INK(UNCOLOURED, DIM)
#define STRONG INK(UNCOLOURED, BOLD)

struct cell {
    wchar_t glyph[4]; /* a character, its accents and a NUL; empty after a wide character */
    struct ink ink;
};

struct canvas {
    int width, height;
    bool unicode;
    int colours;
    int cursor_x, cursor_y; /* -1 while it is hidden */
    struct cell *cells;
};

struct box {
    struct canvas *canvas;
    int x, y, width, height;
};

/* Blanks the canvas at a new size and returns all of it, which is nothing if memory runs out. */
struct box canvas_clear(struct canvas *canvas, int width, int height);
void canvas_free(struct canvas *canvas);
/* The columns that some text would take. */
int canvas_columns(const struct canvas *canvas, const char *text, size_t length);
/* How many bytes of it fit in so many columns. */
size_t canvas_fit(const struct canvas *canvas, const char *text, int columns);

/* Each takes a strip off one side of a box, or as much as there is, and returns the strip. */
struct box box_cut_top(struct box *box, int rows);
struct box box_cut_bottom(struct box *box, int rows);
struct box box_cut_left(struct box *box, int columns);
void box_fill(struct box box, struct ink ink, const char *glyph);

/* A place in a box, which moves on as it writes. */
struct pen {
    struct box box;
    int x, y;
};

#define PEN(box, x, y) (&(struct pen){box, x, y})

void pen_write(struct pen *pen, struct ink ink, const char *text, size_t length);
void pen_say(struct pen *pen, struct ink ink, const char *format, ...) KARST_PRINTF(3, 4);
/* The same, after `gap` if it fits on this row, and otherwise at the start of the next. */
void pen_flow(struct pen *pen, const char *gap, struct ink ink, const char *format, ...)
    KARST_PRINTF(4, 5);
/* Writes text cut or padded to exactly so many columns. */
void pen_column(struct pen *pen, struct ink ink, const char *text, int columns);
/* A bar of so many columns, `part` in `whole` of it filled. Any part at all shows. */
void pen_gauge(struct pen *pen, struct ink ink, int64_t part, int64_t whole, int columns);
void pen_next_row(struct pen *pen);
void pen_show_cursor(const struct pen *pen);

#endif
