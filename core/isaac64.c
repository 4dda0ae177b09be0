/* Bob Jenkins's ISAAC64, with a table of 256 words.
 *
 * The seed is the first word of the key, and the rest are zeros. Each batch of 256 results is given
 * out last first. Games that are ported from NetHack depend on both, so neither may change. */
#include "core/isaac64.h"

enum { WORDS = 256, LANES = 8 };

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c13)

static void mix(uint64_t lanes[LANES])
{
    static const int shifts[LANES] = {9, 9, 23, 15, 14, 20, 17, 14};
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        uint64_t *before = &lanes[(i + 7) % LANES];
        lanes[i] -= lanes[(i + 4) % LANES];
        lanes[(i + 5) % LANES] ^= i % 2 ? *before << shifts[i] : *before >> shifts[i];
        *before += lanes[i];
    }
}

void isaac64_key(struct karst_isaac64 *generator, uint64_t first, uint64_t second)
{
    *generator = (struct karst_isaac64){.table = {first, second}};
    uint64_t lanes[LANES];
    for (int i = 0; i < LANES; i++)
        lanes[i] = GOLDEN_RATIO;
    for (int round = 0; round < 4; round++)
        mix(lanes);
    /* The second pass lets every word of the key affect every word of the table. */
    for (int at = 0; at < 2 * WORDS; at += LANES) {
        uint64_t *words = &generator->table[at % WORDS];
        for (int i = 0; i < LANES; i++)
            lanes[i] += words[i];
        mix(lanes);
        for (int i = 0; i < LANES; i++)
            words[i] = lanes[i];
    }
}

void karst_isaac64_seed(struct karst_isaac64 *generator, uint64_t seed)
{
    isaac64_key(generator, seed, 0);
}

static void make_batch(struct karst_isaac64 *generator)
{
    uint64_t *table = generator->table;
    uint64_t sum = generator->sum, result = generator->results[WORDS - 1] + ++generator->batches;
#pragma GCC unroll 4
    for (int i = 0; i < WORDS; i++) {
        const uint64_t stirred[] = {~(sum ^ sum << 21), sum ^ sum >> 5, sum ^ sum << 12,
                                    sum ^ sum >> 33};
        uint64_t old = table[i];
        sum = stirred[i % 4] + table[(i + WORDS / 2) % WORDS];
        table[i] = table[(old >> 3) % WORDS] + sum + result;
        generator->results[i] = result = table[(table[i] >> 11) % WORDS] + old;
    }
    generator->sum = sum;
}

uint64_t karst_isaac64_next(struct karst_isaac64 *generator)
{
    uint64_t place = generator->outputs++ % WORDS;
    if (place == 0)
        make_batch(generator);
    return generator->results[WORDS - 1 - place];
}
