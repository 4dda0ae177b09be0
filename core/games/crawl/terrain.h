/* Kinds of terrain, and ways across them. */
#ifndef CRAWL_TERRAIN_H
#define CRAWL_TERRAIN_H

#include "core/games/crawl/powers.h"
#include "core/games/crawl/squares.h"

enum crawl_terrain {
    TERRAIN_UNSEEN, /* only on the player's map */
    TERRAIN_ROCK,
    TERRAIN_WALL,
    TERRAIN_FLOOR,
    TERRAIN_CORRIDOR,
    TERRAIN_DOORWAY,
    TERRAIN_OPEN_DOOR,
    TERRAIN_CLOSED_DOOR,
    TERRAIN_LOCKED_DOOR,
    TERRAIN_SECRET_DOOR,
    TERRAIN_STAIRS_UP,
    TERRAIN_STAIRS_DOWN,
    TERRAIN_CAVE_MOUTH, /* the way down to the caverns */
    TERRAIN_FOUNTAIN,
    TERRAIN_WATER,
    TERRAIN_CHASM,
    TERRAIN_BARS,
    TERRAIN_BOULDER, /* rolls only over floor, and fills water or a chasm */
    TERRAIN_RUBBLE,
    TERRAIN_MOSS,
    TERRAIN_COLUMN,
    TERRAIN_FIRST_TRAP, /* each of the rest is a trap, which lies on floor */
    TERRAIN_KINDS = TERRAIN_FIRST_TRAP + 9,
};

/* What a kind of terrain allows. A search for a way takes a set of these, any one of which will do.
 */
enum crawl_passage {
    PASS_WALK = 1 << 0,
    PASS_OPEN = 1 << 1,   /* a closed door */
    PASS_FORCE = 1 << 2,  /* a locked one */
    PASS_BREAK = 1 << 3,  /* a boulder */
    PASS_SEARCH = 1 << 4, /* a secret door */
    PASS_SWIM = 1 << 5,
    PASS_FLY = 1 << 6, /* a missile can too */
    PASS_SIGHT = 1 << 7,
    /* Every way that the hero has, with nothing in the pack. */
    PASS_SOMEHOW = PASS_WALK | PASS_OPEN | PASS_FORCE | PASS_BREAK | PASS_SEARCH,
};

struct crawl_terrain_kind {
    const char *name;
    char letter; /* in ASCII */
    uint8_t colour, passage;
    uint8_t guise;            /* the terrain that it looks like until it is found out, or 0 */
    struct crawl_power power; /* of a trap */
    uint8_t depth;            /* the least at which a trap is laid at random */
    uint8_t since;            /* the rules version that added it, or 0 for the first */
};

extern const struct crawl_terrain_kind crawl_terrains[TERRAIN_KINDS];

static inline bool terrain_allows(int terrain, unsigned passage)
{
    return crawl_terrains[terrain].passage & passage;
}

static inline bool terrain_is_door(int terrain)
{
    return terrain >= TERRAIN_DOORWAY && terrain <= TERRAIN_SECRET_DOOR;
}

static inline bool terrain_is_stairs(int terrain)
{
    return terrain >= TERRAIN_STAIRS_UP && terrain <= TERRAIN_CAVE_MOUTH;
}

/* A search for the shortest way to any goal. A goal must itself allow passage. */
struct crawl_search {
    const uint8_t *terrain; /* a level's true map, or the player's */
    unsigned passage;
    const struct crawl_squares *goals, *avoided; /* either may be NULL */
    bool explores;                               /* a square next to an unseen one is a goal too */
};

/* The squares of a way, from the goal back to the first step. */
struct crawl_route {
    int length;
    uint16_t squares[SQUARES];
};

/* False if there is no way. The square that it starts from is never a goal. */
bool crawl_find_route(const struct crawl_search *search, int from, struct crawl_route *route);
/* Every square that can be reached from one, itself included. */
struct crawl_squares crawl_reachable(const uint8_t *terrain, unsigned passage, int from);
/* The first square of some terrain, or NOWHERE. */
int crawl_find_terrain(const uint8_t *terrain, int kind);

/* The squares that rays from one square reach, in any light. If A reaches B then B reaches A. */
void crawl_cast_rays(const uint8_t *terrain, int from, struct crawl_squares *reached);

#endif
