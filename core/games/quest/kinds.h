/* The kinds of thing that there are in Quest: regions, items, monsters and townsfolk. Players
 * know a meal as a pie, and a checkpoint as a beacon. */
#ifndef CORE_GAMES_QUEST_KINDS_H
#define CORE_GAMES_QUEST_KINDS_H

#include "core/karst.h"

/* From south to north. The caves lie under the graveyard and the desert. */
enum quest_region { SHORE, VILLAGE, FOREST, GRAVEYARD, CAVES, DESERT, LAVA_FIELDS, LAIR, REGIONS };

enum quest_way { NORTH, SOUTH, EAST, WEST, WAYS };

enum { BEST_WEAPON = 7, BEST_ARMOUR = 6 };

enum quest_item {
    NO_ITEM,
    FLASK,
    MEAL,
    FIRE_POTION,
    FIRST_WEAPON,
    FIRST_ARMOUR = FIRST_WEAPON + BEST_WEAPON,
    ITEM_KINDS = FIRST_ARMOUR + BEST_ARMOUR,
};

#define WEAPON(level) (FIRST_WEAPON + (level)-1)
#define ARMOUR(level) (FIRST_ARMOUR + (level)-1)

enum quest_species {
    VOLE,
    CRAB,
    MOTH,
    CAPLING,
    SKELETON,
    OLM,
    SCORPION,
    GOLEM,
    MUMMY,
    CINDER,
    HOUND,
    WARDEN,
    KILN_KING,
    SPECIES,
};

enum { MAX_DROPS = 5 };

struct quest_monster_kind {
    const char *name;
    char letter;
    int health, armour, weapon;
    int step_ms, blow_ms;
    int notice; /* the tiles within which it starts a fight, or 0 if it never does */
    struct quest_drop {
        uint8_t item, percent;
    } drops[MAX_DROPS];
};

enum quest_person {
    REEVE,       /* in the village square, beside the first checkpoint */
    SMITH,       /* outside the forge */
    CHILD,       /* by the voles */
    GATEKEEPER,  /* at the village's north gate */
    BAKER,       /* indoors */
    MAPMAKER,    /* indoors */
    FISHER,      /* on the jetty */
    WOODCUTTER,  /* in a clearing */
    SEXTON,      /* at the graveyard's gate */
    CAVER,       /* just inside the first cave */
    WELL_KEEPER, /* at the oasis */
    LIME_BURNER, /* at the edge of the lava fields */
    OLD_KNIGHT,  /* before the lair */
    HERMIT,      /* at the end of a hidden path in the west of the forest */
    PEOPLE,
};

extern const char *const quest_region_names[REGIONS];
extern const char *const quest_item_names[ITEM_KINDS];
extern const struct quest_monster_kind quest_monster_kinds[SPECIES];

#endif
