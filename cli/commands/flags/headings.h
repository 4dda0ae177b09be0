/* What the title and the section headings of a settings file mean. */
#ifndef CLI_COMMANDS_FLAGS_HEADINGS_H
#define CLI_COMMANDS_FLAGS_HEADINGS_H

#include "core/base.h"

/* The game that a heading speaks of, by its name or its title; or NULL. */
const struct karst_game *heading_game(const char *heading);
/* Whether a heading that is no game's could be the name of one that is not loaded. */
bool heading_may_be_game(const char *heading);
/* Whether a line at the top is a title, rather than a setting that is badly written. `more_keys`
 * are those that the file may hold besides games' settings. */
bool heading_is_title(const char *line, const char *const *more_keys);

#endif
