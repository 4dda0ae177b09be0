/* What the townsfolk say. */
#ifndef CORE_GAMES_QUEST_TOWNSFOLK_H
#define CORE_GAMES_QUEST_TOWNSFOLK_H

#include "core/games/quest/kinds.h"

enum { LINES_EACH = 4 };

extern const struct quest_speaker {
    const char *name;
    const char *lines[LINES_EACH];
} quest_townsfolk[PEOPLE];

#endif
