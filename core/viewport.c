#include "core/viewport.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SPRITE_SIDE = 256,
    FINGER_PIXELS = 44,
    SCENERY_MARGIN = 48, /* so that a tall tree shows before its foot does */
    FLASH_RGB = 0xffffff,
};

/* ---- Opening --------------------------------------------------------------------------------- */

static int rounded_ratio(int room, int wanted)
{
    return wanted > 0 ? (room + wanted / 2) / wanted : 1;
}

static int scale_for(const struct karst_canvas *canvas, const struct karst_camera *camera)
{
    int64_t scale = max64(rounded_ratio(canvas->pixel_width, camera->width),
                          rounded_ratio(canvas->pixel_height, camera->height));
    scale = min64(scale, canvas->pixel_width / max64(camera->least_width, 1));
    scale = min64(scale, canvas->pixel_height / max64(camera->least_height, 1));
    return (int)max64(1, min64(scale, VIEWPORT_MAX_SCALE));
}

static int side_for(int room, int scale, int most)
{
    return most > 0 && most < room / scale ? most : room / scale;
}

/* Whole patches, so that scrolling leaves each as it was. */
static struct karst_rect scenery_around(struct karst_rect shown)
{
    int left = viewport_patch_of(shown.x - SCENERY_MARGIN);
    int top = viewport_patch_of(shown.y - SCENERY_MARGIN / 3);
    int right = viewport_patch_of(shown.x + shown.width + SCENERY_MARGIN) + 1;
    int bottom = viewport_patch_of(shown.y + shown.height + 2 * SCENERY_MARGIN) + 1;
    return (struct karst_rect){left * VIEWPORT_PATCH, top * VIEWPORT_PATCH,
                               (right - left) * VIEWPORT_PATCH, (bottom - top) * VIEWPORT_PATCH};
}

bool karst_open_viewport(struct karst_box box, const struct karst_camera *camera,
                         struct karst_viewport *viewport)
{
    struct karst_canvas *canvas = box.canvas;
    struct canvas_viewport *own = &canvas->viewport;
    if (canvas->pixel_width <= 0 || canvas->pixel_height <= 0)
        return false;
    own->scale = scale_for(canvas, camera);
    int width = side_for(canvas->pixel_width, own->scale, camera->most_width);
    int height = side_for(canvas->pixel_height, own->scale, camera->most_height);
    own->shown = (struct karst_rect){camera->x - width / 2, camera->y - height / 2, width, height};
    own->taps = camera->taps;
    own->figures.size = own->labels.size = own->buttons.size = 0;
    *viewport = (struct karst_viewport){canvas, own->shown, scenery_around(own->shown),
                                        .finger = (FINGER_PIXELS + own->scale - 1) / own->scale};
    return true;
}

/* ---- Placing --------------------------------------------------------------------------------- */

int figure_width(const struct karst_figure *figure)
{
    return figure->looks & KARST_TRANSPOSED ? figure->sprite.height : figure->sprite.width;
}

int figure_height(const struct karst_figure *figure)
{
    return figure->looks & KARST_TRANSPOSED ? figure->sprite.width : figure->sprite.height;
}

int32_t figure_pixel(const struct karst_figure *figure, int frame, int x, int y)
{
    x = figure->looks & KARST_MIRRORED ? figure_width(figure) - 1 - x : x;
    y = figure->looks & KARST_UPSIDE_DOWN ? figure_height(figure) - 1 - y : y;
    bool is_transposed = figure->looks & KARST_TRANSPOSED;
    int32_t pixel =
        sprite_pixel(&figure->sprite, figure->colour,
                     frame * figure->sprite.width + (is_transposed ? y : x), is_transposed ? x : y);
    bool is_opaque = pixel != CANVAS_CLEAR && !(pixel & KARST_TRANSLUCENT);
    return is_opaque && figure->looks & KARST_FLASHING ? FLASH_RGB : pixel;
}

void karst_place(const struct karst_viewport *viewport, struct karst_figure figure)
{
    if (figure.sprite.width <= 0 || figure.sprite.height <= 0 || figure.layer > KARST_FIXED ||
        max64(figure.sprite.width, figure.sprite.height) > MAX_SPRITE_SIDE)
        return;
    int frames = (int)max64(figure.sprite.frames, 1);
    if (figure.frame != KARST_EVERY_FRAME || frames == 1)
        figure.frame = (int)((unsigned)figure.frame % (unsigned)frames);
    figure.width = figure.width > 0 ? figure.width : figure_width(&figure);
    figure.height = figure.height > 0 ? figure.height : figure_height(&figure);
    canvas_list(&viewport->canvas->viewport.figures, &figure, sizeof figure);
}

void karst_label(const struct karst_viewport *viewport, struct karst_label label,
                 const char *format, ...)
{
    struct viewport_label listed = {.label = label};
    struct karst_text text = TEXT(listed.text);
    TEXT_SAY_REST(&text, format);
    canvas_list(&viewport->canvas->viewport.labels, &listed, sizeof listed);
}

void karst_viewport_button(const struct karst_viewport *viewport, struct karst_rect place, int key,
                           const char *label)
{
    struct viewport_button button = {place, key, ""};
    karst_say((struct karst_text[]){TEXT(button.label)}, "%s", label);
    canvas_list(&viewport->canvas->viewport.buttons, &button, sizeof button);
}

/* ---- Painting -------------------------------------------------------------------------------- */

/* Scenery comes before what moves, as it does in a page. */
static int compare_depth(const void *left, const void *right)
{
    const struct karst_figure *a = *(const struct karst_figure *const *)left;
    const struct karst_figure *b = *(const struct karst_figure *const *)right;
    if (a->layer != b->layer)
        return a->layer < b->layer ? -1 : 1;
    if (a->layer == KARST_STANDING && a->y != b->y)
        return a->y < b->y ? -1 : 1;
    if (!a->id != !b->id)
        return a->id ? 1 : -1;
    return (a > b) - (a < b);
}

static void paint_figure(const struct karst_figure *figure, struct karst_rect shown, uint8_t *rgb)
{
    bool is_fixed = figure->layer == KARST_FIXED;
    int64_t left = (int64_t)figure->x + figure->left - (is_fixed ? 0 : shown.x);
    int64_t top = (int64_t)figure->y + figure->top - (is_fixed ? 0 : shown.y);
    for (int64_t y = max64(top, 0); y < min64(top + figure->height, shown.height); y++) {
        for (int64_t x = max64(left, 0); x < min64(left + figure->width, shown.width); x++) {
            int32_t pixel = figure_pixel(figure, (int)max64(figure->frame, 0),
                                         (int)((x - left) * figure_width(figure) / figure->width),
                                         (int)((y - top) * figure_height(figure) / figure->height));
            uint8_t *out = rgb + 3 * (y * shown.width + x);
            for (int i = 0; i < 3 && pixel != CANVAS_CLEAR; i++) {
                int level = pixel >> (16 - 8 * i) & 0xff;
                out[i] = (uint8_t)(pixel & KARST_TRANSLUCENT ? (level + 2 * out[i]) / 3 : level);
            }
        }
    }
}

bool viewport_paint(const struct canvas_viewport *viewport, uint8_t *rgb)
{
    size_t count = 0;
    const void **order = malloc((CANVAS_MAX_MARKS + 1) * sizeof *order);
    if (!order)
        return false;
    FOR_EACH_MARK (struct karst_figure, figure, viewport->figures)
        order[count++] = figure;
    qsort((void *)order, count, sizeof *order, compare_depth);
    memset(rgb, 0, (size_t)3 * viewport->shown.width * viewport->shown.height);
    for (size_t i = 0; i < count; i++)
        paint_figure(order[i], viewport->shown, rgb);
    free((void *)order);
    return true;
}
