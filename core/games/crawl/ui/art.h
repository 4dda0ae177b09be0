/* The pictures at the start and the end of a game. */
#ifndef CRAWL_UI_ART_H
#define CRAWL_UI_ART_H

#include "core/karst_ui.h"

enum { ART_COLUMNS = 24, ART_ROWS = 11 };

/* For an outcome, or for KARST_PLAYING. */
void crawl_draw_art(struct karst_box box, int outcome);

#endif
