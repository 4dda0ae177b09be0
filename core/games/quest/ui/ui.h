#ifndef CORE_GAMES_QUEST_UI_UI_H
#define CORE_GAMES_QUEST_UI_UI_H

#include "core/karst_ui.h"

extern const struct karst_ui quest_ui;

#endif
