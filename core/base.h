/* The few macros that every part of karst uses. */
#ifndef CORE_BASE_H
#define CORE_BASE_H

#include "core/karst.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Sets of seats. */
static inline unsigned seat_bit(int seat)
{
    return 1U << seat;
}

static inline unsigned seats_below(int count)
{
    return (1U << count) - 1;
}

static inline bool seats_have(unsigned seats, int seat)
{
    return seats >> seat & 1;
}

/* The same for a number from outside, which may be no seat at all. */
static inline bool seats_include(unsigned seats, int seat)
{
    return seat >= 0 && seat < KARST_MAX_SEATS && seats_have(seats, seat);
}

static inline int seats_count(unsigned seats)
{
    return __builtin_popcount(seats);
}

/* The lowest seat of a set, or -1. */
static inline int seats_first(unsigned seats)
{
    return seats ? __builtin_ctz(seats) : -1;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `bit` is a name being declared. */
#define FOR_EACH_BIT(bit, set)                                                     \
    for (int bit##s_left = (int)(set), bit; (bit = seats_first(bit##s_left)) >= 0; \
         bit##s_left &= bit##s_left - 1)
/* NOLINTEND(bugprone-macro-parentheses) */
#define FOR_EACH_SEAT(seat, seats) FOR_EACH_BIT (seat, seats)

#endif
