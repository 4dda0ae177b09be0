/* Registers Crawl: its rules, screen and bots. */
#include "core/games/crawl/bots/explorer.h"
#include "core/games/crawl/rules.h"
#include "core/games/crawl/ui/ui.h"

static const struct karst_game *const versions[] = {&crawl_game, NULL};
static const struct karst_bot *const bots[] = {&crawl_explorer, NULL};

const struct karst_plugin crawl_plugin = {sizeof crawl_plugin, versions, &crawl_ui, .bots = bots};
