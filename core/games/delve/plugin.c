/* Registers Delve: its rules, screen and bots. */
#include "core/builtin.h"
#include "core/games/delve/bots/simple.h"
#include "core/games/delve/ui/ui.h"

static const struct karst_game *const versions[] = {&delve_game, NULL};
static const struct karst_bot *const bots[] = {&greedy_bot, &pathfinder_bot, &veteran_bot, NULL};
static const struct fast_loop fast_loops[] = {{&greedy_bot, greedy_loop},
                                              {&pathfinder_bot, pathfinder_loop},
                                              {&veteran_bot, veteran_loop},
                                              {0}};

const struct builtin delve_builtin = {
    {.size = sizeof(struct karst_plugin), .versions = versions, .ui = &delve_ui, .bots = bots},
    fast_loops,
};
