/* One level of the dungeon, and what lies and lives on it. */
#ifndef CRAWL_LEVEL_H
#define CRAWL_LEVEL_H

#include "core/games/crawl/view.h"

enum { MAX_FLOOR_ITEMS = 200, GREETING_SIZE = 160, MAX_LEVEL_FILE = 32768 };

struct crawl_item {
    uint8_t kind; /* ITEM_NONE if there is no item */
    int8_t bonus; /* its enchantment, or its charges */
    uint8_t flags;
    uint8_t carrier; /* 1 more than the index of the monster that has it, or 0 */
    uint16_t count;
    uint16_t square; /* NOWHERE if somebody has it */
};

/* A monster, or the hero's body. */
struct crawl_creature {
    uint8_t kind; /* MONSTER_NONE if there is no monster */
    uint8_t mood;
    uint8_t energy;    /* speed points in hand */
    uint8_t fertility; /* how many more generations it can breed or split into */
    int16_t health, max_health;
    uint16_t square;
    uint16_t goal; /* where it last noticed the hero; or if it wanders, where it came from */
    uint8_t timers[MAX_CONDITIONS]; /* the turns left of each condition */
};

enum crawl_level_flag {
    LEVEL_NO_TELEPORT = 1 << 0,
    LEVEL_NO_DIGGING = 1 << 1,
    LEVEL_NO_WANDERERS = 1 << 2, /* no monster comes later */
    LEVEL_FLAGS = (1 << 3) - 1,
};

struct crawl_level {
    bool is_made;
    uint8_t flags;
    char name[LEVEL_NAME_SIZE], greeting[GREETING_SIZE]; /* each as crawl_is_plain_text() says */
    uint8_t terrain[SQUARES];
    struct crawl_squares lit; /* a wall needs no light: it shows beside a lit square that is seen */
    struct crawl_creature monsters[MAX_MONSTERS];
    struct crawl_item items[MAX_FLOOR_ITEMS]; /* a later one lies on top */
    uint8_t item_count;

    /* What the player remembers, as in the view. */
    uint8_t known[SQUARES], known_items[SQUARES];
    struct crawl_squares unvisited;
    bool is_explored;
};

/* The keys of a seed's streams of dice. A level's key is its number. */
enum { STREAM_LOOKS = 1000, STREAM_ROLE, STREAM_PLAN, STREAM_OWN_LEVEL };

/* ---- Stocking a level (stock.c) -------------------------------------------------------------- */

/* What random choices depend on. */
struct crawl_chance {
    struct karst_dice *dice;
    int depth, rules;
};

int crawl_roll(struct karst_dice *dice, int count, int sides);
/* A random square of a set, or NOWHERE if it is empty. */
int crawl_random_square(struct karst_dice *dice, const struct crawl_squares *set);

/* A kind that suits the depth, and lives on land. With a `letter` other than 0 it is one of that
 * letter, of whatever depth it must be; or MONSTER_NONE if no such kind is met at random. */
int crawl_random_monster(struct crawl_chance chance, char letter);
/* CLASS_NONE is any class. */
int crawl_random_item(struct crawl_chance chance, int class);
int crawl_random_trap(struct crawl_chance chance);

/* An item as it is found: perhaps enchanted or cursed, charged, or in a bundle. */
struct crawl_item crawl_new_item(struct crawl_chance chance, int kind);
bool crawl_can_stack(const struct crawl_item *a, const struct crawl_item *b);
/* Lays an item on a square, joining any stack there. False if the level has no room for it. */
bool crawl_lay_item(struct crawl_level *level, struct crawl_item item, int square);
void crawl_remove_item(struct crawl_level *level, int index);

/* The terrain that a kind of monster can be on, as a set of `enum crawl_passage`. */
unsigned crawl_passage_of(int kind);
struct crawl_creature crawl_new_monster(struct karst_dice *dice, int kind, int square);
/* Adds one monster, dozing or peaceful. NULL if the level is full, or the square is taken or does
 * not suit it. */
struct crawl_creature *crawl_add_monster(struct crawl_level *level, struct crawl_chance chance,
                                         int kind, int square);
/* The same, with the rest of its pack around it if it hunts in one. They keep off stairs. */
struct crawl_creature *crawl_add_group(struct crawl_level *level, struct crawl_chance chance,
                                       int kind, int square);

/* Whether some bytes are UTF-8 with no control character, and end with a NUL within `size`. */
bool crawl_is_plain_text(const char *text, size_t size);

/* ---- Making a level (levels/) ---------------------------------------------------------------- */

/* Each fills in a zeroed level, from streams of the seed that it opens from the turn's dice.
 *
 * The border is rock or wall. There is one TERRAIN_STAIRS_UP, and one TERRAIN_STAIRS_DOWN but at
 * the bottom of the dungeon, which has the prize, and of the caverns. The main level at
 * CAVE_MOUTH_DEPTH also has one TERRAIN_CAVE_MOUTH. No monster is on any of those, and PASS_SOMEHOW
 * joins them all, and the prize. */
void crawl_make_level(struct crawl_level *level, int number, int rules, struct karst_dice *dice);
/* From a file that crawl_check_level_file() has accepted. Gives the depth that it plays at. */
int crawl_make_own_level(struct crawl_level *level, const char *text, size_t size, int rules,
                         struct karst_dice *dice);

/* The game table's check_file(). */
bool crawl_check_level_file(const struct karst_game *game, int setting, const char *text,
                            size_t size, struct karst_dice *dice, struct karst_text *why);

#endif
