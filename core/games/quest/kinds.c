#include "core/games/quest/kinds.h"

const char *const quest_region_names[REGIONS] = {
    [SHORE] = "Shingle Strand",        [VILLAGE] = "Springhead",       [FOREST] = "Yewdeep",
    [GRAVEYARD] = "The Quiet Acre",    [CAVES] = "The Dripping Halls", [DESERT] = "The Dry Valley",
    [LAVA_FIELDS] = "The Cinder Fell", [LAIR] = "The Great Kiln",
};

const char *const quest_item_names[ITEM_KINDS] = {
    [NO_ITEM] = "nothing",
    [FLASK] = "flask",
    [MEAL] = "hot pie",
    [FIRE_POTION] = "fire potion",
    [WEAPON(1)] = "hazel stick",
    [WEAPON(2)] = "short sword",
    [WEAPON(3)] = "bearded axe",
    [WEAPON(4)] = "quarry hammer",
    [WEAPON(5)] = "spar blade",
    [WEAPON(6)] = "ember sword",
    [WEAPON(7)] = "king's sword",
    [ARMOUR(1)] = "linen shirt",
    [ARMOUR(2)] = "leather jerkin",
    [ARMOUR(3)] = "mail coat",
    [ARMOUR(4)] = "steel harness",
    [ARMOUR(5)] = "garnet harness",
    [ARMOUR(6)] = "golden harness",
};

#define POTION         \
    {                  \
        FIRE_POTION, 5 \
    }

/* clang-format off */
const struct quest_monster_kind quest_monster_kinds[SPECIES] = {
    /*                                 health  armour weapon step  blow notice */
    [VOLE]      = {"vole",          'v',  25,  1,  1,  200, 1200, 0,
                   {{FLASK, 40}, {MEAL, 10}, POTION}},
    [CRAB]      = {"shingle crab",  'c',  60,  2,  1,  300, 1300, 2,
                   {{FLASK, 50}, {WEAPON(3), 20}, {ARMOUR(2), 10}, POTION}},
    [MOTH]      = {"gloom moth",    'm',  80,  2,  1,  160, 1200, 2,
                   {{FLASK, 50}, {WEAPON(3), 10}, POTION}},
    [CAPLING]   = {"capling",       'p',  90,  2,  1,  220, 1000, 3,
                   {{FLASK, 50}, {ARMOUR(2), 20}, {WEAPON(3), 10}, POTION}},
    [SKELETON]  = {"skeleton",      's', 110,  2,  2,  300, 1300, 3,
                   {{FLASK, 40}, {ARMOUR(3), 10}, {WEAPON(3), 20}, POTION}},
    [OLM]       = {"olm seer",      'o', 100,  2,  6,  300, 1800, 3,
                   {{FLASK, 50}, {ARMOUR(4), 20}, POTION}},
    [SCORPION]  = {"scorpion",      'x', 150,  3,  2,  200, 1000, 3,
                   {{FLASK, 50}, {ARMOUR(3), 10}, {WEAPON(4), 10}, POTION}},
    [GOLEM]     = {"sand golem",    'G', 200,  3,  2,  340, 1000, 3,
                   {{MEAL, 10}, {FLASK, 50}, {ARMOUR(4), 20}, {WEAPON(4), 15}, POTION}},
    [MUMMY]     = {"mummy",         'M', 200,  3,  3,  300, 1300, 3,
                   {{FLASK, 60}, {ARMOUR(4), 15}, {WEAPON(5), 15}, POTION}},
    [CINDER]    = {"cinder",        'i', 200,  3,  3,  200, 1000, 3,
                   {{FLASK, 50}, {ARMOUR(5), 20}, {WEAPON(6), 10}, POTION}},
    [HOUND]     = {"slag hound",    'h', 250,  2,  4,  160, 1100, 4,
                   {{FLASK, 30}, {ARMOUR(5), 35}, {WEAPON(6), 30}, POTION}},
    [WARDEN]    = {"kiln warden",   'W', 250,  3,  3,  220,  900, 4,
                   {{MEAL, 95}, POTION}},
    [KILN_KING] = {"Kiln King",     'K', 700,  6,  7,  300, 2400, 4,
                   {{WEAPON(7), 100}}},
};
/* clang-format on */
