/* The map: all of it if there is room, and otherwise the part around the hero. */
#ifndef CRAWL_UI_MAP_H
#define CRAWL_UI_MAP_H

#include "core/games/crawl/ui/screen.h"

enum { ZOOMS = 3 };

/* `cursor` is a square to mark and to follow, or NOWHERE. */
void crawl_draw_map(const struct karst_frame *frame, struct karst_box box, int cursor);
/* A room with some of its usual company. */
void crawl_draw_poster(struct karst_box box);

#endif
