/* Writes the sage's odds as a table, for a player who asks for a hint. */
#ifndef CORE_GAMES_WUMPUS_BOTS_ADVICE_H
#define CORE_GAMES_WUMPUS_BOTS_ADVICE_H

#include "core/games/wumpus/bots/beliefs.h"

/* Writes at most 17 lines of 80 columns, with no newline after the last. */
void advice_say(const struct beliefs *beliefs, struct karst_text *text);

#endif
