#include "core/dice.h"

#include <assert.h>
#include <string.h>

#include "core/isaac64.h"
#include "core/text.h"

/* What the room of a struct karst_stream holds. */
struct keyed_dice {
    struct karst_dice dice;
    struct karst_tracer mark;  /* its context is this struct */
    struct karst_dice *origin; /* counts and traces the draws */
    struct karst_isaac64 *generator;
};

static_assert(sizeof(struct keyed_dice) <= sizeof(((struct karst_stream *)NULL)->room),
              "keyed dice must fit the room that karst.h gives them");

static void report(const struct karst_tracer *tracer, struct draw draw)
{
    draw.file = path_file_name(draw.file);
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
__attribute__((noinline)) static uint32_t finish_draw(const struct karst_tracer *tracer,
                                                      struct draw draw)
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

uint32_t karst_draw(struct karst_dice *dice, uint32_t bound, const char *function, const char *file,
                    int line)
{
    uint32_t result = karst_dice_throw(dice, bound);
    if (__builtin_expect(dice->tracer != NULL, 0))
        return finish_draw(dice->tracer, (struct draw){bound, result, function, file, line});
    return result;
}
