/* Registers Hunt the Wumpus: its rules, screen and bots. */
#include "core/builtin.h"
#include "core/games/wumpus/bots/sage.h"
#include "core/games/wumpus/bots/simple.h"
#include "core/games/wumpus/ui/ui.h"
#include "core/games/wumpus/wumpus.h"

static const struct karst_game *const versions[] = {&wumpus_game, NULL};
static const struct karst_bot *const bots[] = {&nose_bot, &blind_bot, &wild_bot, &sage_bot, NULL};
static const struct fast_loop fast_loops[] = {
    {&nose_bot, nose_loop}, {&blind_bot, blind_loop}, {&wild_bot, wild_loop}, {0}};

const struct builtin wumpus_builtin = {
    {.size = sizeof(struct karst_plugin), .versions = versions, .ui = &wumpus_ui, .bots = bots},
    fast_loops,
};
