/* What a player can see: the tiles around, the things on them, the other heroes and the chart. */
#ifndef CORE_GAMES_QUEST_VIEW_H
#define CORE_GAMES_QUEST_VIEW_H

#include "core/games/quest/sight.h"
#include "core/games/quest/state.h"

enum { MAX_SEEN_MONSTERS = 48, MAX_SEEN_THINGS = 32 };

struct quest_seen_monster {
    struct quest_monster monster;
    uint8_t id, species;
};

/* A person, a chest or an item, which its id tells apart. */
struct quest_thing {
    struct quest_spot spot;
    uint16_t id;
    uint16_t turns_left; /* of an item */
    uint8_t kind;        /* an item's; or 1 for a chest that the hero has opened */
};

struct quest_view {
    uint32_t turn;
    /* Whose it is. A seat that is empty looks on from the first that is not. */
    uint8_t seat;
    uint8_t monster_count, thing_count;
    struct quest_hero heroes[HEROES];
    struct quest_seen_monster monsters[MAX_SEEN_MONSTERS]; /* the dead too, for a moment */
    struct quest_thing things[MAX_SEEN_THINGS];
    struct quest_spot checkpoints[CHECKPOINTS];
    struct quest_sight sight;
    uint64_t seen[CHART_HEIGHT];
    uint8_t chart[CHART_HEIGHT][CHART_WIDTH]; /* of which only what is `seen` is to be shown */
};

enum { SEEN_DYING_TURNS = 10 };

void quest_observe(const void *state, int seat, void *seen);

static inline const struct quest_hero *quest_own_hero(const struct quest_view *view)
{
    return &view->heroes[view->seat];
}

/* A hero's last checkpoint; or if that is in a cave, the one by the cave's mouth. */
int quest_outdoor_checkpoint(const struct quest_hero *hero);
/* The checkpoint in the open country that is nearest to the hero, or to where it last was there. */
int quest_nearest_checkpoint(const struct quest_view *view);

#endif
