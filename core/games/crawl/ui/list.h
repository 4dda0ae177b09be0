/* Draws a menu: over the map, or with a picture at the start and the end of a game. */
#ifndef CRAWL_UI_LIST_H
#define CRAWL_UI_LIST_H

#include "core/games/crawl/ui/menus.h"

/* In a frame at the top right of a box, or on a small screen in all of it. */
void crawl_draw_menu(const struct crawl_menu *menu, struct karst_box box);
/* With no frame, and no way to close it. */
void crawl_draw_list(const struct crawl_menu *menu, struct karst_box box);

#endif
