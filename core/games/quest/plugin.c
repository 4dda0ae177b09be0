/* Registers Quest: its rules, screen and bots. */
#include "core/games/quest/bots/hero.h"
#include "core/games/quest/rules.h"
#include "core/games/quest/ui/ui.h"

static const struct karst_game *const versions[] = {&quest_game, NULL};
static const struct karst_bot *const bots[] = {&quest_hero_bot, NULL};

const struct karst_plugin quest_plugin = {sizeof quest_plugin, versions, &quest_ui, .bots = bots};
