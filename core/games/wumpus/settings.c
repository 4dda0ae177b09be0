/* What can be set about a hunt, and which settings go together. */
#include "core/games/wumpus/state.h"

static const char *const caves[] = {"dodecahedron", "random", NULL};

const struct karst_setting wumpus_settings[] = {
    [WUMPUS_SET_CAVE] = {"cave", "the shape of the cave", KARST_CHOICE, "dodecahedron",
                         .choices = caves},
    [WUMPUS_SET_ROOMS] = {"rooms", "rooms in the cave; other than 20 makes it random",
                          KARST_INTEGER, "20", .min = 10, .max = WUMPUS_MAX_ROOMS},
    [WUMPUS_SET_TUNNELS] = {"tunnels", "tunnels from each room, at most half of the rooms",
                            KARST_INTEGER, "3", .min = 2, .max = WUMPUS_MAX_TUNNELS},
    [WUMPUS_SET_PITS] = {"pits", "rooms with no floor", KARST_INTEGER, "2",
                         .max = WUMPUS_MAX_ROOMS - 2},
    [WUMPUS_SET_BATS] = {"bats", "rooms where bats roost", KARST_INTEGER, "2",
                         .max = WUMPUS_MAX_ROOMS - 2},
    [WUMPUS_SET_ARROWS] = {"arrows", "arrows in a full quiver", KARST_INTEGER, "5", .min = 1,
                           .max = 99},
    [WUMPUS_SET_RANGE] = {"range", "rooms that an arrow can fly", KARST_INTEGER, "5", .min = 1,
                          .max = WUMPUS_MAX_RANGE},
    [WUMPUS_SET_SMELL] = {"smell", "tunnels away that the wumpus is noticed", KARST_INTEGER, "1",
                          .min = 1, .max = 3},
    [WUMPUS_SET_MOVES] = {"wumpus_moves", "chance that the wumpus moves when woken", KARST_CHANCE,
                          .standard = "9/16"},
    [WUMPUS_SET_STARTLE] = {"startle", "walking in on the wumpus wakes it, and it may leave",
                            KARST_FLAG, .standard = "no"},
    [WUMPUS_SET_DEPTH] = {"depth", "most caves that a hunter enters; 0 for no limit", KARST_INTEGER,
                          "1", .live = "0", .max = INT32_MAX},
    {0},
};

const struct karst_preset wumpus_presets[] = {
    {"classic", "the dodecahedron, and a wumpus that eats whoever walks in", ""},
    {"yob", "as in 1973: a light sleeper that may leave when you walk in",
     "wumpus_moves=3/4 startle=yes"},
    {"wump", "as on Unix: an unmapped cave and a smell that carries",
     "cave=random smell=2 wumpus_moves=1/6"},
    {0},
};

struct wumpus_rules wumpus_rules_from(const struct karst_value *settings)
{
    return (struct wumpus_rules){
        .random_cave = settings[WUMPUS_SET_CAVE].number == CAVE_RANDOM,
        .startle = settings[WUMPUS_SET_STARTLE].number != 0,
        .rooms = (int)settings[WUMPUS_SET_ROOMS].number,
        .tunnels = (int)settings[WUMPUS_SET_TUNNELS].number,
        .pits = (int)settings[WUMPUS_SET_PITS].number,
        .bats = (int)settings[WUMPUS_SET_BATS].number,
        .arrows = (int)settings[WUMPUS_SET_ARROWS].number,
        .range = (int)settings[WUMPUS_SET_RANGE].number,
        .smell = (int)settings[WUMPUS_SET_SMELL].number,
        .depth = (int)settings[WUMPUS_SET_DEPTH].number,
        .moves = (uint32_t)settings[WUMPUS_SET_MOVES].number,
        .moves_out_of = settings[WUMPUS_SET_MOVES].out_of,
    };
}

bool wumpus_settle(struct karst_value *settings, struct karst_text *why)
{
    struct wumpus_rules rules = wumpus_rules_from(settings);
    if (rules.tunnels > rules.rooms / 2)
        return karst_say(why, "%d rooms can have at most %d tunnels each, not %d", rules.rooms,
                         rules.rooms / 2, rules.tunnels);
    if (rules.pits + rules.bats > rules.rooms - 2)
        return karst_say(why,
                         "%d pits and %d bats leave no rooms for the hunter and the wumpus; "
                         "%d rooms hold at most %d pits and bats together",
                         rules.pits, rules.bats, rules.rooms, rules.rooms - 2);
    if (rules.rooms == DODECAHEDRON_ROOMS && rules.tunnels == DODECAHEDRON_TUNNELS)
        return true;
    if (!rules.random_cave && settings[WUMPUS_SET_CAVE].given)
        return karst_say(why,
                         "cave=dodecahedron has 20 rooms of 3 tunnels, not %d of %d; "
                         "use cave=random",
                         rules.rooms, rules.tunnels);
    settings[WUMPUS_SET_CAVE].number = CAVE_RANDOM;
    return true;
}
