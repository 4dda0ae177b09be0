/* The layers are as in a browser: the viewport, the cells' paper, the sprites, the cells' glyphs.
 */
#include <stdlib.h>
#include <string.h>

#include "core/viewport.h"
#include "replay/render/font.h"
#include "replay/render/render.h"

/* The background is the one that the layout puts behind a picture that fills the screen. */
enum { BACKGROUND = 0x121212, GLYPH_TOP = 2, CHANNELS = 3 };

struct pixels {
    uint8_t *bytes;
    int width, height;
};

/* ---- Pixels ---------------------------------------------------------------------------------- */

/* So many eighths of the way from one colour to another. */
static int32_t mix(int32_t from, int32_t to, int eighths)
{
    int32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8)
        rgb |= ((from >> shift & 0xff) * (8 - eighths) + (to >> shift & 0xff) * eighths) / 8
               << shift;
    return rgb;
}

static void paint_pixel(uint8_t *at, int32_t rgb)
{
    if (rgb & KARST_TRANSLUCENT)
        rgb = mix(at[0] << 16 | at[1] << 8 | at[2], rgb, 3);
    for (int i = 0; i < CHANNELS; i++)
        at[i] = (uint8_t)(rgb >> (16 - 8 * i));
}

/* `rgb` is as sprite_pixel() gives it. */
static void fill(struct pixels *pixels, struct karst_rect place, int32_t rgb)
{
    int64_t right = min64(place.x + place.width, pixels->width);
    int64_t bottom = min64(place.y + place.height, pixels->height);
    for (int64_t y = max64(place.y, 0); y < bottom && rgb != CANVAS_CLEAR; y++)
        for (int64_t x = max64(place.x, 0); x < right; x++)
            paint_pixel(pixels->bytes + CHANNELS * (y * pixels->width + x), rgb);
}

static void paint_sprite(struct pixels *pixels, struct karst_rect place,
                         const struct karst_sprite *sprite, int32_t colour)
{
    for (int y = 0; y < sprite->height; y++) {
        int top = y * place.height / sprite->height, end = (y + 1) * place.height / sprite->height;
        for (int x = 0; x < sprite->width; x++) {
            int left = x * place.width / sprite->width;
            int right = (x + 1) * place.width / sprite->width;
            fill(pixels,
                 (struct karst_rect){place.x + left, place.y + top, right - left, end - top},
                 sprite_pixel(sprite, colour, x, y));
        }
    }
}

/* An ink's colour is what a sprite's # is painted in. */
static int32_t rgb_of(int32_t colour)
{
    return sprite_pixel(&(struct karst_sprite){(const char *[]){"#"}, 1, .height = 1}, colour, 0,
                        0);
}

/* ---- Characters ------------------------------------------------------------------------------ */

struct cell_colours {
    int32_t ink, paper;
};

static struct cell_colours colours_of(struct karst_ink ink)
{
    int32_t rgb = rgb_of(ink.colour), paper = ink.paper ? rgb_of(ink.paper) : BACKGROUND;
    if (ink.style & KARST_REVERSE)
        return (struct cell_colours){paper, rgb};
    if (ink.style & KARST_DIM)
        return (struct cell_colours){mix(rgb, paper, 3), paper};
    return (struct cell_colours){ink.style & KARST_BOLD ? mix(rgb, 0xffffff, 4) : rgb, paper};
}

static int index_in(const uint32_t *points, uint32_t point)
{
    for (int i = 0; points[i]; i++)
        if (points[i] == point)
            return i;
    return -1;
}

/* Lines must meet those of the next cell, so they are drawn as arms from its middle. */
static bool paint_lines(struct pixels *pixels, struct karst_rect cell, uint32_t point, int32_t rgb)
{
    static const uint32_t points[] = U"─│┌┐└┘╭╮╰╯├┤┬┴┼━┃┏┓┗┛";
    static const char *const arms[] = {"we",   "ns", "es", "ws",  "ne",  "nw",  "es",
                                       "ws",   "ne", "nw", "nes", "nws", "wes", "wen",
                                       "nesw", "we", "ns", "es",  "ws",  "ne",  "nw"};
    int index = index_in(points, point);
    int thick = index >= index_in(points, U'━') ? 2 : 1;
    int x = cell.x + (cell.width - 1) / 2, y = cell.y + (cell.height - 1) / 2;
    for (const char *arm = index < 0 ? "" : arms[index]; *arm; arm++) {
        int left = *arm == 'w' ? cell.x : x, right = *arm == 'e' ? cell.x + cell.width : x + thick;
        int top = *arm == 'n' ? cell.y : y, end = *arm == 's' ? cell.y + cell.height : y + thick;
        fill(pixels, (struct karst_rect){left, top, right - left, end - top}, rgb);
    }
    return index >= 0;
}

static void paint_character(struct pixels *pixels, struct karst_rect cell, uint32_t point,
                            struct cell_colours colours)
{
    int shade = index_in(U"░▒▓█", point);
    int scale = (int)min64(cell.width / CELL_WIDTH, cell.height / CELL_HEIGHT);
    if (shade >= 0) {
        fill(pixels, cell, mix(colours.paper, colours.ink, 2 * (shade + 1)));
    } else if (point == U'▀' || point == U'▄') {
        cell.height /= 2;
        cell.y += point == U'▄' ? cell.height : 0;
        fill(pixels, cell, colours.ink);
    } else if (point != ' ' && !paint_lines(pixels, cell, point, colours.ink)) {
        struct karst_sprite glyph = font_glyph(point);
        struct karst_rect place = {cell.x + (cell.width - scale * CELL_WIDTH) / 2,
                                   cell.y + (cell.height - scale * CELL_HEIGHT) / 2 +
                                       scale * GLYPH_TOP,
                                   scale * FONT_WIDTH, scale * FONT_HEIGHT};
        paint_sprite(pixels, place, &glyph, KARST_RGB(colours.ink));
    }
}

/* ---- The viewport ---------------------------------------------------------------------------- */

/* Its lines are centred above a point of the image, each on a dark strip. */
static void paint_label(struct pixels *pixels, struct viewport_label label, int x, int y)
{
    const struct cell_colours colours = colours_of(KARST_INK(label.label.colour, KARST_BOLD));
    char *lines[sizeof label.text], *rest = label.text;
    int count = 0;
    while (rest && *rest)
        lines[count++] = strsep(&rest, "\n");
    for (int i = 0; i < count; i++) {
        int width = CELL_WIDTH * canvas_columns(&(struct karst_canvas){.unicode = true}, lines[i],
                                                strlen(lines[i]));
        struct karst_rect cell = {x - width / 2, y - (count - i) * CELL_HEIGHT, CELL_WIDTH,
                                  CELL_HEIGHT};
        fill(pixels, (struct karst_rect){cell.x - 1, cell.y, width + 1, CELL_HEIGHT}, BACKGROUND);
        uint32_t point;
        int bytes;
        for (const char *at = lines[i]; *at && (bytes = text_decode(at, &point)); at += bytes) {
            paint_character(pixels, cell, point, colours);
            cell.x += CELL_WIDTH;
        }
    }
}

/* It is scaled up and centred. False if memory runs out. */
static bool paint_viewport(struct pixels *pixels, const struct canvas_viewport *viewport)
{
    const struct karst_rect shown = viewport->shown;
    uint8_t *scene = malloc((size_t)CHANNELS * shown.width * shown.height + 1);
    bool is_painted = scene && viewport_paint(viewport, scene);
    int scale = viewport->scale;
    int left = (pixels->width - scale * shown.width) / 2;
    int top = (pixels->height - scale * shown.height) / 2;
    for (size_t y = 0; is_painted && y < (size_t)scale * shown.height; y++)
        for (size_t x = 0; x < (size_t)scale * shown.width; x++)
            memcpy(pixels->bytes + CHANNELS * ((top + y) * pixels->width + left + x),
                   scene + CHANNELS * (y / scale * shown.width + x / scale), CHANNELS);
    free(scene);
    FOR_EACH_MARK (struct viewport_label, each, viewport->labels) {
        const struct karst_label *label = &each->label;
        paint_label(pixels, *each, left + scale * (label->x - (label->is_fixed ? 0 : shown.x)),
                    top + scale * (label->y + label->top - (label->is_fixed ? 0 : shown.y)));
    }
    return is_painted;
}

/* ---- The canvas ------------------------------------------------------------------------------ */

static struct karst_rect place_of(int x, int y, int across, int down)
{
    return (struct karst_rect){x * CELL_WIDTH, y * CELL_HEIGHT, across * CELL_WIDTH,
                               down * CELL_HEIGHT};
}

void render_rgb(const struct karst_canvas *canvas, struct buffer *out)
{
    struct karst_rect whole = place_of(0, 0, canvas->width, canvas->height);
    size_t size = (size_t)CHANNELS * whole.width * whole.height;
    struct pixels pixels = {buffer_reserve(out, size), whole.width, whole.height};
    if (!pixels.bytes)
        return;
    out->size += size;
    fill(&pixels, whole, BACKGROUND);
    if (canvas->viewport.scale)
        out->failed |= !paint_viewport(&pixels, &canvas->viewport);

    int count = canvas->width * canvas->height;
    for (int i = 0; i < count; i++) {
        int32_t paper = colours_of(canvas->cells[i].ink).paper;
        if (paper != BACKGROUND)
            fill(&pixels, place_of(i % canvas->width, i / canvas->width, 1, 1), paper);
    }
    FOR_EACH_MARK (struct canvas_sprite, each, canvas->sprites)
        paint_sprite(&pixels, place_of(each->box.x, each->box.y, each->box.width, each->box.height),
                     &each->sprite, each->ink.colour);
    for (int i = 0; i < count; i++) {
        const struct canvas_cell *cell = &canvas->cells[i];
        uint32_t point;
        if (cell->glyph[0] && text_decode(cell->glyph, &point))
            paint_character(&pixels,
                            place_of(i % canvas->width, i / canvas->width,
                                     (int)max64(cell->across, 1), (int)max64(cell->down, 1)),
                            point, colours_of(cell->ink));
    }
}
