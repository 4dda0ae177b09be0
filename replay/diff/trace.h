/* Comparing two draw traces, of any length, in bounded memory. */
#ifndef REPLAY_DIFF_TRACE_H
#define REPLAY_DIFF_TRACE_H

#include "replay/diff/trace_window.h"

enum { TRACE_CONTEXT = 3, TRACE_ROWS = 12 };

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
    struct trace_totals totals[2];
    int64_t first;         /* the index in A at which they first differ */
    struct turn_mark turn; /* of that difference */
    int64_t counts[FAULT_KINDS];
    int64_t knock_on; /* changed draws that follow an unpaired one; no function is blamed */
    bool rough;       /* in places the traces were too unlike to be searched in full */

    /* The first difference, with what comes before and after it. */
    struct trace_row rows[TRACE_ROWS];
    int row_count;

    /* Equal draws before that, by their lines in A, whose turns differ or whose lines do. */
    struct line_tally renumbered, reworded;
    struct turn_mark renumbered_turns[2]; /* of the first */
};

/* It holds tens of megabytes, and so is made once for any number of comparisons. */
struct trace_comparer;

/* `ignored` names functions, as in ignore.h. Faults are added to `sites`, so one table can collect
 * those of many pairs. Gives NULL if memory runs out. */
struct trace_comparer *trace_comparer_new(const char *const *ignored, struct trace_sites *sites);
void trace_comparer_free(struct trace_comparer *comparer);

enum karst_status trace_compare(struct trace_comparer *comparer, struct log_reader readers[2],
                                struct trace_diff *diff, struct karst_error *error);
/* The refusal of a file that holds no draw. */
enum karst_status trace_refuse(const char *path, struct karst_error *error);

#endif
