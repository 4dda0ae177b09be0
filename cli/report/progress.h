/* How far a long run has got, on stderr: one changing line on a terminal, and elsewhere a line now
 * and then. */
#ifndef CLI_LAB_PROGRESS_H
#define CLI_LAB_PROGRESS_H

#include "core/base.h"

struct progress {
    const char *trial; /* "game" */
    uint64_t expected; /* 0 if nobody knows */
    uint64_t recalled; /* from a checkpoint, in no time */
    uint64_t played;
    double began_s, shown_s;
    bool on_screen;
};

struct progress progress_begin(const char *trial, uint64_t expected);
/* `more` is what has been played besides `played`. */
void progress_show(struct progress *progress, uint64_t more);
/* Clears the way for other output. */
void progress_hide(struct progress *progress);
/* Says how long it all took, on "2 threads". */
void progress_sum_up(const struct progress *progress, const char *workers);

#endif
