/* The games that this process knows, built in or from karst_load(), with their screens and bots. */
#ifndef SIM_CATALOG_H
#define SIM_CATALOG_H

#include "core/bot.h"

enum { CATALOG_MAX_GAMES = 64 };

/* Every rules version of every game, ending with NULL. The first is the default game. */
const struct karst_game *const *catalog_games(void);
/* A game's own bots, then those that play any game, ending with NULL. The first is its default. */
const struct karst_bot *const *catalog_bots(const struct karst_game *game);
const struct karst_bot *catalog_default_bot(const struct karst_game *game);

/* NULL if the game has no screen of its own. */
const struct karst_ui *catalog_ui(const struct karst_game *game);
/* "plain" and then the skins of every game, ending with NULL. */
const char *const *catalog_skins(void);

#endif
