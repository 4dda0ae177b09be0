#include "core/games/quest/ui/scenery.h"

#include "core/games/quest/ui/art.h"

void quest_place_scenery(const struct karst_viewport *viewport, const struct quest_sight *sight)
{
    static const char *const dot[] = {"#"};
    for (int row = 0; row < SIGHT_HEIGHT; row++) {
        for (int column = 0; column < SIGHT_WIDTH; column++) {
            struct quest_tile tile = sight->tiles[row][column];
            int32_t rgb = tile.prop >= PORTAL ? 0x3a3547 : quest_chart_colour(tile.ground);
            karst_place(viewport, (struct karst_figure){{dot, 1, 1, .frames = 1},
                                                        .x = (sight->corner.x + column) * TILE,
                                                        .y = (sight->corner.y + row) * TILE,
                                                        .colour = KARST_RGB(rgb),
                                                        .width = TILE,
                                                        .height = TILE});
        }
    }
}
