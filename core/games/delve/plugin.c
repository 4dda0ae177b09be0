/* Registers Delve: its rules, screen and bots. */
#include "core/games/delve/bots/simple.h"
#include "core/games/delve/ui/ui.h"

static const struct karst_game *const versions[] = {&delve_game, NULL};
static const struct karst_bot *const bots[] = {&greedy_bot, &pathfinder_bot, &veteran_bot, NULL};

const struct karst_plugin delve_plugin = {sizeof delve_plugin, versions, &delve_ui, .bots = bots};
