/* The state of a world of Quest. */
#ifndef CORE_GAMES_QUEST_STATE_H
#define CORE_GAMES_QUEST_STATE_H

#include "core/games/quest/land/land.h"

enum {
    TURNS_A_SECOND = 20,
    TURN_MS = 1000 / TURNS_A_SECOND,
    HERO_STEP_MS = 120,
    HERO_BLOW_MS = 800,
    ROUSE_TURNS = 7,
    DROP_TURNS = 14 * TURNS_A_SECOND,
    BLAZE_TURNS = 15 * TURNS_A_SECOND,
    RETURN_TURNS = 30 * TURNS_A_SECOND, /* for which a monster stays dead */
    CHEST_TURNS = 60 * TURNS_A_SECOND,  /* for which a chest that has appeared stays */

    HEROES = KARST_MAX_SEATS,
    NOBODY = HEROES,
    MAX_ITEMS = 48,
    MAX_TALLY = 999999999,
};

/* Whatever can be a target has a number: one of these, and its index. */
enum {
    FIRST_MONSTER_ID = 0,
    FIRST_PERSON_ID = 300,
    FIRST_CHEST_ID = 400,
    FIRST_ITEM_ID = 500,
    END_OF_IDS = FIRST_ITEM_ID + MAX_ITEMS,
};

/* What heroes and monsters have in common. One that takes a step is on the new tile at once, and
 * can do nothing more until the step has had its time. */
struct quest_body {
    struct quest_spot spot, goal;
    uint32_t route;     /* the next steps to the goal: two bits each, under a leading 1; or 0 */
    uint16_t health;    /* 0 if it is dead */
    uint16_t step_ms;   /* that its last step takes in all */
    uint16_t stride_ms; /* left of that */
    uint16_t reload_ms; /* until its next blow */
    uint8_t facing;
};

enum quest_order { STANDING, WALKING, GOING, TARGETING };

struct quest_hero {
    struct quest_body body;
    bool is_here;
    bool is_new; /* it has yet to play an input, and so may bring a character */
    uint8_t order, way;
    uint16_t target;
    uint8_t weapon, armour, checkpoint, region;
    uint8_t calm_turns; /* since it was last in a fight, or last mended */
    uint16_t blaze_turns;
    uint32_t feats;
    uint32_t opened; /* a bit for each chest, since it last stood up */
    uint32_t points, kills, voles, deaths;
    uint8_t lines[PEOPLE]; /* the next that each person will say to it */
};

enum quest_mood { RESTING, ROAMING, HUNTING, GOING_HOME };

struct quest_monster {
    struct quest_body body;
    uint16_t nap_turns; /* until it next does anything, or if it is dead until it returns */
    uint8_t mood, foe;
};

struct quest_dropped {
    struct quest_spot spot;
    uint16_t turns_left; /* 0 in an empty place */
    uint8_t item;
};

struct quest {
    uint32_t turn, last_turn; /* 0 for no limit */
    bool ends_with_king, king_has_fallen;
    struct quest_hero heroes[HEROES];
    struct quest_monster monsters[MONSTERS];
    struct quest_dropped items[MAX_ITEMS];
    uint16_t chest_turns[CHESTS - PLAIN_CHESTS];
    uint16_t grudges[MONSTERS][HEROES];  /* 1 for being noticed, and the harm that each has done */
    uint64_t seen[HEROES][CHART_HEIGHT]; /* a bit for each square of the chart */
    struct quest_land land;
};

static inline int quest_full_health(const struct quest_hero *hero)
{
    return 80 + 30 * (hero->armour - 1);
}

static inline bool quest_is_alive(const struct quest_hero *hero)
{
    return hero->is_here && hero->body.health > 0;
}

/* It starts to hunt, after a moment in which a player can see that it has. */
static inline void quest_rouse(struct quest_monster *monster)
{
    if (monster->mood != HUNTING)
        monster->nap_turns = ROUSE_TURNS;
    monster->mood = HUNTING;
}

static inline struct quest_spot quest_next_spot(struct quest_spot spot, enum quest_way way)
{
    return (struct quest_spot){(int16_t)(spot.x + (way == EAST) - (way == WEST)),
                               (int16_t)(spot.y + (way == SOUTH) - (way == NORTH))};
}

/* In steps, if nothing were in the way. */
static inline int quest_distance(struct quest_spot a, struct quest_spot b)
{
    return (a.x > b.x ? a.x - b.x : b.x - a.x) + (a.y > b.y ? a.y - b.y : b.y - a.y);
}

#endif
