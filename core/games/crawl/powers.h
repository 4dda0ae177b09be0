/* What monsters, items and traps can do. A row of their tables combines these, and needs no code.
 * Recordings depend on the numbers, so a new member goes at the end of its list. */
#ifndef CRAWL_POWERS_H
#define CRAWL_POWERS_H

#include <stdint.h>

enum crawl_colour {
    COLOUR_GREY,
    COLOUR_WHITE,
    COLOUR_DARK,
    COLOUR_BROWN,
    COLOUR_RED,
    COLOUR_ORANGE,
    COLOUR_YELLOW,
    COLOUR_GREEN,
    COLOUR_CYAN,
    COLOUR_BLUE,
    COLOUR_VIOLET,
    COLOUR_PINK,
    COLOURS
};

/* What is always so of a creature. The hero has those of a role, and of whatever is worn. */
enum crawl_trait {
    RESISTS_FIRE = 1 << 0,
    RESISTS_COLD = 1 << 1,
    RESISTS_SHOCK = 1 << 2,
    RESISTS_POISON = 1 << 3,
    RESISTS_BINDING = 1 << 4, /* sleep, slowness and being held */
    RESISTS_GLAMOUR = 1 << 5, /* confusion, fear and blindness */
    SEES_UNSEEN = 1 << 6,
    REGENERATES = 1 << 7,
    /* Only the hero's. */
    STEALTHY = 1 << 8,
    WATCHFUL = 1 << 9, /* finds what is hidden without searching */
    FRUGAL = 1 << 10,  /* eats half as much */
    RAVENOUS = 1 << 11,
    RESTLESS = 1 << 12, /* is teleported now and then */
    NOISY = 1 << 13,
    /* Only monsters'. */
    INVISIBLE = 1 << 14,
    FLIES = 1 << 15,
    SWIMS = 1 << 16,
    STAYS_IN_WATER = 1 << 17,
    ROOTED = 1 << 18,
    ERRATIC = 1 << 19,
    OPENS_DOORS = 1 << 20,
    FLEES = 1 << 21, /* when badly hurt */
    KEEPS_DISTANCE = 1 << 22,
    HUNTS_IN_PACKS = 1 << 23,
    BREEDS = 1 << 24,
    SPLITS = 1 << 25, /* when it is struck */
    GLOWS = 1 << 26,  /* is seen in the dark */
    CARRIES_LOOT = 1 << 27,
    EDIBLE = 1 << 28,
    PEACEFUL = 1 << 29,
    UNIQUE = 1 << 30, /* has a proper name, and is placed only by a level file */
};

enum crawl_effect {
    /* A condition is a passing state, and its dice are turns. */
    EFFECT_BLIND,
    EFFECT_CONFUSE,
    EFFECT_SLEEP,
    EFFECT_HOLD,
    EFFECT_SLOW,
    EFFECT_POISON,
    EFFECT_FRIGHTEN,
    EFFECT_HASTE,
    EFFECT_VANISH,
    EFFECT_MIGHT,
    EFFECT_SHIELD,
    EFFECT_SENSE,
    EFFECT_MEND,
    CONDITIONS,
    MAX_CONDITIONS = 16,

    /* The dice of these are health. */
    EFFECT_WOUND = MAX_CONDITIONS,
    EFFECT_BURN,
    EFFECT_FREEZE,
    EFFECT_SHOCK,
    EFFECT_DRAIN,   /* and the attacker gains it */
    EFFECT_CORRODE, /* and armour suffers */
    EFFECT_HEAL,

    EFFECT_CURE,
    EFFECT_TELEPORT,
    EFFECT_BLINK,
    EFFECT_TRANSFORM, /* a monster, into another */
    EFFECT_SUMMON,
    EFFECT_ALARM,

    /* These do nothing to a monster. */
    EFFECT_STEAL_GOLD,
    EFFECT_STEAL_ITEM,
    EFFECT_FEED, /* this and the next are in tens of turns */
    EFFECT_STARVE,
    EFFECT_STRENGTHEN,
    EFFECT_TOUGHEN,
    EFFECT_TEACH,
    EFFECT_IDENTIFY,
    EFFECT_CURSE,
    EFFECT_UNCURSE,
    EFFECT_ENCHANT_WEAPON,
    EFFECT_ENCHANT_ARMOUR,
    EFFECT_RECHARGE,
    EFFECT_MAP,
    EFFECT_FORGET,
    EFFECT_FIND_ITEMS,
    EFFECT_FIND_HIDDEN,
    EFFECT_LIGHT,
    EFFECT_UNLOCK,
    EFFECT_FALL,
    EFFECT_DIG, /* along a wand's line */
    EFFECTS
};

/* An effect, of a strength that is the sum of `count` dice with so many `sides`. A count of 0 is no
 * power at all. */
struct crawl_power {
    uint8_t effect, count, sides;
};

/* Twice the mean of a power's dice. */
static inline int double_mean(struct crawl_power power)
{
    return power.count * (power.sides + 1);
}

struct crawl_effect_kind {
    const char *name;    /* of a condition, the word for the status line */
    const char *on_hero; /* sentences, as in events.h; NULL says nothing */
    const char *on_monster;
    const char *ended;    /* of the hero's condition */
    uint32_t resisted_by; /* a trait */
    uint8_t colour;
    uint8_t is_welcome; /* its target is better off for it */
};

extern const struct crawl_effect_kind crawl_effects[EFFECTS];

#endif
