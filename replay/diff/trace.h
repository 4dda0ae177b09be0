/* Comparing two draw traces, of any length, in bounded memory. */
#ifndef REPLAY_DIFF_TRACE_H
#define REPLAY_DIFF_TRACE_H

#include "replay/diff/trace_sites.h"

enum { TRACE_CONTEXT = 3, TRACE_ROWS = 12, TRACE_LINE_SHOWN = 95 };

enum trace_row_kind { TRACE_EQUAL, TRACE_CHANGED, TRACE_MISSING, TRACE_EXTRA };

/* One step of the alignment. A side that has no draw in it is zeroed. */
struct trace_row {
    enum trace_row_kind kind;
    struct {
        uint64_t line;
        char text[TRACE_LINE_SHOWN + 1];
    } sides[2];
};

struct trace_diff {
    bool same;
    int64_t draws[2]; /* in A and in B, those that were ignored included */
    int64_t first;    /* the index in A at which they first differ */
    int64_t turn;     /* of that difference, or NO_TURN */
    int64_t counts[FAULT_KINDS];
    int64_t knock_on; /* changed draws that follow an unpaired one; no function is blamed */
    bool rough;       /* in places the traces were too unlike to be searched in full */

    /* The first difference, with what comes before and after it. */
    struct trace_row rows[TRACE_ROWS];
    int row_count;
};

/* `ignored` lists functions whose draws are skipped, and ends with NULL. Faults are added to
 * `sites`, so one table can collect those of many pairs. */
enum karst_status trace_compare(const char *path_a, const char *path_b, const char *const *ignored,
                                struct trace_sites *sites, struct trace_diff *diff,
                                struct karst_error *error);

#endif
