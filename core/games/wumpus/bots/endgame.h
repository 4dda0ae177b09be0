/* The endgame: a position in the dodecahedron where every exit is a risk. Most lost hunts are lost
 * here, so a whole series of shots is planned. Each miss moves the wumpus, and may bring it within
 * smell. */
#ifndef CORE_GAMES_WUMPUS_BOTS_ENDGAME_H
#define CORE_GAMES_WUMPUS_BOTS_ENDGAME_H

#include "core/games/wumpus/bots/aim.h"

enum { ENDGAME_CACHE_SLOTS = 8192 };

/* All that the answer depends on, besides the settings. */
struct endgame {
    uint32_t room, arrows, caves_ahead;
    chance exits[DODECAHEDRON_TUNNELS];
    chance wumpus[DODECAHEDRON_ROOMS + 1];
};

/* A shot, or if that has no length a step into `room`. */
struct endgame_move {
    struct shot shot;
    int room;
};

/* The same few endgames recur, so their answers are cached. That never changes an answer. */
struct endgame_cache {
    struct solved_endgame {
        struct endgame endgame;
        struct endgame_move choice;
    } slots[ENDGAME_CACHE_SLOTS];
};

bool endgame_is_solvable(const struct beliefs *beliefs);
/* `exits` has the chance of surviving the pits and bats down each tunnel. */
struct endgame_move endgame_solve(struct endgame_cache *cache, const struct beliefs *beliefs,
                                  const chance *exits);

#endif
