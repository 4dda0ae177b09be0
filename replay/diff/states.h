/* Comparing two dumps of PATH=VALUE lines, turn by turn. Values are compared as text, so they may
 * be anything, and the order of a turn's lines does not matter. */
#ifndef REPLAY_DIFF_STATES_H
#define REPLAY_DIFF_STATES_H

#include "core/bytes.h"
#include "replay/diff/trace_line.h"

/* A value is NULL where that dump lacks the field. */
struct state_change {
    const char *path, *values[2];
    size_t order;
};

struct states_diff {
    bool same;
    int64_t turn;  /* of the first difference, or NO_TURN */
    int64_t turns; /* that agreed before it */
    int lacking;   /* the dump, 0 or 1, that has no such turn; -1 if both have it */
    struct state_change *changes;
    size_t change_count;

    struct buffer texts[2], storage;
};

/* The diff must be freed whatever this returns. */
enum karst_status states_compare(const char *path_a, const char *path_b, struct states_diff *diff,
                                 struct karst_error *error);
void states_diff_free(struct states_diff *diff);

#endif
