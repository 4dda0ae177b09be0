/* All that the player knows. The screen, the bots and the test of an input's legality get this and
 * nothing more. */
#ifndef CRAWL_VIEW_H
#define CRAWL_VIEW_H

#include "core/games/crawl/item_kinds.h"
#include "core/games/crawl/monster_kinds.h"
#include "core/games/crawl/terrain.h"
#include "core/karst.h"

/* Levels are numbered from 0: the main dungeon from top to bottom, and then the caverns. */
enum {
    MAIN_LEVELS = 16,
    CAVERN_LEVELS = 3,
    LEVELS = MAIN_LEVELS + CAVERN_LEVELS,
    CAVE_MOUTH_DEPTH = 6,
    MAX_DEPTH = 30, /* at which a level file can be played */
};

static inline int level_depth(int number)
{
    return 1 + (number < MAIN_LEVELS ? number : CAVE_MOUTH_DEPTH + number - MAIN_LEVELS);
}

enum { MAX_MONSTERS = 64, PACK_SLOTS = 52, MAX_UNDERFOOT = 16, LEVEL_NAME_SIZE = 32 };
enum { MAX_HERO_LEVEL = 30, MAX_HEALTH = 999, MAX_BONUS = 30, MAX_STACK = 9999 };
enum { MAX_FOOD = 3000, FOOD_FULL = 2200, FOOD_HUNGRY = 300, FOOD_WEAK = 100 };
enum { WAND_RANGE = 10, THROW_RANGE = 8, HEALTH_SHARES = 5 };

enum crawl_outcome { CRAWL_WON, CRAWL_DIED, CRAWL_ESCAPED, CRAWL_TIME };

/* What did harm: one of these, plus a kind of monster, item or terrain. */
enum { CAUSE_MONSTER = 0, CAUSE_ITEM = 256, CAUSE_TERRAIN = 512, CAUSE_HUNGER = 768 };

static inline char pack_letter(int slot)
{
    return (char)(slot < 26 ? 'a' + slot : 'A' + slot - 26);
}

/* The slot that a key names, or -1. */
static inline int pack_slot(int letter)
{
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a';
    return letter >= 'A' && letter <= 'Z' ? 26 + letter - 'A' : -1;
}

enum crawl_item_flag {
    ITEM_KNOWN = 1 << 0, /* the player knows its bonus, and whether it is cursed */
    ITEM_CURSED = 1 << 1,
    ITEM_IN_USE = 1 << 2, /* worn or wielded */
    ITEM_FOR_SALE = 1 << 3,
    ITEM_DROPPED = 1 << 4, /* so it is not picked up again unasked */
    ITEM_FLAGS = (1 << 5) - 1,
};

struct crawl_seen_item {
    uint8_t look; /* ITEM_NONE if there is no item */
    uint8_t kind; /* ITEM_NONE until it is identified */
    int8_t bonus; /* its enchantment, or its charges; 0 unless ITEM_KNOWN */
    uint8_t flags;
    uint16_t count;
};

enum crawl_mood { MOOD_DOZING, MOOD_WANDERING, MOOD_HUNTING, MOOD_PEACEFUL };

struct crawl_seen_monster {
    uint8_t kind; /* MONSTER_NONE for something unseen that is at the hero's side */
    uint8_t mood;
    bool is_in_line; /* rather than sensed through walls */
    uint8_t health;  /* 1 to HEALTH_SHARES */
    uint16_t square;
    uint16_t conditions; /* bit N for effect N */
};

struct crawl_seen_hero {
    uint8_t role, level, strength;
    int16_t health, max_health;
    int16_t armour, accuracy, damage; /* the last is added to the weapon's dice */
    int16_t food;
    uint16_t square, conditions;
    int32_t weight, capacity; /* more weight than that is a burden, and slows */
    int32_t experience, next_level_at, gold, kills, score;
    uint32_t traits;
};

struct crawl_view {
    struct crawl_seen_hero hero;
    uint32_t time; /* in the game's own turns, of which one input may take many or none */
    int8_t outcome;
    uint16_t cause; /* of death */
    uint8_t level, depth, deepest;
    uint8_t rules;
    bool may_choose_role; /* nothing has been done yet */
    bool has_prize;
    bool is_own_level; /* the dungeon is one level from a file */
    bool is_explored;  /* "explore" has found nothing left here */

    char level_name[LEVEL_NAME_SIZE]; /* empty for an ordinary level */
    /* The map as it is remembered: terrain, and the look of the top item. */
    uint8_t terrain[SQUARES], items[SQUARES];
    struct crawl_squares in_sight;
    /* Items that the hero has not stood on, and ground that has been mapped but never seen. */
    struct crawl_squares unvisited;

    uint8_t monster_count, underfoot_count;
    struct crawl_seen_monster monsters[MAX_MONSTERS]; /* the nearest first */
    struct crawl_seen_item underfoot[MAX_UNDERFOOT];  /* the top one first */
    struct crawl_seen_item pack[PACK_SLOTS];
    /* The kind of each look, or ITEM_NONE while that is unknown. The game's end reveals them all.
     */
    uint8_t meanings[MAX_ITEM_KINDS];
};

static inline bool conditions_have(unsigned conditions, int effect)
{
    return conditions >> effect & 1;
}

static inline int look_class(int look)
{
    return crawl_item_kinds[look].class;
}

/* Whether a monster is awake, hostile and either beside the hero or able to come closer. Long
 * commands stop for one. */
bool crawl_is_threat(const struct crawl_seen_monster *monster, int hero_square);
/* The monster that is seen on a square, or NULL. */
const struct crawl_seen_monster *crawl_seen_at(const struct crawl_view *view, int square);
int crawl_hit_percent(int accuracy, int armour);
int crawl_price(const struct crawl_seen_item *item);

/* ---- Names (names.c) ------------------------------------------------------------------------- */

enum crawl_article { ARTICLE_NONE, ARTICLE_A, ARTICLE_THE };

/* "a murky potion", "the +1 mattock", "12 arrows" */
void crawl_say_item(struct karst_text *text, const struct crawl_seen_item *item, int article);
/* "an olm", "the olm", "something", "the Sluice King" */
void crawl_say_monster(struct karst_text *text, int kind, int article);
void crawl_say_terrain(struct karst_text *text, int terrain, int article);
/* "killed by an olm", "starved" */
void crawl_say_cause(struct karst_text *text, int cause);
/* What follows in a text that begins a certain way, in any letter case; or NULL. */
const char *crawl_after(const char *text, const char *start);

#endif
