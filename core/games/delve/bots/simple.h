/* The bots that play Delve, and the moves that they have in common. */
#ifndef CORE_GAMES_DELVE_BOTS_SIMPLE_H
#define CORE_GAMES_DELVE_BOTS_SIMPLE_H

#include "core/games/delve/grid.h"
#include "core/karst_loop.h"

extern const struct karst_bot greedy_bot, pathfinder_bot, veteran_bot;

/* The first step of a shortest way to any of some squares, or GRID_NO_WAY. Living things block the
 * way, but may be its end. Of equally good steps it takes the first of n, s, e, w. */
int delver_route(const struct delve_view *seen, const struct delve_actor *me, delve_squares goals);
/* The way to the monster in reach that has the least health, and then is the nearest; or
 * GRID_NO_WAY. */
int delver_target(const struct delve_view *seen, const struct delve_actor *me);
/* The unoccupied piles that a player could take from. */
delve_squares delver_piles(const struct delve_view *seen, const struct delve_actor *me);

#endif
