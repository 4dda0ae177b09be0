/* The exact odds of a classic hunt, from solving its Markov chain for each simple bot. */
#ifndef TESTS_SUPPORT_EXACT_H
#define TESTS_SUPPORT_EXACT_H

#include "tests/support/shell.h"

/* The farthest that a rate or the mean turns of a `karst sim --json` line lies from the exact
 * figure, in standard errors. An outcome that is impossible must not have happened. */
double exact_worst_error(json_t *line);

/* Of the intervals that batches with seeds from 0 give, the share that hold the exact figure. */
double exact_coverage(const char *bot, int batches, int games);

#endif
