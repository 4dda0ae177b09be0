/* Probabilities in fixed point, so that every compiler and processor agrees on every choice.
 * Results round up: 0 always means impossible, never just unlikely. */
#ifndef CORE_GAMES_WUMPUS_BOTS_CHANCE_H
#define CORE_GAMES_WUMPUS_BOTS_CHANCE_H

#include "core/base.h"

typedef uint32_t chance;

enum { CERTAIN = 1 << 24 };

#define PER_MILLE(count) ((chance)((uint64_t)CERTAIN * (count) / 1000))

static inline chance chance_both(chance a, chance b)
{
    return (chance)(((uint64_t)a * b + CERTAIN - 1) / CERTAIN);
}

static inline chance chance_not(chance a)
{
    return a < CERTAIN ? CERTAIN - a : 0;
}

/* `part` in `whole`, for a part below 2^40. */
static inline chance chance_of(uint64_t part, uint64_t whole)
{
    return part >= whole ? CERTAIN : (chance)((part * CERTAIN + whole - 1) / whole);
}

#endif
