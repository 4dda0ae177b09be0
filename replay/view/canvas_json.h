/* A game's picture as JSON, for a browser to draw. page_model.d.ts has the shapes. */
#ifndef REPLAY_VIEW_CANVAS_JSON_H
#define REPLAY_VIEW_CANVAS_JSON_H

#include <jansson.h>

#include "replay/view/picture.h"

/* The distinct bitmaps that have been drawn, so that each is sent once and then named by its
 * number. Zeroed, it is empty. */
struct bitmap_table {
    json_t *bitmaps; /* by a key made from the sprite and its colour */
    int64_t count;   /* that there have ever been */
};

/* Forgets the bitmaps. Their numbers are not used again. */
void bitmap_table_clear(struct bitmap_table *table);
/* Those from number `first` on, in order. */
json_t *json_of_bitmaps(const struct bitmap_table *table, int64_t first);

/* What a page has for a picture that fills the screen. Zeroed, it is 80 by 24. */
struct page_room {
    int width, height;
    bool has_touch;
};

/* A list with a drawing for each skin, so that the page can change skins without asking. A printed
 * skin has null, unless it is the first. */
json_t *json_of_drawings(const struct picture *picture, struct page_room room,
                         struct bitmap_table *table);
/* For the frames of a replay: puts [first, end] in place of each stretch of runs that the drawings
 * of the frame before had too. `*earlier` keeps those, and is NULL at first. */
void json_abridge_drawings(json_t *drawings, json_t **earlier);
/* A screen's poster, with its bitmaps; or null if it has none. */
json_t *json_of_poster(const struct karst_ui *ui);

#endif
