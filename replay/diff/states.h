/* Comparing two dumps of PATH=VALUE lines, in the turns that both have. Values are compared as
 * text, so they may be anything, and the order of a turn's lines does not matter. */
#ifndef REPLAY_DIFF_STATES_H
#define REPLAY_DIFF_STATES_H

#include "replay/diff/changes.h"
#include "replay/diff/line_tally.h"
#include "replay/diff/log_reader.h"
#include "replay/diff/trace_line.h"

/* Of these differences, the first in this list that the dumps have is the verdict. */
enum states_verdict {
    STATES_SAME,
    STATES_FIELDS, /* `changes` lists those of the first turn where any differ */
    STATES_UNREAD, /* lines that are no fields differ */
    STATES_LENGTH, /* one dump goes on after the other ends */
};

struct states_diff {
    enum states_verdict verdict;
    struct turn_mark turn; /* of that difference */
    uint64_t lines[2];     /* of it, or 0 in a dump that has no such line */
    struct value_changes changes;
    int64_t turns; /* that both have */
    bool compared; /* some field was there to be compared */

    /* What was passed over. */
    struct line_tally unread[2], ignored[2];
    struct line_tally lone_turns[2];  /* the marks of turns that only this dump has */
    struct line_tally reordered;      /* turns whose lines are in another order, by A's line */
    struct line_tally remarked;       /* turns whose marks are written in two ways, likewise */
    struct line_tally respaced;       /* equal lines that are spaced in two ways, likewise */
    struct shown_line unread_pair[2]; /* the first unread lines that differ */
};

/* `ignored` is as in ignore.h. The diff must be freed whatever this returns. */
enum karst_status states_compare(struct log_reader readers[2], const char *const *ignored,
                                 struct states_diff *diff, struct karst_error *error);
void states_diff_free(struct states_diff *diff);

#endif
