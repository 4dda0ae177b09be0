/* Lists of games. A list ends with NULL, and may hold several rules versions of one game. */
#ifndef CORE_GAME_H
#define CORE_GAME_H

#include "core/base.h"

/* The newest rules of the game that somebody named, by its name or else its title. */
enum karst_status game_named(const struct karst_game *const *games, const char *name,
                             const struct karst_game **game, struct karst_error *error);

/* Exactly the rules that a recording or a peer asks for, or KARST_UNSUPPORTED. */
enum karst_status game_versioned(const struct karst_game *const *games, const char *name,
                                 uint32_t rules_version, const struct karst_game **game,
                                 struct karst_error *error);

/* Whether two tables have one name and rules version. Tables get copied, so addresses do not tell.
 */
bool game_is_same(const struct karst_game *a, const struct karst_game *b);

/* Copies somebody's struct `type` that begins with its own size. It may be older and so shorter
 * than ours, and then the members that it lacks are zero. */
enum karst_status table_adopt(const void *table, void *copy, size_t size, const char *type,
                              struct karst_error *error);
/* The same for a game, whose table is checked too. */
enum karst_status game_adopt(const struct karst_game *table, struct karst_game *game,
                             struct karst_error *error);

/* Whether a name is 1 to 32 lower-case letters, digits and underscores. */
bool is_identifier(const char *name);
int game_setting_count(const struct karst_game *game);
/* The index of the setting that is a file, or -1. */
int game_file_setting(const struct karst_game *game);

#endif
