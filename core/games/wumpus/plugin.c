/* Registers Hunt the Wumpus: its rules, screen and bots. */
#include "core/games/wumpus/bots/sage.h"
#include "core/games/wumpus/bots/simple.h"
#include "core/games/wumpus/ui/ui.h"
#include "core/games/wumpus/wumpus.h"

static const struct karst_game *const versions[] = {&wumpus_game, NULL};
static const struct karst_bot *const bots[] = {&nose_bot, &blind_bot, &wild_bot, &sage_bot, NULL};

const struct karst_plugin wumpus_plugin = {sizeof wumpus_plugin, versions, &wumpus_ui,
                                           .bots = bots};
