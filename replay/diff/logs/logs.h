/* Comparing any two texts that should be alike, line by line and in bounded memory. */
#ifndef REPLAY_DIFF_LOGS_LOGS_H
#define REPLAY_DIFF_LOGS_LOGS_H

#include "replay/diff/changes.h"
#include "replay/diff/line_tally.h"
#include "replay/diff/log_reader.h"

enum { LOGS_CONTEXT = 3 };

struct logs_diff {
    bool same;
    uint64_t agreed; /* lines before the difference, or in all */

    /* The first lines that differ, the values in them that do, and A's last lines before them. The
     * number of a line is 0 if that log has ended. */
    struct shown_line lines[2], before[LOGS_CONTEXT];
    struct value_changes changes;
    struct line_tally inserted[2]; /* lines that only this log has there, after which they agree */

    /* What was passed over. Lines that are in both logs go by their number in A. */
    struct line_tally earlier[2]; /* lines from before the other log begins */
    uint64_t overlap[2];          /* the first lines that were compared after those */
    struct line_tally ignored[2]; /* lines that differ only in what was to be ignored */
    struct line_tally respaced;   /* lines that differ only in layout */
};

/* `ignored` is as in ignore.h. The diff must be freed whatever this returns. */
enum karst_status logs_compare(struct log_reader readers[2], const char *const *ignored,
                               struct logs_diff *diff, struct karst_error *error);
void logs_diff_free(struct logs_diff *diff);

#endif
