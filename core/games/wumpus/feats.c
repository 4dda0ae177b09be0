/* A hunter's achievements. */
#include "core/games/wumpus/state.h"

enum { FIRST_BLOOD, HAT_TRICK, OLD_HAND, LONG_SHOT, RICOCHET, LAST_ARROW, DEAD_WEIGHT, WISDOM };

const struct karst_feat wumpus_feats[] = {
    [FIRST_BLOOD] = {"First Blood", "kill a wumpus"},
    [HAT_TRICK] = {"Hat Trick", "kill three in one expedition"},
    [OLD_HAND] = {"Old Hand", "kill ten in one expedition"},
    [LONG_SHOT] = {"Round the Bend", "send an arrow true through five rooms or more"},
    [RICOCHET] = {"Return to Sender", "be shot by your own arrow"},
    [LAST_ARROW] = {"Down to the Wire", "miss until one arrow is left"},
    [DEAD_WEIGHT] = {"Dead Weight", "be carried about until the bats give up"},
    [WISDOM] = {"Home for Supper", "climb out alive with two kills or more"},
    {0},
};

uint32_t wumpus_earned(const void *state, const struct karst_event *event)
{
    uint32_t kills = ((const struct wumpus *)state)->hunters[event->seat].kills;
    int first = event->args[0];
    switch (event->kind) {
    case WUMPUS_FLEW:
        return (first == 0 && event->count > 5) << LONG_SHOT;
    case WUMPUS_MISSED:
        return (first == 1) << LAST_ARROW;
    case WUMPUS_ROOSTED:
        return 1 << DEAD_WEIGHT;
    case WUMPUS_ENDED:
        return (kills >= 1) << FIRST_BLOOD | (kills >= 3) << HAT_TRICK | (kills >= 10) << OLD_HAND |
               (first == WUMPUS_SHOT_SELF) << RICOCHET |
               (first == WUMPUS_CLIMBED_OUT && kills >= 2) << WISDOM;
    default:
        return 0;
    }
}
