/* Dice: many independent streams from one seed. karst_loop.h has the generator.
 *
 * Keyed dice (karst_stream_open) are ISAAC64 instead. The first word of its key is the key of the
 * dice that they were opened from, the second is the game's own, and a draw is one output modulo
 * the bound. */
#ifndef CORE_DICE_H
#define CORE_DICE_H

#include "core/base.h"
#include "core/karst_loop.h"

/* What a stream is for. Those that differ by seat add the seat. */
enum dice_purpose {
    DICE_RULES = KARST_DICE_RULES,
    DICE_BATCH = 1, /* the seeds of a batch's games */
    DICE_RADIO = 2,
    DICE_COSMETIC = 3,
    DICE_BOT = KARST_DICE_BOT,
    DICE_JOIN = 16,
    DICE_LEAVE = 24,
};

struct draw {
    uint32_t bound, result;
    const char *function, *file;
    int line;
};

/* Keyed dice have one with no drew(), so that a plain draw tests for both at once. */
struct karst_tracer {
    void (*drew)(void *context, const struct draw *draw);
    void *context;
};

/* The seed of game `index` in a batch. No two games of a batch have the same one. */
static inline uint64_t dice_game_seed(uint64_t batch_seed, uint64_t index)
{
    return karst_dice_scramble(karst_dice_key(batch_seed, DICE_BATCH) + index * KARST_DICE_STEP);
}

#endif
