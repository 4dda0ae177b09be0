/* The tiles that a player can see, with the player in the middle. */
#ifndef CORE_GAMES_QUEST_SIGHT_H
#define CORE_GAMES_QUEST_SIGHT_H

#include "core/games/quest/land/land.h"

enum {
    SIGHT_ACROSS = 24, /* to either side */
    SIGHT_DOWN = 18,
    SIGHT_WIDTH = 2 * SIGHT_ACROSS + 1,
    SIGHT_HEIGHT = 2 * SIGHT_DOWN + 1,
};

struct quest_sight {
    struct quest_spot corner; /* where tiles[0][0] is on the map */
    struct quest_zone zone;   /* the player's. Whatever is outside it is sea or void */
    struct quest_tile tiles[SIGHT_HEIGHT][SIGHT_WIDTH];
};

static inline bool quest_is_in_sight(struct quest_spot from, struct quest_spot spot)
{
    return (unsigned)(spot.y - from.y + SIGHT_DOWN) < SIGHT_HEIGHT &&
           (unsigned)(spot.x - from.x + SIGHT_ACROSS) < SIGHT_WIDTH;
}

/* The tile at a spot of the map; or void, if that is out of sight. */
static inline struct quest_tile quest_tile_in_sight(const struct quest_sight *sight,
                                                    struct quest_spot spot)
{
    unsigned column = (unsigned)(spot.x - sight->corner.x),
             row = (unsigned)(spot.y - sight->corner.y);
    return column < SIGHT_WIDTH && row < SIGHT_HEIGHT ? sight->tiles[row][column]
                                                      : (struct quest_tile){VOID, NO_PROP};
}

/* The zone that a spot is in; or zone 0, if it is in none. */
const struct quest_zone *quest_zone_at(const struct quest_land *land, struct quest_spot spot);
enum quest_region quest_region_at(const struct quest_land *land, struct quest_spot spot);
void quest_look_from(const struct quest_land *land, struct quest_spot spot,
                     struct quest_sight *sight);

#endif
