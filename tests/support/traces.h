/* Real draw traces, as lines that a test can edit. */
#ifndef TESTS_SUPPORT_TRACES_H
#define TESTS_SUPPORT_TRACES_H

#include "tests/support/games.h"

enum { TRACE_TEXT_WIDTH = 64 };

struct trace_text {
    char (*lines)[TRACE_TEXT_WIDTH];
    int count;
};

/* At least `draws` draws of Delve, game after game, with turn marks if `marked`. It lasts until the
 * test ends. */
struct trace_text trace_of_delve(int draws, bool marked);
/* Writes lines `from` up to `to`, and returns how many of them are draws. */
int trace_write(FILE *file, struct trace_text trace, int from, int to);

#endif
