/* Registers Crawl: its rules, screen and bots. */
#include "core/builtin.h"
#include "core/games/crawl/bots/explorer.h"
#include "core/games/crawl/rules.h"
#include "core/games/crawl/ui/ui.h"

static const struct karst_game *const versions[] = {&crawl_game, NULL};
static const struct karst_bot *const bots[] = {&crawl_explorer, NULL};

const struct builtin crawl_builtin = {
    .plugin = {.size = sizeof(struct karst_plugin),
               .versions = versions,
               .ui = &crawl_ui,
               .bots = bots},
};
