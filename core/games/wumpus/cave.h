/* The tunnels of a cave. They are generated once, and stay the same for a whole expedition. */
#ifndef CORE_GAMES_WUMPUS_CAVE_H
#define CORE_GAMES_WUMPUS_CAVE_H

#include "core/games/wumpus/wumpus.h"

struct cave {
    struct room rooms[WUMPUS_MAX_ROOMS + 1];
};

void cave_dodecahedron(struct cave *cave);
void cave_dig(struct cave *cave, int rooms, int tunnels, struct karst_dice *dice);
/* This value represents all of the tunnels in the state hash. */
uint32_t cave_hash(const struct cave *cave, int rooms);

static inline bool room_leads_to(const struct room *room, int to)
{
    bool found = false;
    for (int i = 0; i < room->exit_count; i++)
        found |= room->exits[i] == to;
    return found;
}

/* Whether 1 to `steps` tunnels lead from one room to another. */
bool cave_within(const struct cave *cave, int from, int to, int steps);

#endif
