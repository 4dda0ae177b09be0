#include "core/dice.h"

#include <assert.h>
#include <string.h>

#include "core/isaac64.h"

/* What the room of a struct karst_stream holds. */
struct keyed_dice {
    struct karst_dice dice;
    struct karst_dice *origin; /* counts and traces the draws */
    struct karst_isaac64 *generator;
};

static_assert(sizeof(struct keyed_dice) <= sizeof(((struct karst_stream *)NULL)->room),
              "keyed dice must fit the room that karst.h gives them");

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

static uint32_t count_draw(struct karst_dice *dice, struct draw draw)
{
    dice->draws++;
    if (dice->tracer)
        report(dice->tracer, draw);
    return draw.result;
}

struct karst_dice *karst_stream_open(struct karst_stream *stream, struct karst_dice *dice,
                                     uint64_t key)
{
    struct karst_dice *origin = dice->keyed ? dice->keyed->origin : dice;
    struct keyed_dice *keyed = (void *)&stream->room;
    *keyed = (struct keyed_dice){{.keyed = keyed}, origin, &stream->generator};
    isaac64_key(keyed->generator, origin->key, key);
    return &keyed->dice;
}

/* This is never inlined, so that a fast loop that opens no stream has none of it. */
__attribute__((noinline)) static uint32_t draw_keyed(const struct keyed_dice *keyed, uint32_t bound,
                                                     const char *function, const char *file,
                                                     int line)
{
    uint32_t result = bound ? (uint32_t)(karst_isaac64_next(keyed->generator) % bound) : 0;
    return count_draw(keyed->origin, (struct draw){bound, result, function, file, line});
}

/* Lemire's method: scale 32 bits to the bound, and throw again on the few that would bias it. */
uint32_t karst_draw(struct karst_dice *dice, uint32_t bound, const char *function, const char *file,
                    int line)
{
    if (__builtin_expect(dice->keyed != NULL, 0))
        return draw_keyed(dice->keyed, bound, function, file, line);
    uint64_t scaled = (dice_bits(dice) & UINT32_MAX) * bound;
    while (__builtin_expect((uint32_t)scaled < bound, 0) && (uint32_t)scaled < -bound % bound)
        scaled = (dice_bits(dice) & UINT32_MAX) * bound;
    return count_draw(dice, (struct draw){bound, (uint32_t)(scaled >> 32), function, file, line});
}
