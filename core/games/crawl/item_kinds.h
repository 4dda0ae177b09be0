/* The tables of items and of roles. */
#ifndef CRAWL_ITEM_KINDS_H
#define CRAWL_ITEM_KINDS_H

#include <stdbool.h>

#include "core/games/crawl/powers.h"

/* A kind of item is its row. */
enum { ITEM_NONE, ITEM_GOLD, ITEM_PRIZE, ITEM_MEAT, MAX_ITEM_KINDS = 256 };

enum crawl_class {
    CLASS_NONE,
    CLASS_WEAPON,
    CLASS_MISSILE,
    CLASS_ARMOUR,
    CLASS_FOOD,
    CLASS_POTION,
    CLASS_SCROLL,
    CLASS_WAND,
    CLASS_RING,
    CLASS_TOOL,
    CLASS_GOLD,
    CLASS_PRIZE,
    CLASSES
};

struct crawl_class_kind {
    const char *name, *heading;
    char letter;
    uint8_t frequency;
    uint8_t stacks;
    uint8_t is_disguised; /* its looks are shuffled once a seed */
    uint16_t price;       /* a shop goes by the class, so a price gives no kind away */
};

extern const struct crawl_class_kind crawl_classes[CLASSES];

/* Where an item is worn or held. Each takes one item, but for the two ring fingers. */
enum crawl_slot {
    SLOT_NONE,
    SLOT_HAND,
    SLOT_LAUNCHER,
    SLOT_BODY,
    SLOT_SHIELD,
    SLOT_HEAD,
    SLOT_CLOAK,
    SLOT_GLOVES,
    SLOT_FEET,
    SLOT_FINGER,
    SLOTS
};

enum { RING_FINGERS = 2 };

enum crawl_ammunition { AMMUNITION_NONE, AMMUNITION_ARROW, AMMUNITION_BOLT, AMMUNITION_STONE };

/* Whom an item's power reaches. */
enum crawl_reach {
    REACH_ONE,   /* its user, or the first creature in the way of a wand or a missile */
    REACH_LINE,  /* every creature in a wand's line */
    REACH_SIGHT, /* every monster in sight */
};

struct crawl_item_kind {
    const char *name; /* in a disguised class, what follows "potion of"; NULL for a spare look */
    /* A row of a disguised class lends its disguise and its colour to some kind of that class. That
     * row is the kind's look. Any other kind is its own look. */
    const char *disguise;
    uint8_t class, colour;
    uint8_t weight; /* the same for a whole disguised class */
    uint8_t depth, frequency;
    struct crawl_power power; /* a weapon's blow, or what using it does */
    struct crawl_power extra; /* a second effect */
    uint8_t reach, slot, ammunition;
    uint8_t charges; /* the most that a wand or a tool is found with, or missiles in a bundle */
    /* What it adds while in use. An enchantment adds to the first of these that is above 0, or
     * in a weapon to the last two. */
    int8_t armour, accuracy, damage;
    uint32_t traits;
    uint8_t is_cursed; /* always */
    const char *help;  /* what it does, once that is known */
    uint8_t since;     /* the rules version that added it, or 0 for the first */
};

extern const struct crawl_item_kind crawl_item_kinds[];
extern const int crawl_item_kind_count;

/* Whether items of a kind can be enchanted. */
static inline bool item_takes_bonus(const struct crawl_item_kind *kind)
{
    return kind->class == CLASS_WEAPON || kind->armour || kind->accuracy || kind->damage;
}

/* The kind with this whole name, such as "potion of healing", in any letter case; or ITEM_NONE. */
int crawl_item_named(const char *name);
/* The same for "arrows" or "potions of healing", and much slower. */
int crawl_item_named_in_plural(const char *name);

enum crawl_role { ROLE_WARDEN, ROLE_POACHER, ROLE_APOTHECARY, ROLES };

struct crawl_role_kind {
    const char *name, *help;
    uint8_t health, health_per_level, strength;
    uint8_t marksmanship; /* added to the aim and the damage of missiles */
    uint32_t traits;
    uint8_t knows_class; /* every kind of it */
    struct {
        const char *name;
        uint8_t count;
        int8_t bonus;
    } kit[7]; /* ends with a zeroed entry */
};

extern const struct crawl_role_kind crawl_roles[ROLES];

#endif
