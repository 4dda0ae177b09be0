#include "core/dice.h"

#include <assert.h>
#include <string.h>

#include "core/isaac64.h"

/* What the room of a struct karst_stream holds. */
struct keyed_dice {
    struct karst_dice dice;
    struct tracer mark;        /* its context is this struct */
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

static void report(const struct tracer *tracer, struct draw draw)
{
    const char *slash = strrchr(draw.file, '/');
    if (slash)
        draw.file = slash + 1;
    tracer->drew(tracer->context, &draw);
}

struct karst_dice *karst_stream_open(struct karst_stream *stream, struct karst_dice *dice,
                                     uint64_t key)
{
    bool is_keyed = dice->tracer && !dice->tracer->drew;
    struct karst_dice *origin = is_keyed ? ((struct keyed_dice *)dice)->origin : dice;
    struct keyed_dice *keyed = (void *)&stream->room;
    *keyed =
        (struct keyed_dice){{.tracer = &keyed->mark}, {NULL, keyed}, origin, &stream->generator};
    isaac64_key(keyed->generator, origin->key, key);
    return &keyed->dice;
}

/* Reports a draw; or for keyed dice, makes another in its place and reports that. */
__attribute__((noinline)) static uint32_t finish_draw(const struct tracer *tracer, struct draw draw)
{
    if (!tracer->drew) {
        const struct keyed_dice *keyed = tracer->context;
        draw.result =
            draw.bound ? (uint32_t)(karst_isaac64_next(keyed->generator) % draw.bound) : 0;
        keyed->origin->draws++;
        tracer = keyed->origin->tracer;
    }
    if (tracer)
        report(tracer, draw);
    return draw.result;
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
    if (__builtin_expect(dice->tracer != NULL, 0))
        return finish_draw(dice->tracer, (struct draw){bound, result, function, file, line});
    return result;
}
