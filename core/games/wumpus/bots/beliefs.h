/* What a hunter has been told, and the odds that follow from it. Arrays are indexed by room. */
#ifndef CORE_GAMES_WUMPUS_BOTS_BELIEFS_H
#define CORE_GAMES_WUMPUS_BOTS_BELIEFS_H

#include "core/games/wumpus/bots/chance.h"
#include "core/games/wumpus/wumpus.h"

enum { ROOM_SLOTS = WUMPUS_MAX_ROOMS + 1, SMELLS_KEPT = 8, CAVES_FORESEEN = 8 };

/* The tunnels of a room that are known. Once it is mapped, those are all. */
struct place {
    bool mapped;
    uint8_t exit_count;
    uint16_t exits[WUMPUS_MAX_TUNNELS];
};

/* What is known of one room of the present cave. */
struct note {
    bool visited, roost;
    uint8_t warned, cleared; /* SENSE_PIT and SENSE_BATS: felt from here, and ruled out here */

    /* Since the wumpus last woke. */
    bool sniffed;
    uint8_t hush; /* the wumpus is not within hush - 1 tunnels; 0 says nothing */
};

struct beliefs {
    struct wumpus_rules rules;
    int room, arrows, senses;
    int caves_ahead; /* after this one, up to CAVES_FORESEEN */
    int idle_turns;  /* since it last learned anything */
    bool new_roost;  /* the odds have yet to take it in */

    struct place map[ROOM_SLOTS];
    struct note notes[ROOM_SLOTS];
    int unmapped;

    bool woken;
    chance stirred[ROOM_SLOTS];   /* where the wumpus was just after it last woke, if it has */
    uint16_t smells[SMELLS_KEPT]; /* the latest rooms in which it has been smelled since */
    int smell_count;

    chance pit[ROOM_SLOTS], bats[ROOM_SLOTS];
    chance wumpus[ROOM_SLOTS]; /* these add up to exactly CERTAIN */
};

/* beliefs.c. Evidence that contradicts the rest, as after a wizard's edit, replaces it. */
void beliefs_open(struct beliefs *beliefs, const struct karst_value *settings);
void beliefs_hear(struct beliefs *beliefs, const struct karst_event *event);
/* Whether the view holds nothing that the events have not told. */
bool beliefs_agrees(const struct beliefs *beliefs, const struct wumpus_view *view);
void beliefs_see(struct beliefs *beliefs, const struct wumpus_view *view);

/* hazards.c: the odds of SENSE_PIT or SENSE_BATS in each room. False if no deal fits the notes. */
bool hazard_odds(const struct beliefs *beliefs, int kind, chance *odds);

/* smell_model.c: the odds of the wumpus. False if it can be nowhere. */
bool smell_odds(const struct beliefs *beliefs, chance *odds);
/* Where a wumpus is after it has woken. The odds need not add up to CERTAIN. */
void smell_stir(const struct beliefs *beliefs, const chance *before, chance *after);
/* Marks the rooms from which known tunnels would bring a smell to `room`, and returns a guess at
 * how many more there are. */
int smell_reach(const struct beliefs *beliefs, int room, bool *within);

static inline bool place_leads_to(const struct place *place, int room)
{
    for (int i = 0; i < place->exit_count; i++)
        if (place->exits[i] == room)
            return true;
    return false;
}

/* The chance that a woken wumpus leaves its room. */
static inline chance beliefs_restless(const struct beliefs *beliefs)
{
    return chance_of(beliefs->rules.moves, beliefs->rules.moves_out_of);
}

#endif
