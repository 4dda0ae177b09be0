/* The viewport of karst_ui.h, for the screens that show one. To get a picture's scene as pixels:
 *
 *     struct karst_canvas canvas = {.pixel_width = 480, .pixel_height = 224, ...};
 *     ... clear the canvas, and have the picture drawn on it ...
 *     if (canvas.viewport.scale) viewport_paint(&canvas.viewport, rgb);
 */
#ifndef CORE_VIEWPORT_H
#define CORE_VIEWPORT_H

#include "core/canvas.h"

/* Scenery is sent to a page in square patches of this side. */
enum { VIEWPORT_PATCH = 128, VIEWPORT_MAX_SCALE = 8 };

/* The patch that a coordinate lies in. */
static inline int viewport_patch_of(int coordinate)
{
    return (coordinate - (coordinate < 0 ? VIEWPORT_PATCH - 1 : 0)) / VIEWPORT_PATCH;
}

/* A figure's size with its looks, before it is stretched. */
int figure_width(const struct karst_figure *figure);
int figure_height(const struct karst_figure *figure);
/* One pixel of one of its frames, as sprite_pixel() gives it. */
int32_t figure_pixel(const struct karst_figure *figure, int frame, int x, int y);

/* Paints the figures, but no label, as shown.height rows of shown.width pixels of 3 bytes: red,
 * green and blue. False if memory runs out. */
bool viewport_paint(const struct canvas_viewport *viewport, uint8_t *rgb);

#endif
