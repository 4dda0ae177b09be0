/* The canvas of karst_ui.h: a grid of cells in memory, with the sprites and buttons that lie on it.
 * A screen clears one, has it drawn on, and then shows it in its own way. */
#ifndef CORE_CANVAS_H
#define CORE_CANVAS_H

#include "core/bytes.h"
#include "core/karst_ui.h"
#include "core/text.h"

enum {
    CANVAS_RICH = 256,       /* enough colours for sprites */
    CANVAS_MAX_MARKS = 8192, /* in each of its lists; any more are dropped */
    CANVAS_CLEAR = -1,       /* a pixel that has no colour */
};

struct canvas_cell {
    char glyph[16]; /* a character and its accents; empty after a wide character */
    struct karst_ink ink;
    int across, down; /* the cells that a large letter takes from here, or 0 */
};

struct canvas_sprite {
    struct karst_box box;
    struct karst_sprite sprite;
    struct karst_ink ink;
    uint32_t id;
};

struct canvas_button {
    struct karst_box box;
    struct karst_grid grid; /* a plain button is one square */
    char label[80];
};

struct viewport_label {
    struct karst_label label;
    char text[256];
};

struct viewport_button {
    struct karst_rect place;
    int key;
    char label[80];
};

struct canvas_viewport {
    int scale; /* 0 if the picture has no viewport */
    struct karst_rect shown;
    struct karst_grid taps;
    struct buffer figures, labels, buttons; /* of struct karst_figure, and of those above */
};

struct canvas_sound {
    const char *name;
    uint32_t id;
};

struct karst_canvas {
    /* What the screen can show. Its owner sets these. */
    bool unicode;
    int colours;
    int (*columns_of)(uint32_t point); /* as wcwidth(); if NULL, every character takes one */
    /* It shows sprites itself, over the cells' paper and under their glyphs, and large letters. */
    bool lists_sprites;
    bool has_touch;
    int pixel_width, pixel_height; /* the room for a viewport; 0 if it cannot show one */

    int width, height;
    int cursor_x, cursor_y; /* -1 while it is hidden */
    struct canvas_cell *cells;
    struct buffer sprites; /* of struct canvas_sprite, from the bottom up, if `lists_sprites` */
    struct buffer buttons; /* of struct canvas_button */
    struct canvas_viewport viewport;
    const char *music;    /* or NULL */
    struct buffer sounds; /* of struct canvas_sound */
};

/* Blanks the canvas at a new size and returns all of it, which is nothing if memory runs out. */
struct karst_box canvas_clear(struct karst_canvas *canvas, int width, int height);
void canvas_free(struct karst_canvas *canvas);
/* Adds to one of a canvas's lists, unless that is full. */
void canvas_list(struct buffer *list, const void *mark, size_t size);

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name being declared. */
#define FOR_EACH_MARK(type, each, list)                \
    for (const type *each = (const void *)(list).data; \
         each && (const uint8_t *)each < (list).data + (list).size; each++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A cell of a box, or NULL if that is outside the box. */
struct canvas_cell *canvas_cell(struct karst_box box, int x, int y);
/* Call this before a cell is drawn over. If it is half of a wide character, both are blanked. */
void canvas_split_wide(const struct karst_canvas *canvas, struct canvas_cell *cell);
/* The columns that some text would take. */
int canvas_columns(const struct karst_canvas *canvas, const char *text, size_t length);
/* How many bytes of it fit in so many columns. */
size_t canvas_fit(const struct karst_canvas *canvas, const char *text, int columns);
void canvas_write(struct karst_pen *pen, struct karst_ink ink, const char *text, size_t length);
void canvas_show_cursor(const struct karst_pen *pen);
bool canvas_has_buttons(const struct karst_canvas *canvas);
void canvas_drop_buttons(struct karst_canvas *canvas);
/* The key that a tap on a cell presses, or 0. */
int canvas_key_at(const struct karst_canvas *canvas, int x, int y);
/* Appends a row's characters, without the spaces at its end. */
void canvas_row_text(const struct karst_canvas *canvas, int y, struct karst_text *text);

/* sprite.c: one pixel as 0xRRGGBB, perhaps with KARST_TRANSLUCENT; or CANVAS_CLEAR. `colour` is an
 * ink's. */
int32_t sprite_pixel(const struct karst_sprite *sprite, int32_t colour, int x, int y);

#endif
