/* A canvas's viewport as JSON. page_model.d.ts has the shapes. */
#ifndef REPLAY_VIEW_VIEWPORT_JSON_H
#define REPLAY_VIEW_VIEWPORT_JSON_H

#include "core/viewport.h"
#include "replay/view/bitmap_table.h"

/* Null if the picture has opened none. */
json_t *json_of_viewport(const struct canvas_viewport *viewport, struct bitmap_table *table);
/* A list of patches, with a number in place of each that an earlier list has: its index there. */
json_t *json_of_abridged_patches(const json_t *patches, const json_t *earlier);

#endif
