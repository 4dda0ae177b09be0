#include "core/games/quest/sight.h"

#include <string.h>

const struct quest_zone *quest_zone_at(const struct quest_land *land, struct quest_spot spot)
{
    for (int i = 0; i < land->zone_count; i++)
        if (quest_zone_has(&land->zones[i], spot))
            return &land->zones[i];
    return land->zones;
}

enum quest_region quest_region_at(const struct quest_land *land, struct quest_spot spot)
{
    return spot.y < COUNTRY_HEIGHT ? land->regions[spot.y / CHART_SCALE][spot.x / CHART_SCALE]
                                   : quest_zone_at(land, spot)->region;
}

void quest_look_from(const struct quest_land *land, struct quest_spot spot,
                     struct quest_sight *sight)
{
    const struct quest_zone *zone = quest_zone_at(land, spot);
    const struct quest_tile beyond = {zone == land->zones ? DEEP_SEA : VOID, NO_PROP};
    int left = spot.x - SIGHT_ACROSS, top = spot.y - SIGHT_DOWN;
    int first = zone->x > left ? zone->x - left : 0, end = zone->x + zone->width - left;
    end = end < SIGHT_WIDTH ? end : SIGHT_WIDTH;
    sight->corner = (struct quest_spot){(int16_t)left, (int16_t)top};
    sight->zone = *zone;
    for (int row = 0; row < SIGHT_HEIGHT; row++) {
        struct quest_tile *tiles = sight->tiles[row];
        bool is_inside = top + row >= zone->y && top + row < zone->y + zone->height && first < end;
        if (is_inside && end - first == SIGHT_WIDTH) {
            memcpy(tiles, &land->tiles[top + row][left], sizeof sight->tiles[row]);
            continue;
        }
        for (int column = 0; column < SIGHT_WIDTH; column++)
            tiles[column] = beyond;
        if (is_inside)
            memcpy(tiles + first, &land->tiles[top + row][left + first],
                   (size_t)(end - first) * sizeof *tiles);
    }
}
