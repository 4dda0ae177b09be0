/* A canvas for a program that has no screen: as text for a terminal, or as pixels. */
#ifndef REPLAY_RENDER_RENDER_H
#define REPLAY_RENDER_RENDER_H

#include "core/canvas.h"

enum { CELL_WIDTH = 6, CELL_HEIGHT = 12 }; /* in pixels */

/* Appends the rows as lines, each with its codes for colour, and then a NUL. */
void render_ansi(const struct karst_canvas *canvas, struct buffer *out);
/* Appends the pixels of a canvas that lists its sprites, row by row, as red, green and blue. */
void render_rgb(const struct karst_canvas *canvas, struct buffer *out);

#endif
