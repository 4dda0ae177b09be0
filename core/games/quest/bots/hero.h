#ifndef CORE_GAMES_QUEST_BOTS_HERO_H
#define CORE_GAMES_QUEST_BOTS_HERO_H

#include "core/karst.h"

extern const struct karst_bot quest_hero_bot;

#endif
