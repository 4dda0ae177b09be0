/* A small bitmap font: ASCII, and the few signs that karst's screens use. */
#ifndef REPLAY_RENDER_FONT_H
#define REPLAY_RENDER_FONT_H

#include "core/karst_ui.h"

enum { FONT_WIDTH = 5, FONT_HEIGHT = 9 };

/* A question mark stands for any character that the font lacks. */
struct karst_sprite font_glyph(uint32_t point);

#endif
