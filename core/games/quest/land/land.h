/* The land: all of a world that no turn changes. It is made from the seed.
 *
 * A zone is a rectangle of tiles that one can walk about in without a door. Zone 0 is the open
 * country, with sea all round it. The rest are houses and caves, which lie below it on the map. */
#ifndef CORE_GAMES_QUEST_LAND_LAND_H
#define CORE_GAMES_QUEST_LAND_LAND_H

#include "core/games/quest/kinds.h"
#include "core/games/quest/land/tiles.h"

enum {
    LAND_WIDTH = 170,
    LAND_HEIGHT = 310,
    COUNTRY_HEIGHT = 272, /* of zone 0 */
    LAND_TILES = LAND_WIDTH * LAND_HEIGHT,
    CHART_SCALE = 4, /* tiles to the side of one square of the chart */
    CHART_WIDTH = (LAND_WIDTH + CHART_SCALE - 1) / CHART_SCALE,
    CHART_HEIGHT = COUNTRY_HEIGHT / CHART_SCALE,

    MAX_ZONES = 12,
    MAX_DOORS = 32,
    MONSTERS = 240, /* the last is the Kiln King */
    PLAIN_CHESTS = 12,
    CHESTS = PLAIN_CHESTS + 8, /* the rest appear when their guards are dead */
    NO_CHEST = CHESTS,
};

/* The checkpoints, in the order of the road. All but those in the caves are in the open country. */
enum quest_checkpoint {
    AT_SHORE = 0, /* and one more, nearer the village */
    AT_SQUARE = 2,
    AT_NORTH_GATE,
    AT_FOREST,
    AT_GRAVEYARD = AT_FOREST + 3,
    AT_DESERT = AT_GRAVEYARD + 3,
    AT_LAVA_FIELDS = AT_DESERT + 3,
    AT_LAIR = AT_LAVA_FIELDS + 3, /* outside its gate */
    AT_THRONE,                    /* inside, in sight of the king but too far off to rouse him */
    AT_CAVES,
    CHECKPOINTS = AT_CAVES + 2,
};

/* x grows to the east, and y to the south. */
struct quest_spot {
    int16_t x, y;
};

struct quest_zone {
    int16_t x, y, width, height;
    uint8_t region; /* of a house or a cave */
};

/* One way only. Whoever steps on `from` is at once on `to`, which is open and is no door. */
struct quest_door {
    struct quest_spot from, to;
    bool is_portal;
};

struct quest_post {
    struct quest_spot home;
    uint8_t species;
    uint8_t roams;  /* the tiles that it strays from home, or 0 if it keeps to its post */
    uint8_t guards; /* a chest, or NO_CHEST */
};

struct quest_chest_place {
    struct quest_spot spot;
    uint8_t item;
};

/* Every open tile of a zone can be walked to from every other, and no two zones touch. People,
 * chests and checkpoints stand on blocked tiles, and the tile to the south of each is open. */
struct quest_land {
    struct quest_tile tiles[LAND_HEIGHT][LAND_WIDTH];
    /* A bit for each tile that is solid, walled in or a door, which the outermost all are. */
    uint8_t blocked[(LAND_TILES + 7) / 8];
    /* The open country in small: what ground stands for each square, and its region. */
    uint8_t chart[CHART_HEIGHT][CHART_WIDTH], regions[CHART_HEIGHT][CHART_WIDTH];

    int zone_count, door_count;
    struct quest_zone zones[MAX_ZONES];
    struct quest_door doors[MAX_DOORS];
    struct quest_post posts[MONSTERS];
    struct quest_chest_place chests[CHESTS];
    struct quest_spot people[PEOPLE], checkpoints[CHECKPOINTS];
    uint32_t checksum; /* of all the rest, so that the hash of turn 0 covers it */
};

/* `land` is zeroed. */
void quest_make_land(struct quest_land *land, struct karst_dice *dice);

static inline int quest_tile_number(struct quest_spot spot)
{
    return spot.y * LAND_WIDTH + spot.x;
}

static inline bool quest_is_blocked(const struct quest_land *land, struct quest_spot spot)
{
    int number = quest_tile_number(spot);
    return land->blocked[number / 8] >> number % 8 & 1;
}

static inline bool quest_zone_has(const struct quest_zone *zone, struct quest_spot spot)
{
    return spot.x >= zone->x && spot.x < zone->x + zone->width && spot.y >= zone->y &&
           spot.y < zone->y + zone->height;
}

#endif
