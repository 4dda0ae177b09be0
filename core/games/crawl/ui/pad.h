/* A touch screen's buttons. Each keeps its place and its meaning, and is dimmed while it has no
 * use. */
#ifndef CRAWL_UI_PAD_H
#define CRAWL_UI_PAD_H

#include "core/games/crawl/ui/screen.h"

enum { BUTTON_COLUMNS = 6, BUTTON_ROWS = 3 };

/* Draws them below a tall box or on both sides of a wide one, and takes that room from it. */
void crawl_draw_pad(const struct karst_frame *frame, enum crawl_mode mode, struct karst_box *box);

#endif
