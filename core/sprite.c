/* Sprites on a canvas: listed for a screen that has pixels of its own, or else drawn as half blocks
 * or as letters. */
#include <string.h>

#include "core/canvas.h"

#define UPPER_HALF "▀"
#define LOWER_HALF "▄"

static int32_t rgb_of(int32_t colour)
{
    static const int32_t named[] = {
        [KARST_UNCOLOURED] = 0xc0c0c0, [KARST_RED] = 0xe0504a,  [KARST_GREEN] = 0x6cc24a,
        [KARST_YELLOW] = 0xffcc33,     [KARST_BLUE] = 0x5a82f0, [KARST_MAGENTA] = 0xd070d0,
        [KARST_CYAN] = 0x4fd0d8,
    };
    return colour >= 0 && colour < (int32_t)COUNT(named) ? named[colour] : colour & 0xffffff;
}

int32_t sprite_pixel(const struct karst_sprite *sprite, int32_t colour, int x, int y)
{
    enum { HALF_OF_EACH = 0x7f7f7f, AN_EIGHTH_OF_EACH = 0x1f1f1f, HALF_WHITE = 0x808080 };
    size_t column = (size_t)sprite->left + x;
    if (strnlen(sprite->rows[y], column + 1) <= column)
        return CANVAS_CLEAR;
    char character = sprite->rows[y][column];
    for (const struct karst_swatch *swatch = sprite->palette; swatch && swatch->character; swatch++)
        if (swatch->character == character)
            return swatch->rgb & (0xffffff | KARST_TRANSLUCENT);
    int32_t rgb = rgb_of(colour), half = rgb >> 1 & HALF_OF_EACH;
    switch (character) {
    case '#':
        return rgb;
    case '+':
        return half + HALF_WHITE;
    case '-':
        return half + (rgb >> 3 & AN_EIGHTH_OF_EACH);
    default:
        return CANVAS_CLEAR;
    }
}

/* Each is an ink's colour, or CANVAS_CLEAR to leave that half as it is. */
static void paint_halves(struct canvas_cell *cell, int32_t upper, int32_t lower)
{
    if (upper == CANVAS_CLEAR)
        upper = strcmp(cell->glyph, UPPER_HALF) == 0 ? cell->ink.colour : cell->ink.paper;
    if (lower == CANVAS_CLEAR)
        lower = strcmp(cell->glyph, LOWER_HALF) == 0 ? cell->ink.colour : cell->ink.paper;
    if (upper == lower)
        *cell = (struct canvas_cell){" ", .ink = {upper, 0, lower}};
    else if (upper == KARST_UNCOLOURED) /* only the paper can be the screen's own background */
        *cell = (struct canvas_cell){LOWER_HALF, .ink = {lower, 0, upper}};
    else
        *cell = (struct canvas_cell){UPPER_HALF, .ink = {upper, 0, lower}};
}

static int32_t sample(struct karst_box box, const struct karst_sprite *sprite, int32_t colour,
                      int x, int half_row)
{
    int32_t rgb = sprite_pixel(sprite, colour, x * sprite->width / box.width,
                               half_row * sprite->height / (2 * box.height));
    return rgb == CANVAS_CLEAR || rgb & KARST_TRANSLUCENT ? CANVAS_CLEAR : KARST_RGB(rgb);
}

static void draw_halves(struct karst_box box, const struct karst_sprite *sprite, int32_t colour)
{
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            struct canvas_cell *cell = canvas_cell(box, x, y);
            if (!cell)
                continue;
            canvas_split_wide(box.canvas, cell);
            paint_halves(cell, sample(box, sprite, colour, x, 2 * y),
                         sample(box, sprite, colour, x, 2 * y + 1));
        }
    }
}

static void draw_letter(struct karst_box box, const char *letter, struct karst_ink ink)
{
    struct karst_pen pen = {box, (box.width - karst_text_width(box, letter)) / 2,
                            (box.height - 1) / 2};
    const struct canvas_cell *under = canvas_cell(box, pen.x, pen.y);
    ink.paper = under ? under->ink.paper : ink.paper;
    karst_write(&pen, ink, "%s", letter);
}

void karst_sprite(struct karst_box box, const struct karst_sprite *sprite, struct karst_ink ink,
                  uint32_t id)
{
    if (box.width <= 0 || box.height <= 0 || sprite->width <= 0 || sprite->height <= 0)
        return;
    if (ink.paper != KARST_UNCOLOURED && karst_has_colours(box))
        karst_fill(box, (struct karst_ink){.paper = ink.paper}, " ");
    if (box.canvas->lists_sprites) {
        canvas_list(&box.canvas->sprites, &(struct canvas_sprite){box, *sprite, ink, id},
                    sizeof(struct canvas_sprite));
    } else if (karst_has_pixels(box) && box.width >= sprite->width &&
               2 * box.height >= sprite->height) {
        draw_halves(box, sprite, ink.colour);
    } else if (sprite->letter) {
        draw_letter(box, sprite->letter, ink);
    }
}
