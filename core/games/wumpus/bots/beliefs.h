/* What a hunter has been told, and the odds that follow from it. Arrays are indexed by room. */
#ifndef CORE_GAMES_WUMPUS_BOTS_BELIEFS_H
#define CORE_GAMES_WUMPUS_BOTS_BELIEFS_H

#include "core/games/wumpus/bots/chance.h"
#include "core/games/wumpus/wumpus.h"

enum { ROOM_SLOTS = WUMPUS_MAX_ROOMS + 1, SMELLS_KEPT = 8, CAVES_FORESEEN = 8 };

/* The known tunnels of a room. If it is `mapped`, it has no others. */
struct room_tunnels {
    bool mapped;
    uint8_t exit_count;
    uint16_t exits[WUMPUS_MAX_TUNNELS];
};

/* What is known of one room of the present cave. */
struct room_notes {
    bool visited, roost;
    uint8_t warned, cleared; /* SENSE_PIT and SENSE_BATS: felt from here, and ruled out here */

    /* Since the wumpus last woke. */
    bool smell_checked;
    uint8_t clear_radius; /* no wumpus is fewer than this many tunnels away */
};

struct beliefs {
    struct wumpus_rules rules;
    int room, arrows, senses;
    int caves_ahead; /* after this one, up to CAVES_FORESEEN */
    int idle_turns;  /* since it last learned anything */
    bool new_roost;  /* a roost was found since the odds were updated */

    struct room_tunnels map[ROOM_SLOTS];
    struct room_notes notes[ROOM_SLOTS];
    int unmapped;

    bool woken;
    chance after_waking[ROOM_SLOTS]; /* the odds just after the wumpus last woke */
    uint16_t smells[SMELLS_KEPT];    /* the latest rooms where it was smelled since */
    int smell_count;

    chance pit[ROOM_SLOTS], bats[ROOM_SLOTS];
    chance wumpus[ROOM_SLOTS]; /* these add up to exactly CERTAIN */
};

static inline bool has_known_tunnel(const struct room_tunnels *place, int room)
{
    for (int i = 0; i < place->exit_count; i++)
        if (place->exits[i] == room)
            return true;
    return false;
}

/* The chance that a woken wumpus leaves its room. */
static inline chance wumpus_move_chance(const struct beliefs *beliefs)
{
    return chance_of(beliefs->rules.moves, beliefs->rules.moves_out_of);
}

#endif
