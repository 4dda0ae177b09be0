/* Shows on stderr how far a long run has got: as one changing line on a terminal, and elsewhere as
 * a line now and then. `loaded` counts the trials that came from a checkpoint. */
#ifndef CLI_REPORT_PROGRESS_H
#define CLI_REPORT_PROGRESS_H

#include "sim/experiment/experiment.h"

struct progress {
    const char *trial; /* "game" */
    uint64_t expected; /* 0 if it is not known */
    double began_s, shown_s;
    bool on_screen;
};

struct progress progress_begin(const char *trial, uint64_t expected);
void progress_show(struct progress *progress, uint64_t played, uint64_t loaded);
/* Clears the line, before other output. */
void progress_hide(struct progress *progress);
/* Says how long it all took, and how to go on after Ctrl-C. */
void progress_sum_up(const struct progress *progress, const struct experiment *experiment);

#endif
