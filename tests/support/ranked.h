/* Recordings that count for scores. */
#ifndef TESTS_SUPPORT_RANKED_H
#define TESTS_SUPPORT_RANKED_H

#include "tests/support/test.h"

/* Records a whole game by the game's default bot, as if ana had played it from a seed that she did
 * not choose. Gives its outcome. */
const char *record_as_ranked(const char *game, const char *settings, uint64_t seed,
                             const char *path);

#endif
