/* Colours, as near as a terminal can come to them. */
#ifndef REPLAY_TERM_PALETTE_H
#define REPLAY_TERM_PALETTE_H

#include "core/canvas.h"

/* The number of an ink's colour on a terminal that has so many, or -1 for its default. */
int palette_number(int32_t colour, int colours);

#endif
