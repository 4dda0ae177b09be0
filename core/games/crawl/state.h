/* The whole state of a game of Crawl. */
#ifndef CRAWL_STATE_H
#define CRAWL_STATE_H

#include <stddef.h>

#include "core/games/crawl/level.h"

enum { CRAWL_SET_ROLE, CRAWL_SET_MAX_TURNS, CRAWL_SET_LEVEL };
enum { ROLE_ANY = ROLES, ROLE_ASK }; /* the other choices of the setting */

enum { TRAIL_LENGTH = 16, MAX_STRENGTH = 30, MAX_TALLY = 100000000, MAX_TIME = 2000000000 };
enum { HEALING_TURNS = 90 }; /* in which the hero regains all health */

struct crawl_hero {
    struct crawl_creature body;
    uint8_t role, level, strength;
    int16_t food;      /* turns' worth */
    uint16_t healing;  /* towards the next point of health, of HEALING_TURNS */
    uint16_t poisoner; /* a cause */
    int32_t experience, gold, kills;
    uint16_t trail[TRAIL_LENGTH]; /* the squares last left, latest first, which monsters follow */
    struct crawl_item pack[PACK_SLOTS];
};

/* What the hero's role and pack add up to. */
struct crawl_gear {
    int armour, accuracy, damage, weight;
    uint32_t traits;
    int weapon, launcher; /* slots, or -1 */
    bool has_prize;
};

struct crawl {
    /* Set for good by start(). */
    int rules;
    uint32_t max_time; /* or 0 */
    bool is_own_level;

    struct crawl_hero hero;
    uint32_t time, steps;
    int8_t outcome;
    uint16_t cause;
    uint8_t level, depth, deepest;
    bool may_choose_role;
    uint8_t looks[MAX_ITEM_KINDS];    /* of each kind */
    uint8_t meanings[MAX_ITEM_KINDS]; /* as in the view */
    struct crawl_level levels[LEVELS];

    /* The rest follows from the above, and is rebuilt by restore(). */
    struct crawl_gear gear;
    uint64_t living, noticed;   /* bit N for monster N of this level */
    uint8_t occupants[SQUARES]; /* 1 more than the index of the monster there, or 0 */
    struct crawl_squares opaque;
    struct crawl_squares mapped; /* in sight, bare, and as the player's map has them; or fewer */
    struct crawl_squares rays;   /* where the hero has a clear line to */
    bool rays_are_stale;         /* never between two turns */
    struct crawl_view view;      /* its `in_sight` is kept up after every step */
};

static inline struct crawl_level *this_level(struct crawl *game)
{
    return &game->levels[game->level];
}

static inline bool is_playing(const struct crawl *game)
{
    return game->outcome == KARST_PLAYING;
}

static inline bool is_hero(const struct crawl_creature *creature)
{
    return creature->kind == MONSTER_HERO;
}

static inline const struct crawl_monster_kind *kind_of(const struct crawl_creature *creature)
{
    return &crawl_monster_kinds[creature->kind];
}

static inline uint32_t traits_of(const struct crawl *game, const struct crawl_creature *creature)
{
    return is_hero(creature) ? game->gear.traits : kind_of(creature)->traits;
}

static inline struct crawl_creature *monster_at(struct crawl *game, int square)
{
    return game->occupants[square] ? &this_level(game)->monsters[game->occupants[square] - 1]
                                   : NULL;
}

/* The first monster that is alive, from some index on; or NULL. */
static inline struct crawl_creature *monster_from(struct crawl *game, ptrdiff_t index)
{
    uint64_t rest = index < MAX_MONSTERS ? game->living >> index : 0;
    return rest ? &this_level(game)->monsters[index + __builtin_ctzll(rest)] : NULL;
}

/* Monsters may come and go meanwhile, but the hero must stay on the level. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `monster` is a name being declared. */
#define FOR_EACH_MONSTER(monster, game)                                   \
    for (struct crawl_creature *monster = monster_from(game, 0); monster; \
         monster = monster_from(game, monster + 1 - this_level(game)->monsters))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void heal(struct crawl_creature *creature, int amount)
{
    creature->health = (int16_t)lesser(creature->health + amount, creature->max_health);
}

#endif
