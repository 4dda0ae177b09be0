/* The types of Delve that its rules, bots and screen share. docs/delve.md has the rules. x runs
 * east and y runs south, from the corner of the outer wall; 0,0 stands for nowhere. */
#ifndef CORE_GAMES_DELVE_DELVE_H
#define CORE_GAMES_DELVE_DELVE_H

#include "core/base.h"

extern const struct karst_game delve_game;

enum {
    DELVE_WIDTH = 11,
    DELVE_HEIGHT = 9,
    DELVE_MAX_PLAYERS = 4,
    DELVE_MAX_MONSTERS = 8,
    DELVE_MAX_DEPTH = 9,
    DELVE_ROOM_TURNS = 60,
    DELVE_PACK = 6,
    DELVE_STAIRS_MEND = 10,
    DELVE_SHRINE_PRICE = 2, /* coins for a point of health */
    DELVE_GUARD_DIE = 20,
};

enum delve_setting {
    DELVE_SET_DEPTH,
    DELVE_SET_MONSTERS,
    DELVE_SET_HEALTH,
    DELVE_SET_DAMAGE,
    DELVE_SET_LOOT,
    DELVE_SET_SHRINES,
};

/* The most monsters that a room can have. */
static inline int delve_monster_slots(const struct karst_setup *setup)
{
    int64_t monsters = setup->settings[DELVE_SET_MONSTERS].number;
    return monsters > 0 ? (int)monsters : setup->seats;
}

/* Raises a number by so many percent, rounding up. */
static inline int delve_raise(int number, int percent)
{
    return percent == 0 ? number : (number * (100 + percent) + 99) / 100;
}

/* The floor never fills. It has at most a full pack for each player and an item for each monster,
 * and coin falls only where one of them dies. */
#define DELVE_FLOOR_SLOTS(seats, monsters) ((seats)*DELVE_PACK + (monsters))
#define DELVE_PURSE_SLOTS(seats, monsters) ((seats) + (monsters))

enum delve_outcome { DELVE_CLEARED, DELVE_WITHDREW, DELVE_WIPED };

/* ---- Items ----------------------------------------------------------------------------------- */

enum delve_kind { DELVE_NOTHING, DELVE_BLADE, DELVE_BOW, DELVE_ROD, DELVE_ARMOUR, DELVE_CHARM };
enum delve_tier { DELVE_PLAIN, DELVE_FINE, DELVE_RARE, DELVE_NAMED };
enum { DELVE_KINDS = DELVE_CHARM + 1, DELVE_TIERS = 4, DELVE_ADJECTIVES = 14, DELVE_NOUNS = 29 };

/* An empty slot is all zeros. */
struct delve_item {
    uint8_t noun;      /* from 1 */
    uint8_t adjective; /* from 0 */
    uint8_t tier;
    bool fresh;   /* nobody has picked it up yet, so a charm will still heal */
    uint8_t kind; /* follows from the noun */
};

struct delve_kind_facts {
    const char *name;
    char letter;
    uint8_t first_noun, nouns;
    uint8_t reach;              /* 0 unless it is a weapon */
    uint8_t power[DELVE_TIERS]; /* a weapon's die, armour's guard, a charm's health */
};

extern const struct delve_kind_facts delve_kinds[DELVE_KINDS];
extern const char *const delve_tiers[DELVE_TIERS];
extern const char *const delve_adjectives[DELVE_ADJECTIVES];
extern const char *const delve_nouns[DELVE_NOUNS + 1];

static inline int delve_power(const struct delve_item *item)
{
    return delve_kinds[item->kind].power[item->tier];
}

/* The item that three of an event's arguments stand for: noun, adjective, tier. */
enum { DELVE_ITEM_ARGS = 3 };
struct delve_item delve_item_from(const int32_t *args);
/* "fine amber sabre"; the tier is left out if it is plain. */
void delve_item_name(const struct delve_item *item, struct karst_text *text);
/* "d8", "d5, reach 4", "d4, reach 3, never misses", "guard 6" or "+7 health". */
void delve_item_effect(const struct delve_item *item, struct karst_text *text);

/* ---- Players and monsters -------------------------------------------------------------------- */

enum delve_species { DELVE_NOBODY, DELVE_RAT, DELVE_GOBLIN, DELVE_HOUND, DELVE_OGRE, DELVE_PLAYER };

struct delve_species_facts {
    const char *name;
    char letter;
    uint8_t health, die, guard;
};

extern const struct delve_species_facts delve_species[DELVE_PLAYER + 1];

/* A set of inner squares, one bit each: see core/games/delve/grid.h. */
typedef uint64_t delve_squares;

struct delve_actor {
    uint8_t species;
    uint8_t x, y;
    uint8_t hp; /* 0 once dead */
    uint16_t coin;
    struct delve_item pack[DELVE_PACK]; /* oldest first, then empty slots */

    /* Of players only. */
    bool gone; /* the seat left the game, and took its pack along */
    uint8_t kills, rooms;

    /* Of monsters only: by how many percent the settings raise their health and their dice. */
    int16_t extra_health, extra_damage;

    /* Derived from the rest. */
    uint8_t held, max_hp, guard, reach;
    delve_squares at; /* empty unless it is alive and in the room */
};

/* How an actor strikes at some distance. The die is 0 if nothing reaches that far. */
struct delve_weapon {
    uint8_t kind; /* DELVE_NOTHING for bare hands */
    uint8_t die;
};

struct delve_weapon delve_weapon_for(const struct delve_actor *actor, int distance);
/* The slot that `drop` would empty, or -1. */
int delve_least_useful(const struct delve_actor *actor);
/* The health that a shrine would give. */
int delve_mendable(const struct delve_actor *actor);
/* Coin and the worth of the pack; 0 for the dead. */
int delve_haul_worth(const struct delve_actor *actor);

/* ---- The view -------------------------------------------------------------------------------- */

struct delve_place {
    uint8_t x, y;
};

struct delve_lying {
    struct delve_place place;
    struct delve_item item;
};

struct delve_purse {
    struct delve_place place;
    uint16_t coin;
};

/* Every seat sees the same: everything but what the monsters will leave when they die. */
struct delve_view {
    uint8_t seats, depth, monster_slots;
    uint8_t room;              /* from 1 */
    uint8_t turn;              /* turns played in this room */
    bool choosing;             /* the room is over, and only descend and leave are legal */
    int8_t outcome;            /* or KARST_PLAYING */
    struct delve_place shrine; /* nowhere if there is none, or it is spent */
    struct delve_actor players[DELVE_MAX_PLAYERS], monsters[DELVE_MAX_MONSTERS];

    /* In the order in which they fell, then zeros. A square has at most one purse. */
    struct delve_lying floor[DELVE_FLOOR_SLOTS(DELVE_MAX_PLAYERS, DELVE_MAX_MONSTERS)];
    struct delve_purse purses[DELVE_PURSE_SLOTS(DELVE_MAX_PLAYERS, DELVE_MAX_MONSTERS)];

    /* Derived from the rest. */
    uint8_t floor_count, purse_count;
    uint8_t standing, prowling;            /* the living players and monsters, as bit sets */
    bool walls[DELVE_HEIGHT][DELVE_WIDTH]; /* the outer ring, and rubble */
    delve_squares open, players_at, monsters_at, items_at, coin_at, shrine_at;
};

/* What shows on a square: of several things there, the last in this list. */
enum delve_sight {
    DELVE_SEE_FLOOR,
    DELVE_SEE_WALL,
    DELVE_SEE_RUBBLE,
    DELVE_SEE_SHRINE,
    DELVE_SEE_COIN,
    DELVE_SEE_ITEM,    /* floor[index], the first that would be taken */
    DELVE_SEE_MONSTER, /* monsters[index] */
    DELVE_SEE_PLAYER,  /* players[index] */
};

struct delve_square {
    enum delve_sight sight;
    int index;
    char letter; /* . # % _ $, an item's ) } / [ *, a monster's r g h O, a player's 1 to 4 */
};

struct delve_square delve_look(const struct delve_view *view, int x, int y);
/* The room in letters, each row a string. */
void delve_letters(const struct delve_view *view, char rows[DELVE_HEIGHT][DELVE_WIDTH + 1]);

/* ---- Inputs and events ----------------------------------------------------------------------- */

enum delve_direction { DELVE_NORTH, DELVE_SOUTH, DELVE_EAST, DELVE_WEST, DELVE_DIRECTIONS };

/* An input is one byte: an action, to which a move or an attack adds its direction. */
enum delve_action {
    DELVE_MOVE = 0,
    DELVE_ATTACK = 4,
    DELVE_DROP = 8,
    DELVE_WAIT = 9,
    DELVE_DESCEND = 10,
    DELVE_LEAVE = 11,
};

static inline void delve_input(struct karst_input *input, int action)
{
    input->bytes[0] = (uint8_t)action;
    input->size = 1;
}

/* Everyone sees every event. event->seat is the player concerned, or -1 if there is none. Below,
 * MONSTER is an index and a species, and ITEM is a noun, an adjective and a tier. */
enum delve_event {
    DELVE_ENTERED, /* room, depth, 1 if it has a shrine, each monster's species... */
    DELVE_MAPPED,  /* delve_letters(), row by row; a skin that draws the room skips its words */
    DELVE_WALKED,  /* x, y */
    DELVE_PROWLED, /* MONSTER, x, y */
    DELVE_BLOCKED, /* direction, the species in the way or 0 for stone */
    DELVE_SWUNG,   /* direction: at nothing */
    DELVE_HELD,    /* the seat of the friend in the way */
    DELVE_STRUCK,  /* MONSTER, damage or 0 for a miss, its health now, weapon's kind, distance */
    DELVE_SLEW,    /* the same, for the blow that kills it */
    DELVE_MAULED,  /* MONSTER, damage or 0 for a miss, the player's health now, weapon's kind, 1 */
    DELVE_FELL,    /* the same, for the blow that kills the player */
    DELVE_SPILLED, /* x, y, coin, ITEM...: what the dead left */
    DELVE_TOOK,    /* health gained, items left for lack of room, coin, ITEM... */
    DELVE_LOOTED,  /* MONSTER, then the same */
    DELVE_DROPPED, /* ITEM, or zeros if the pack was empty */
    DELVE_PRAYED,  /* health gained, health now, 1 if still hurt */
    DELVE_QUIET,   /* 1 if there is a deeper room: no monster lives, but the room goes on */
    DELVE_STAIRS,  /* room: it is over, and the party must choose */
    DELVE_WAITED,  /* descend or leave, which counted as a wait */
    DELVE_PARTED,  /* room: the seat left the game */
    DELVE_ENDED,   /* outcome, room, depth */
    DELVE_HAULED,  /* the haul's worth, coin, ITEM...: one for each survivor */
};

#endif
