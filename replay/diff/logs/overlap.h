/* Finds where two logs line up, when their present lines differ. */
#ifndef REPLAY_DIFF_LOGS_OVERLAP_H
#define REPLAY_DIFF_LOGS_OVERLAP_H

#include "replay/diff/logs/side.h"

/* At `line`, log `side` has what the other has now. The line is 0 if nothing was found. */
struct log_overlap {
    int side;
    uint64_t line;
};

/* Searches the next `reach` lines of each log, and moves neither. Both must have been split. */
struct log_overlap overlap_find(struct log_side sides[2], uint64_t reach);

#endif
