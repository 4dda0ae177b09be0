/* A count of lines that a comparison passed over, so that its report can say so. */
#ifndef REPLAY_DIFF_LINE_TALLY_H
#define REPLAY_DIFF_LINE_TALLY_H

#include <stdint.h>

struct line_tally {
    int64_t count;
    uint64_t first; /* the number of the first such line */
};

static inline void line_tally_add(struct line_tally *tally, uint64_t line)
{
    if (tally->count++ == 0)
        tally->first = line;
}

#endif
