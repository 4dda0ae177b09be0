/* Hunt the Wumpus on a screen. */
#ifndef CORE_GAMES_WUMPUS_UI_UI_H
#define CORE_GAMES_WUMPUS_UI_UI_H

#include "core/karst_ui.h"

extern const struct karst_ui wumpus_ui;

#endif
