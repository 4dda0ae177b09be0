#include "core/dice.h"

#include <string.h>

/* The high half of a x b, exclusive-or the low half. */
static uint64_t multiply_and_fold(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
#else
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
    uint64_t carry = (a0 * b1 + (uint32_t)middle) >> 32;
    return (a1 * b1 + (middle >> 32) + carry) ^ a * b;
#endif
}

uint64_t dice_bits(struct karst_dice *dice)
{
    dice->counter += DICE_STEP;
    return multiply_and_fold(dice->counter, dice->counter ^ DICE_TWIST);
}

__attribute__((cold, noinline)) static void report(const struct tracer *tracer, struct draw draw)
{
    const char *slash = strrchr(draw.file, '/');
    if (slash)
        draw.file = slash + 1;
    tracer->drew(tracer->context, &draw);
}

/* Lemire's method: scale 32 bits to the bound, and throw again on the few that would bias it. */
uint32_t karst_draw(struct karst_dice *dice, uint32_t bound, const char *function, const char *file,
                    int line)
{
    uint64_t scaled = (dice_bits(dice) & UINT32_MAX) * bound;
    while (__builtin_expect((uint32_t)scaled < bound, 0) && (uint32_t)scaled < -bound % bound)
        scaled = (dice_bits(dice) & UINT32_MAX) * bound;
    uint32_t result = (uint32_t)(scaled >> 32);
    dice->draws++;
    if (dice->tracer)
        report(dice->tracer, (struct draw){bound, result, function, file, line});
    return result;
}
