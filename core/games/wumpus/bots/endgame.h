/* A hunter in the dodecahedron whose every exit is a risk. Most hunts that are lost are lost here,
 * so the whole run of shots is planned: each miss moves the wumpus, and may bring it within smell.
 */
#ifndef CORE_GAMES_WUMPUS_BOTS_ENDGAME_H
#define CORE_GAMES_WUMPUS_BOTS_ENDGAME_H

#include "core/games/wumpus/bots/aim.h"

enum { ENDGAMES_KEPT = 8192 };

/* All that the answer depends on, besides the settings. */
struct endgame {
    uint32_t room, arrows, caves_ahead;
    chance exits[DODECAHEDRON_TUNNELS];
    chance wumpus[DODECAHEDRON_ROOMS + 1];
};

/* A shot, or if that has no length a step into `room`. */
struct sortie {
    struct shot shot;
    int room;
};

/* The same few endgames come up in hunt after hunt. This saves time, and never changes an answer.
 */
struct endgames {
    struct solved_endgame {
        struct endgame endgame;
        struct sortie sortie;
    } kept[ENDGAMES_KEPT];
};

bool endgame_is_solvable(const struct beliefs *beliefs);
/* `exits` has the chance of surviving the pits and bats down each tunnel. */
struct sortie endgame_solve(struct endgames *endgames, const struct beliefs *beliefs,
                            const chance *exits);

#endif
