/* The status lines, and the side panel of a wide screen. */
#ifndef CRAWL_UI_STATUS_H
#define CRAWL_UI_STATUS_H

#include "core/games/crawl/ui/screen.h"

enum { STATUS_ROWS = 2 };

/* Hints are "KEY what it does", with a tab between two. They go from the right of the pen's row, as
 * many as fit, and each is a button. A touch screen gets none. */
void crawl_draw_hints(const struct karst_pen *pen, const char *hints);
void crawl_draw_status(const struct karst_frame *frame, struct karst_box box, const char *hints);
void crawl_draw_side(const struct karst_frame *frame, struct karst_box box);

#endif
