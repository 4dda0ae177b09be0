/* Dice: many independent streams from one seed.
 *
 * A stream is a counter that steps by DICE_STEP, and each value is one 64 x 64 -> 128 bit
 * multiplication of it, folded (the wyrand construction). A seed and a purpose give a key. Turn N
 * of that key starts N x DICE_TURN_STEPS steps in, so no two turns share a value, a turn's dice do
 * not depend on how many were thrown before it, and opening them costs one multiplication.
 *
 * Keyed dice (karst_stream_open) are ISAAC64 instead. The first word of its key is the key of the
 * dice that they were opened from, the second is the game's own, and a draw is one output modulo
 * the bound.
 *
 * The generator is not cryptographic. Every recording depends on its exact values, so they must
 * never change. */
#ifndef CORE_DICE_H
#define CORE_DICE_H

#include "core/base.h"

#define DICE_STEP UINT64_C(0xa0761d6478bd642f)
#define DICE_TWIST UINT64_C(0xe7037ed1a0b428db)
#define DICE_TURN_STEPS UINT64_C(0x19e3779b1)

/* What a stream is for. Those that differ by seat add the seat. */
enum dice_purpose {
    DICE_RULES = 0,
    DICE_BATCH = 1, /* the seeds of a batch's games */
    DICE_RADIO = 2,
    DICE_COSMETIC = 3,
    DICE_BOT = 8,
    DICE_JOIN = 16,
    DICE_LEAVE = 24,
};

struct draw {
    uint32_t bound, result;
    const char *function, *file;
    int line;
};

/* Keyed dice have one with no drew(), so that a plain draw tests for both at once. */
struct tracer {
    void (*drew)(void *context, const struct draw *draw);
    void *context;
};

struct karst_dice {
    uint64_t key, counter;
    uint32_t draws;
    const struct tracer *tracer; /* or NULL */
};

/* SplitMix64's finaliser: a bijection in which every bit depends on every other. */
static inline uint64_t dice_scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t dice_key(uint64_t seed, unsigned purpose)
{
    return dice_scramble(seed + (purpose + 1) * DICE_TWIST);
}

static inline struct karst_dice dice_open(uint64_t key, uint32_t turn)
{
    return (struct karst_dice){.key = key, .counter = key + turn * (DICE_TURN_STEPS * DICE_STEP)};
}

/* The seed of game `index` in a batch. No two games of a batch have the same one. */
static inline uint64_t dice_game_seed(uint64_t batch_seed, uint64_t index)
{
    return dice_scramble(dice_key(batch_seed, DICE_BATCH) + index * DICE_STEP);
}

/* 64 raw bits, neither counted nor traced: for seeds and faults, not for rules. */
uint64_t dice_bits(struct karst_dice *dice);

#endif
