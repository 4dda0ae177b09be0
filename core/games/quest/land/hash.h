/* Numbers that look random, but depend only on a seed and a place. */
#ifndef CORE_GAMES_QUEST_LAND_HASH_H
#define CORE_GAMES_QUEST_LAND_HASH_H

#include "core/karst.h"

static inline uint32_t quest_hash_at(uint32_t seed, int x, int y)
{
    uint32_t mixed = seed + (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x7f4a7c15U;
    mixed = (mixed ^ mixed >> 16) * 0x85ebca6bU;
    mixed = (mixed ^ mixed >> 13) * 0xc2b2ae35U;
    return mixed ^ mixed >> 16;
}

#endif
