/* A hunter in the dodecahedron whose every exit is a risk. Most hunts that are lost are lost here,
 * so the whole run of shots is planned: each miss moves the wumpus, and may bring it within smell.
 */
#ifndef SIM_BOTS_SAGE_SIEGE_H
#define SIM_BOTS_SAGE_SIEGE_H

#include "sim/bots/sage/aim.h"

enum { SIEGES_KEPT = 8192 };

/* All that the answer depends on, besides the settings. */
struct siege {
    uint32_t room, arrows, caves_ahead;
    chance exits[DODECAHEDRON_TUNNELS];
    chance wumpus[DODECAHEDRON_ROOMS + 1];
};

/* A shot, or if that has no length a step into `room`. */
struct sortie {
    struct shot shot;
    int room;
};

/* The same few sieges come up in hunt after hunt. This saves time, and never changes an answer. */
struct sieges {
    struct solved_siege {
        struct siege siege;
        struct sortie sortie;
    } kept[SIEGES_KEPT];
};

bool siege_is_solvable(const struct lore *lore);
/* `exits` has the chance of surviving the pits and bats down each tunnel. */
struct sortie siege_solve(struct sieges *sieges, const struct lore *lore, const chance *exits);

#endif
