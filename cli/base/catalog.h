/* The games that this program knows, built in or loaded, with their screens and bots. */
#ifndef CLI_BASE_CATALOG_H
#define CLI_BASE_CATALOG_H

#include "core/bot.h"

/* Every rules version of every game, ending with NULL. The first is the default game. */
const struct karst_game *const *catalog_games(void);
/* A game's own bots, then those that play any game, ending with NULL. The first is its default. */
const struct karst_bot *const *catalog_bots(const struct karst_game *game);
const struct karst_bot *catalog_default_bot(const struct karst_game *game);

void catalog_sketch(const struct karst_game *game, const void *view, const char *const *names,
                    struct karst_text *text);

/* Adds what a shared object defines. Only --load calls this: no recording or peer ever does. Call
 * it before any thread is started. */
enum karst_status catalog_load(const char *path, struct karst_error *error);

#endif
