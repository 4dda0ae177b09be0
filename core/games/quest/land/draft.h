/* A land while it is being made, and what the stages of making it share. */
#ifndef CORE_GAMES_QUEST_LAND_DRAFT_H
#define CORE_GAMES_QUEST_LAND_DRAFT_H

#include "core/games/quest/land/land.h"

#define SPOT(x, y) ((struct quest_spot){(int16_t)(x), (int16_t)(y)})
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* A link is a pair of doors that lead to each other. Link N is doors 2N and 2N + 1. */
enum quest_link {
    TO_BAKERY,
    TO_MAP_ROOM,
    TO_SMITHY,
    TO_INN,
    TO_HOME,
    TO_CRYPT,
    TO_FIRST_CAVE,
    TO_SECOND_CAVE,
    SHORE_PORTAL,
    GRAVEYARD_PORTAL,
    LINKS,
};

enum quest_claim {
    UNCLAIMED,
    KEPT_CLEAR, /* nothing solid may grow here */
    BUILT_ON,   /* nothing at all may */
    STOOD_ON,   /* by a person, a chest or a checkpoint */
};

enum {
    VILLAGE_TOP = 213,
    LAIR_TOP = 9,
    CLIFF_HEIGHT = 3,
    CAVE_COUNT = 2,
    CHAMBERS = 6, /* of a cave: its south row from west to east, and then its north row */
    MAX_ROAD = 1024,
    MAX_TRAILS = 48,
    MAX_HAVENS = CHECKPOINTS + PEOPLE + MAX_DOORS,
    UNREACHED = 255,
};

struct quest_draft {
    struct quest_land *land;
    uint32_t seed, rolls;
    bool has_failed; /* something found no room, so the land must be made afresh */
    int side;        /* 1 if the road first bends east, and -1 if west */

    /* For each region and column, the first row that is south of it. */
    int16_t south_edges[REGIONS][LAND_WIDTH];
    /* The checkpoints of the open country, as the road is planned through them. */
    struct quest_spot stops[AT_THRONE];
    struct quest_spot chambers[CAVE_COUNT][CHAMBERS];

    int road_length, trail_count, haven_count, post_count;
    struct quest_spot road[MAX_ROAD]; /* along its middle */
    struct quest_trail {
        struct quest_spot start;
        bool is_hidden;
    } trails[MAX_TRAILS];
    struct quest_spot havens[MAX_HAVENS]; /* where no monster may start a fight */

    uint8_t claims[LAND_HEIGHT][LAND_WIDTH];
    /* From the last quest_measure(). They stop counting at UNREACHED - 1. */
    uint8_t steps[LAND_HEIGHT][LAND_WIDTH];
};

/* The grounds of a region. */
struct quest_soil {
    uint8_t plain, patch, road, paving;
    uint8_t cliff;      /* at its south edge, or VOID */
    uint8_t patchiness; /* of 256 */
};

extern const struct quest_soil quest_soils[REGIONS];

static inline int quest_clamp(int value, int least, int most)
{
    return value < least ? least : value > most ? most : value;
}

static inline int quest_gap(int a, int b)
{
    return a < b ? b - a : a - b;
}

/* The greater of the distances across and down. */
static inline int quest_tiles_apart(struct quest_spot a, struct quest_spot b)
{
    int across = quest_gap(a.x, b.x), down = quest_gap(a.y, b.y);
    return across > down ? across : down;
}

/* draft.c. As with the dice, there must be only one roll in a statement. */
int quest_roll(struct quest_draft *draft, int least, int most);
/* From 0 to 255, in smooth hills that are 2 to the power of `scale` tiles apart. */
int quest_noise(uint32_t seed, int x, int y, int scale);
enum quest_region quest_band_at(const struct quest_draft *draft, int x, int y);
void quest_keep_clear(struct quest_draft *draft, struct quest_spot middle, int reach);
/* Lays a ragged oval of ground, except where the land is claimed. */
void quest_lay_blob(struct quest_draft *draft, struct quest_spot middle, int across, int down,
                    enum quest_ground ground);
/* Counts the steps from the nearest of some spots to each tile within `limit`, by no door. */
void quest_measure(struct quest_draft *draft, const struct quest_spot *starts, int count,
                   int limit);
bool quest_is_near_haven(const struct quest_draft *draft, struct quest_spot spot, int tiles);

/* country.c. Makes a tile part of a road: a stair on a cliff, and a bridge on a river. */
void quest_pave(struct quest_draft *draft, int x, int y);

/* The stages, in order. */
void quest_shape_country(struct quest_draft *draft);
void quest_dig_caves(struct quest_draft *draft);
void quest_build_sites(struct quest_draft *draft);
void quest_add_landforms(struct quest_draft *draft);
void quest_tread_trails(struct quest_draft *draft);
void quest_scatter_props(struct quest_draft *draft);
void quest_post_monsters(struct quest_draft *draft);

#endif
