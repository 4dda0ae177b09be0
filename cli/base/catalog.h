/* The games and bots that this program knows. */
#ifndef CLI_BASE_CATALOG_H
#define CLI_BASE_CATALOG_H

#include "core/bot.h"

/* Both lists end with NULL. A game's first bot is its default one. */
const struct karst_game *const *catalog_games(void);
const struct bot *const *catalog_bots(void);
const struct bot *catalog_default_bot(const struct karst_game *game);

/* A view in letters, for a game that cannot be played from its transcript alone; else nothing. */
void catalog_sketch(const struct karst_game *game, const void *view, const char *const *names,
                    struct karst_text *text);

/* Adds the game in a shared object. Only --load calls this: no recording or peer ever does. */
enum karst_status catalog_load(const char *path, struct karst_error *error);

#endif
