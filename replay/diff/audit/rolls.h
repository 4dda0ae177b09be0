/* The draws of a trace, as what they say about the generator's outputs. By NetHack's conventions:
 *
 *     rn2(n)      one output modulo n
 *     rnd(n)      that plus 1
 *     d(n,x)      the sum of n rolls of rnd(x)
 *     rnl(n)      as rn2(n). With luck, the next output decides whether to shift the result, and is
 *                 logged before it as rn2(37 + the size of the shift)
 *     rne, rnz    no output of their own
 */
#ifndef REPLAY_DIFF_AUDIT_ROLLS_H
#define REPLAY_DIFF_AUDIT_ROLLS_H

#include "replay/diff/line_tally.h"
#include "replay/diff/log_reader.h"
#include "replay/diff/trace_line.h"

enum { ROLLS_AHEAD = 256, ROLL_OUTPUTS_MAX = 1000 };

/* A draw as it was logged: the sum of `dice` outputs modulo `sides`, plus `base`. */
struct logged_draw {
    uint64_t sides, dice, base, result;
    int64_t index;
    struct turn_mark turn;
    struct shown_line line;
};

/* One draw, or an rnl() with the rn2() before it that may be its luck. */
struct roll {
    struct logged_draw draws[2];
    int count;
    int outputs; /* that it uses */
    int bits;    /* roughly how unlikely it is to fit other outputs, as a power of 2 */
};

/* The results that these outputs give a roll's draws. Returns how many are not as logged. */
int roll_results(const struct roll *roll, const uint64_t *outputs, uint64_t results[2]);

static inline bool roll_fits(const struct roll *roll, const uint64_t *outputs)
{
    const struct logged_draw *draw = &roll->draws[0];
    uint64_t results[2];
    if (roll->outputs == 1)
        return outputs[0] % draw->sides + draw->base == draw->result;
    return roll_results(roll, outputs, results) == 0;
}

struct roll_totals {
    int64_t draws;
    struct line_tally unread;  /* lines that are no draws */
    struct line_tally derived; /* draws that use no output of their own */
    struct line_tally unknown; /* draws of other kinds than the above */
};

/* The next rolls of a trace. Zero it, and set `reader` and `totals`. */
struct roll_queue {
    struct log_reader *reader;
    struct roll_totals *totals;
    struct turn_mark turn;
    uint64_t head, tail;
    struct roll rolls[ROLLS_AHEAD + 1];
};

/* The roll that is `ahead` places on, below ROLLS_AHEAD; or NULL if the trace ends before it. */
const struct roll *rolls_peek(struct roll_queue *queue, int ahead);

#endif
