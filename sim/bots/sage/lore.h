/* What a hunter has been told, and the odds that follow from it. Arrays are indexed by room. */
#ifndef SIM_BOTS_SAGE_LORE_H
#define SIM_BOTS_SAGE_LORE_H

#include "core/wumpus/wumpus.h"
#include "sim/bots/sage/chance.h"

enum { ROOM_SLOTS = WUMPUS_MAX_ROOMS + 1, SCENTS_KEPT = 8, CAVES_FORESEEN = 8 };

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

struct lore {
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
    uint16_t scents[SCENTS_KEPT]; /* the latest rooms in which it has been smelled since */
    int scent_count;

    chance pit[ROOM_SLOTS], bats[ROOM_SLOTS];
    chance wumpus[ROOM_SLOTS]; /* these add up to exactly CERTAIN */
};

/* lore.c. Evidence that contradicts the rest, as after a wizard's edit, replaces it. */
void lore_open(struct lore *lore, const struct karst_value *settings);
void lore_hear(struct lore *lore, const struct karst_event *event);
/* Whether the view holds nothing that the events have not told. */
bool lore_agrees(const struct lore *lore, const struct wumpus_view *view);
void lore_see(struct lore *lore, const struct wumpus_view *view);

/* hazards.c: the odds of SENSE_PIT or SENSE_BATS in each room. False if no deal fits the notes. */
bool hazard_odds(const struct lore *lore, int kind, chance *odds);

/* scent.c: the odds of the wumpus. False if it can be nowhere. */
bool scent_odds(const struct lore *lore, chance *odds);
/* Where a wumpus is after it has woken. The odds need not add up to CERTAIN. */
void scent_stir(const struct lore *lore, const chance *before, chance *after);
/* Marks the rooms from which known tunnels would bring a smell to `room`, and returns a guess at
 * how many more there are. */
int scent_reach(const struct lore *lore, int room, bool *within);

static inline bool place_leads_to(const struct place *place, int room)
{
    for (int i = 0; i < place->exit_count; i++)
        if (place->exits[i] == room)
            return true;
    return false;
}

/* The chance that a woken wumpus leaves its room. */
static inline chance lore_restless(const struct lore *lore)
{
    return chance_of(lore->rules.moves, lore->rules.moves_out_of);
}

#endif
