/* The distinct bitmaps that a page has been shown, so that each is sent once and then named by its
 * number. page_model.d.ts has their shape. */
#ifndef REPLAY_VIEW_BITMAP_TABLE_H
#define REPLAY_VIEW_BITMAP_TABLE_H

#include <jansson.h>

#include "core/karst_ui.h"

/* Zeroed, it is empty. */
struct bitmap_table {
    json_t *numbers; /* by a key made from a figure */
    json_t *bitmaps; /* in the order of their numbers */
    int64_t count;   /* that there have ever been */
};

/* The number of a figure's bitmap, with its frame, looks and colour; or -1 if the table is full or
 * the sprite too large. */
int64_t bitmap_table_find(struct bitmap_table *table, const struct karst_figure *figure);
/* Forgets the bitmaps. Their numbers are not used again. */
void bitmap_table_clear(struct bitmap_table *table);
/* Those from number `first` on, in order. */
json_t *json_of_bitmaps(const struct bitmap_table *table, int64_t first);

#endif
