/* The numbers that make an ordinary level hard or easy. Its number of rooms, and how many of them
 * have a theme, are in data/ordinary.level. */
#ifndef CRAWL_LEVELS_BALANCE_H
#define CRAWL_LEVELS_BALANCE_H

enum {
    /* Monsters or packs: BASE_MONSTERS + depth / DEPTHS_PER_MONSTER, give or take the spread. */
    BASE_MONSTERS = 4,
    DEPTHS_PER_MONSTER = 2,
    MONSTER_SPREAD = 1,
    SAFE_DISTANCE = 5, /* nothing is put at random within so many steps of the way up */

    FEWEST_ITEMS = 5,
    MOST_ITEMS = 7,
    FEWEST_GOLD_PILES = 1,
    MOST_GOLD_PILES = 3,
    FOOD_ITEMS = 1, /* besides any that are among the other items */

    /* Traps: depth / DEPTHS_PER_TRAP, and up to EXTRA_TRAPS more below depth 1. */
    DEPTHS_PER_TRAP = 4,
    EXTRA_TRAPS = 2,

    DARK_PERCENT_PER_DEPTH = 5, /* of rooms, for each level below the first */
    MOST_DARK_PERCENT = 70,

    /* Of doors. The rest are gaps. Depth 1 has none that is locked or secret. */
    OPEN_DOOR_PERCENT = 15,
    CLOSED_DOOR_PERCENT = 25,
    LOCKED_DOOR_PERCENT = 5,
    SECRET_DOOR_PERCENT = 4,

    /* Of plain rooms. */
    FOUNTAIN_PERCENT = 7,
    BOULDER_PERCENT = 12,
    MOSS_PERCENT = 12,
    COLUMNS_PERCENT = 20,
    ROUNDED_PERCENT = 15,
};

#endif
