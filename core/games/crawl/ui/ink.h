/* Crawl's colours, and the signs of its monsters and items. */
#ifndef CRAWL_UI_INK_H
#define CRAWL_UI_INK_H

#include "core/games/crawl/ui/screen.h"

/* One character, and how it is drawn. An empty glyph is no sign. */
struct crawl_sign {
    char glyph[4];
    struct karst_ink ink;
};

struct karst_ink crawl_ink(int colour, unsigned style);
/* The same ink, for what is remembered and not in sight. */
struct karst_ink crawl_faded(struct karst_box box, struct karst_ink ink);
/* With a colour behind it, or on a screen with few colours with another style instead. */
struct karst_ink crawl_on_paper(struct karst_box box, struct karst_ink ink, int32_t rgb,
                                unsigned style);

struct crawl_sign crawl_item_sign(int look);
struct crawl_sign crawl_monster_sign(struct karst_box box,
                                     const struct crawl_seen_monster *monster);

/* A button with a face of its own. One whose key is 0 is shown as out of use. */
void crawl_draw_button(struct karst_box box, int key, const char *face, const char *label);

#endif
