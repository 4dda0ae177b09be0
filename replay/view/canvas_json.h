/* A game's picture as JSON, for a browser to draw. page_model.d.ts has the shapes. */
#ifndef REPLAY_VIEW_CANVAS_JSON_H
#define REPLAY_VIEW_CANVAS_JSON_H

#include "replay/view/bitmap_table.h"
#include "replay/view/picture.h"

/* What a page has for a picture that fills the screen. Zeroed, it is that of a replay. */
struct page_room {
    int width, height; /* in cells */
    bool has_touch;
    int pixel_width, pixel_height;
};

/* A list with a drawing for each skin, so that the page can change skins without asking. A printed
 * skin has null, unless it is the first. */
json_t *json_of_drawings(const struct picture *picture, struct page_room room,
                         struct bitmap_table *table);
/* A copy of some drawings for a page that has `earlier` ones, or NULL. In place of each stretch of
 * runs that those had too it has [first, end], and in place of each such patch its index. */
json_t *json_of_abridged_drawings(const json_t *drawings, const json_t *earlier);
/* A screen's poster, with its bitmaps; or null if it has none. */
json_t *json_of_poster(const struct karst_ui *ui);

#endif
