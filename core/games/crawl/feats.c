/* Achievements. */
#include "core/games/crawl/rules.h"

enum {
    FOOTING,
    HALFWAY,
    BOTTOM,
    CAVER,
    PEARL,
    HOME,
    BRISK,
    GIANT,
    QUIET,
    BRIDGE,
    CUSTOM,
    SEASONED,
    WHISKER
};
enum { BRISK_TURNS = 8000, SEASONED_LEVEL = 10, MIGHTY_LEVEL = 10 };

const struct karst_feat crawl_feats[] = {
    [FOOTING] = {"Below the Water Table", "reach depth 4"},
    [HALFWAY] = {"No Way but Down", "reach depth 9"},
    [BOTTOM] = {"Sump", "reach depth 16"},
    [CAVER] = {"The Long Way Round", "reach the end of the caverns"},
    [PEARL] = {"Cold in the Hand", "pick up the Wellspring Pearl"},
    [HOME] = {"The Wells Run Again", "bring the Pearl home"},
    [BRISK] = {"Back for Supper", "bring the Pearl home within 8,000 turns"},
    [GIANT] = {"A Name Less", "kill a monster that has a name of its own"},
    [QUIET] = {"Let Sleeping Bears Lie", "catch a monster of level 10 or more off guard"},
    [BRIDGE] = {"Civil Engineer", "make a footing of a boulder"},
    [CUSTOM] = {"Valued Customer", "buy something"},
    [SEASONED] = {"Old Hand", "reach experience level 10"},
    [WHISKER] = {"Not Today", "kill a monster while you have one point of health"},
    {0},
};

uint32_t crawl_earned(const void *state, const struct karst_event *event)
{
    const struct crawl *game = state;
    const int32_t *args = event->args;
    switch (event->kind) {
    case EVENT_DESCENDED:
        return (args[ARG_NUMBER] >= 4) << FOOTING | (args[ARG_NUMBER] >= 9) << HALFWAY |
               (args[ARG_NUMBER] == MAIN_LEVELS) << BOTTOM |
               (args[ARG_DETAIL] == LEVELS - 1) << CAVER;
    case EVENT_CLAIMED:
        return 1 << PEARL;
    case EVENT_WON:
        return 1 << HOME | (game->time <= BRISK_TURNS) << BRISK;
    case EVENT_SLEW:
        return 1 << GIANT;
    case EVENT_AMBUSHED:
        return (crawl_monster_kinds[args[ARG_WHO]].level >= MIGHTY_LEVEL) << QUIET;
    case EVENT_FILLED:
        return 1 << BRIDGE;
    case EVENT_BOUGHT:
        return 1 << CUSTOM;
    case EVENT_ADVANCED:
        return (args[ARG_NUMBER] >= SEASONED_LEVEL) << SEASONED;
    case EVENT_KILLED:
        return (game->hero.body.health == 1) << WHISKER;
    default:
        return 0;
    }
}
