/* The hunter's chart as JSON, for the game's own page. Its shape is in ../page/types.d.ts. */
#ifndef CORE_GAMES_WUMPUS_UI_JSON_H
#define CORE_GAMES_WUMPUS_UI_JSON_H

#include "core/games/wumpus/ui/map.h"

void wumpus_json(const struct karst_frame *frame, struct karst_text *text);

#endif
