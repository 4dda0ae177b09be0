/* A level that is being built, and the tools that work on it. Level files drive these tools.
 *
 * Recordings depend on every draw made in this folder. Later rules may add rows and files, and must
 * test chance.rules before they do anything else differently. */
#ifndef CRAWL_LEVELS_SITE_H
#define CRAWL_LEVELS_SITE_H

#include "core/games/crawl/level.h"

enum { MAX_ROOMS = 24 };

/* A rectangle, with its edges. */
struct crawl_box {
    int left, top, right, bottom;
};

struct crawl_room {
    struct crawl_box floor;
    int door;      /* the terrain of its doors, or 0 to leave each to chance */
    bool is_aside; /* one corridor leads to it, and none through it */
};

struct crawl_site {
    struct crawl_level *level;
    struct crawl_chance chance;
    struct crawl_room rooms[MAX_ROOMS];
    int room_count;
    struct crawl_squares ground;   /* floor and moss, where things are put at random */
    struct crawl_squares occupied; /* by a monster, an item or stairs */
    struct crawl_squares reserved; /* rooms that have contents of their own */
    uint64_t themes;               /* bit N for each themed room that has been used */
};

/* A number from `low` to `high`. */
#define DRAW_BETWEEN(site, low, high) \
    ((low) + (int)karst_below((site)->chance.dice, (uint32_t)((high) - (low) + 1)))
#define DRAW_PERCENT(site, percent) ((int)karst_below((site)->chance.dice, 100) < (percent))

static inline struct crawl_box box_grown(struct crawl_box box, int across, int down)
{
    return (struct crawl_box){box.left - across, box.top - down, box.right + across,
                              box.bottom + down};
}

/* ---- Squares and terrain (site.c) ------------------------------------------------------------ */

/* Every set that these give or take has only inner squares. */
struct crawl_squares crawl_box_squares(struct crawl_box box);
struct crawl_squares crawl_inner_squares(void);
struct crawl_squares crawl_squares_around(int square, int steps);
struct crawl_squares crawl_squares_of(const struct crawl_site *site, int terrain);
/* The least box around a set that is not empty. */
struct crawl_box crawl_bounds(const struct crawl_squares *set);
void crawl_widen(struct crawl_squares *set, int steps);
/* Grows a set for as long as it can within another. */
void crawl_spread(struct crawl_squares *set, const struct crawl_squares *within);
/* Takes some squares out of a set, unless that would leave none. */
void crawl_avoid(struct crawl_squares *set, const struct crawl_squares *avoided);
/* Keeps each square of a set with a chance. */
void crawl_thin(struct crawl_site *site, struct crawl_squares *set, int percent);

/* Begins again with solid rock. */
void crawl_clear_site(struct crawl_site *site, struct crawl_level *level,
                      struct crawl_chance chance);
/* An occupied square changes only from one kind of ground to another, so nothing is ever buried. */
void crawl_paint(struct crawl_site *site, int square, int terrain);
void crawl_paint_all(struct crawl_site *site, const struct crawl_squares *set, int terrain);
/* Puts walls wherever rock meets a room or a cave, and rock where a wall could never be seen. */
void crawl_finish_site(struct crawl_site *site);

/* ---- Rooms (rooms.c) and corridors (corridors.c) --------------------------------------------- */

enum crawl_lighting { LIGHTING_BY_DEPTH, LIGHTING_LIT, LIGHTING_DARK };

/* What is 0 is left to chance. */
struct crawl_room_plan {
    int width, height;
    int corner; /* the top left square of its floor */
    enum crawl_lighting lighting;
    int door;
    bool is_aside;
};

/* NULL if there is no space for it. */
struct crawl_room *crawl_add_room(struct crawl_site *site, struct crawl_room_plan plan);
/* Adds up to so many rooms of any size, some with a fountain, a boulder or the like. */
void crawl_add_plain_rooms(struct crawl_site *site, int count);

int crawl_random_door(struct crawl_site *site);
/* Digs through rock, from beside one square to beside another. False if there is no way. */
bool crawl_dig_corridor(struct crawl_site *site, int from, int to);
void crawl_join_rooms(struct crawl_site *site);

/* ---- Caverns and mazes (caves.c) ------------------------------------------------------------- */

/* Each replaces all of an area that is not empty, and leaves its floor in one piece. */
void crawl_carve_cavern(struct crawl_site *site, const struct crawl_squares *area);
void crawl_carve_maze(struct crawl_site *site, const struct crawl_squares *area);

/* ---- Monsters, items and traps (contents.c) -------------------------------------------------- */

/* The ground in an area that has nothing on it, if possible away from the way up. */
struct crawl_squares crawl_free_ground(const struct crawl_site *site,
                                       const struct crawl_squares *area);
int crawl_monster_count(const struct crawl_level *level);

/* These two give false if the level is full or the square does not suit. */
bool crawl_place_monster(struct crawl_site *site, int kind, bool with_pack, int square);
bool crawl_place_item(struct crawl_site *site, struct crawl_item item, int square);

enum crawl_stock {
    STOCK_TRAPS = 1 << 0,
    STOCK_MONSTERS = 1 << 1,
    STOCK_ITEMS = 1 << 2,
    STOCK_GOLD = 1 << 3,
    STOCK_FOOD = 1 << 4,
    STOCK_ALL = (1 << 5) - 1,
};

/* Scatters over an area as much as an ordinary level of this depth has. */
void crawl_stock(struct crawl_site *site, const struct crawl_squares *area, unsigned what);

#endif
