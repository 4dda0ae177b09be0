/* The table of monsters. */
#ifndef CRAWL_MONSTER_KINDS_H
#define CRAWL_MONSTER_KINDS_H

#include "core/games/crawl/powers.h"

enum { NORMAL_SPEED = 12, MAX_ATTACKS = 3 };

/* A kind of monster is its row. In an event, kind 0 is a monster that the hero cannot see. */
enum { MONSTER_NONE, MONSTER_HERO, FIRST_MONSTER };

enum crawl_manner {
    /* From the next square, and may miss. One that is neither a wound nor a monster's first attack
     * rides on the blow before it: it works half of the times that that one hits. */
    MANNER_BITE,
    MANNER_CLAW,
    MANNER_STING,
    MANNER_TOUCH,
    MANNER_BUTT,
    MANNER_STRIKE,
    MANNER_CRUSH,
    /* From the next square, and the monster dies of it. */
    MANNER_BURST,
    /* At whoever strikes it. */
    MANNER_RETALIATE,
    /* Along a straight line, and may miss. */
    MANNER_SHOOT,
    MANNER_SPIT,
    MANNER_BREATHE,
    /* From anywhere in sight, now and then. A welcome spell is cast on the monster itself. */
    MANNER_GAZE,
    MANNER_CAST,
    MANNER_CALL,
    MANNERS
};

struct crawl_attack {
    uint8_t manner;
    struct crawl_power power;
};

struct crawl_monster_kind {
    const char *name;
    char letter;
    uint8_t colour;
    uint8_t level; /* gives its health, its aim and what is learnt by killing it */
    uint8_t speed, armour;
    uint8_t depth, frequency; /* where it is first met, and how often; 0 is never at random */
    struct crawl_attack attacks[MAX_ATTACKS];
    uint32_t traits;
    const char *lore; /* what a look tells */
    uint8_t since;    /* the rules version that added it, or 0 for the first */
};

extern const struct crawl_monster_kind crawl_monster_kinds[];
extern const int crawl_monster_kind_count;

/* The kind with this name, in any letter case; or MONSTER_NONE. */
int crawl_monster_named(const char *name);

#endif
