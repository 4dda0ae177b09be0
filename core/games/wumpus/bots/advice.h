/* A hunter's odds, for a person to read. */
#ifndef CORE_GAMES_WUMPUS_BOTS_ADVICE_H
#define CORE_GAMES_WUMPUS_BOTS_ADVICE_H

#include "core/games/wumpus/bots/beliefs.h"

/* At most 17 lines of 80 columns, with no newline after the last. */
void advice_say(const struct beliefs *beliefs, struct karst_text *text);

#endif
