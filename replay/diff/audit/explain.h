/* Explains a roll that does not fit the generator's next outputs, by the rolls after it. */
#ifndef REPLAY_DIFF_AUDIT_EXPLAIN_H
#define REPLAY_DIFF_AUDIT_EXPLAIN_H

#include "replay/diff/audit/rolls.h"

/* The rolls that are looked at, from the one in question on. */
struct horizon {
    const struct roll *rolls[ROLLS_AHEAD];
    int count, outputs, bits;
};

/* Takes rolls from `first` places ahead, until they hold `bits` or the queue has no more. */
void horizon_take(struct horizon *horizon, struct roll_queue *queue, int first, int bits);

struct explanation {
    int skipped;    /* outputs that were used before the roll */
    bool uses_none; /* the roll did not come from this generator at all */
    int score;      /* in bits: the evidence of the rolls that then fit, less that of faults */
};

struct explanation_request {
    int reach;            /* the most outputs that may have been skipped */
    int64_t skips, wrong; /* that the trace has had so far */
};

/* Finds the likeliest explanation. There must be `reach` more outputs than the horizon uses.
 * Returns false if `scratch` could not grow. */
bool explain(const struct horizon *horizon, const uint64_t *outputs,
             struct explanation_request request, struct buffer *scratch, struct explanation *found);

#endif
