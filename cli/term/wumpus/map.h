/* The hunter's chart, drawn: the classic cave as three rings, or any cave around the hunter. */
#ifndef CLI_TERM_WUMPUS_MAP_H
#define CLI_TERM_WUMPUS_MAP_H

#include "cli/term/canvas.h"
#include "core/games/wumpus/chart.h"

enum { RINGS_LEAST_WIDTH = 43, RINGS_LEAST_HEIGHT = 12 };

struct map {
    const struct chart *chart;
    /* Rooms picked out, in order from the hunter's: a move, or an arrow's flight. */
    int path[WUMPUS_MAX_RANGE];
    int path_length;
};

void rings_draw(const struct map *map, struct box box);
void nearby_draw(const struct map *map, struct box box);

/* A room's number, padded to so many digits, between two signs that say what it is to the hunter.
 */
void map_say_room(const struct map *map, int room, int digits, struct pen *pen);
/* What it holds, as "W!", or may hold, as "PB?". At most four columns. */
void map_say_marks(const struct map *map, int room, struct pen *pen);

struct hazard {
    unsigned sense;
    char letter;
    const char *name;
    enum colour colour;
};

enum { HAZARDS = 3 };
extern const struct hazard map_hazards[HAZARDS];

#endif
