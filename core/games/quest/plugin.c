/* Registers Quest: its rules, screen and bots. */
#include "core/builtin.h"
#include "core/games/quest/bots/hero.h"
#include "core/games/quest/rules.h"
#include "core/games/quest/ui/ui.h"

static const struct karst_game *const versions[] = {&quest_game, NULL};
static const struct karst_bot *const bots[] = {&quest_hero_bot, NULL};

const struct builtin quest_builtin = {
    .plugin = {.size = sizeof(struct karst_plugin),
               .versions = versions,
               .ui = &quest_ui,
               .bots = bots},
};
