/* How the land looks: in pixels, in letters and on the chart. */
#ifndef CORE_GAMES_QUEST_UI_SCENERY_H
#define CORE_GAMES_QUEST_UI_SCENERY_H

#include "core/games/quest/sight.h"
#include "core/karst_ui.h"

/* Places the ground and the props of every tile that is in sight and in viewport->scenery. */
void quest_place_scenery(const struct karst_viewport *viewport, const struct quest_sight *sight);

struct quest_letters {
    const char *glyphs; /* two columns */
    struct karst_ink ink;
};

/* A tile of the sight for a terminal. Without `has_colours` it has only the named ones, and no
 * paper. */
struct quest_letters quest_tile_letters(const struct quest_sight *sight, int column, int row,
                                        bool has_colours);
/* As 0xRRGGBB. */
int32_t quest_chart_colour(enum quest_ground ground);

#endif
