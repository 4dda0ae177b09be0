/* The full-screen terminal, for playing and for watching a replay. */
#ifndef CLI_TERM_TERM_H
#define CLI_TERM_TERM_H

#include "cli/screen.h"

/* For a list of choices. Each belongs to one game, and another game takes no notice of it. */
#define TERM_SKINS "map", "1973", "letters", "tiles"
#define TERM_SKINS_HELP "map or 1973 (wumpus), letters or tiles (delve), or plain"

/* Whether stdin and stdout are a terminal that can place its cursor. */
bool term_is_fit(void);

/* NULL if there is no fit terminal, or the game has no renderer. `game` is NULL if it is not known
 * yet, and `skin`, which must outlive the screen, is NULL for the game's best. */
struct screen *term_open(const struct karst_game *game, const char *skin);

#endif
