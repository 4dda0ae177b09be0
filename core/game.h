/* Lists of games. A list ends with NULL, and may hold several rules versions of one game. */
#ifndef CORE_GAME_H
#define CORE_GAME_H

#include "core/base.h"

/* The newest rules of the game that somebody named. */
enum karst_status game_named(const struct karst_game *const *games, const char *name,
                             const struct karst_game **game, struct karst_error *error);

/* Exactly the rules that a recording or a peer asks for, or KARST_UNSUPPORTED. */
enum karst_status game_versioned(const struct karst_game *const *games, const char *name,
                                 uint32_t rules_version, const struct karst_game **game,
                                 struct karst_error *error);

/* Copies somebody's table, which may be older and so shorter than ours, and checks it. */
enum karst_status game_adopt(const struct karst_game *table, struct karst_game *game,
                             struct karst_error *error);

int game_setting_count(const struct karst_game *game);

#endif
