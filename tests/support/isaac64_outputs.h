/* Known outputs of ISAAC64, which are those that NetHack gets. This needs only karst.h, so that the
 * builds for other compilers and processors can check them too. */
#ifndef TESTS_SUPPORT_ISAAC64_OUTPUTS_H
#define TESTS_SUPPORT_ISAAC64_OUTPUTS_H

#include "core/karst.h"

enum { ISAAC64_SEEDS = 3, ISAAC64_PLACES = 5, ISAAC64_KNOWN = ISAAC64_SEEDS * ISAAC64_PLACES };

/* How many of the ISAAC64_KNOWN outputs this build gives. */
static inline int isaac64_outputs_matched(void)
{
    static const uint64_t places[ISAAC64_PLACES] = {0, 1, 255, 256, 599};
    static const struct {
        uint64_t seed, outputs[ISAAC64_PLACES];
    } known[ISAAC64_SEEDS] = {
        {0,
         {0x9d39247e33776d41, 0x2af7398005aaa5c7, 0x48cbff086ddf285a, 0x7f9b6af1ebf78baf,
          0xb5635c95ff7296e2}},
        {42,
         {0xbbd61fa5105a596a, 0x9b3cc89c4acb57ba, 0xcb713848c3cb3ad2, 0x074ee3cee3bf5fbe,
          0x2cd0476338442ab1}},
        {UINT64_MAX,
         {0x7c38fd3a2e7cd8ad, 0x64081892c82430f3, 0x8a6d76ba7179bfdd, 0x5e47a600222f7310,
          0xb56b7fb444a5c29c}},
    };
    struct karst_isaac64 generator;
    int matched = 0;
    for (int row = 0; row < ISAAC64_SEEDS; row++) {
        karst_isaac64_seed(&generator, known[row].seed);
        for (int i = 0; i < ISAAC64_PLACES; i++) {
            while (generator.outputs < places[i])
                karst_isaac64_next(&generator);
            matched += karst_isaac64_next(&generator) == known[row].outputs[i];
        }
    }
    return matched;
}

#endif
