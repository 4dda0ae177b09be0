/* Choosing an arrow's path, and what an arrow is worth. */
#ifndef CORE_GAMES_WUMPUS_BOTS_AIM_H
#define CORE_GAMES_WUMPUS_BOTS_AIM_H

#include "core/games/wumpus/bots/beliefs.h"

struct shot {
    chance kill;
    chance eaten; /* that it misses, and the wumpus walks in on the hunter */
    int length;
    uint16_t rooms[WUMPUS_MAX_RANGE];
};

/* Returns the path of known tunnels that best trades the chance of a kill against being eaten. */
struct shot aim(const struct beliefs *beliefs, int from);
bool shot_crosses(const struct shot *shot, int room);
/* Lets an arrow that ends at the edge of the map fly on, where it cannot come back. */
void shot_overshoot(const struct beliefs *beliefs, struct shot *shot);

/* What a kill is worth if it is made with one of so many arrows. A miss costs an arrow for good, so
 * that is less than CERTAIN while there are caves ahead. */
chance kill_worth(const struct beliefs *beliefs, int arrows);
/* Roughly what it is worth to have this many arrows and unexplored rooms ahead. */
chance quiver_worth(const struct beliefs *beliefs, int arrows);

#endif
