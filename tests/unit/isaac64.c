/* ISAAC64, against known outputs. */
#include "tests/support/test.h"

TEST(the_outputs_are_those_that_nethack_gets)
{
    static const uint64_t places[] = {0, 1, 255, 256, 599};
    static const struct {
        uint64_t seed, outputs[COUNT(places)];
    } known[] = {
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
    for (size_t row = 0; row < COUNT(known); row++) {
        karst_isaac64_seed(&generator, known[row].seed);
        for (size_t i = 0; i < COUNT(places); i++) {
            while (generator.outputs < places[i])
                karst_isaac64_next(&generator);
            assert_int_equal(karst_isaac64_next(&generator), known[row].outputs[i]);
        }
    }
}
