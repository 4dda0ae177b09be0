/* Lining up two stretches of draws.
 *
 * Two draws may be paired if they are the same call: name, arguments and function. The best
 * alignment leaves the fewest unpaired, and among those pairs the most equal results; except that
 * a few draws that moved are preferred to many results that changed. */
#ifndef REPLAY_DIFF_TRACE_ALIGN_H
#define REPLAY_DIFF_TRACE_ALIGN_H

#include "core/base.h"

/* A stretch holds at most ALIGN_WINDOW draws, and is searched for up to ALIGN_REACH differences. */
enum { ALIGN_WINDOW = 65536, ALIGN_REACH = 10000 };

/* Hashes of a draw's call, and of its call and result together. */
struct token {
    uint64_t call, whole;
};

struct stretch {
    const struct token *tokens;
    int count;
    bool open; /* it was cut off by the window, so its end need not meet the other's */
};

enum align_move { ALIGN_BOTH, ALIGN_ONLY_A, ALIGN_ONLY_B };

struct alignment {
    uint8_t moves[2 * ALIGN_WINDOW]; /* enum align_move */
    int count;
    int equal, changed, unpaired;
    bool complete; /* false if the search gave up, and this is only its best beginning */
};

struct aligner;

struct aligner *aligner_new(void);
/* Makes it as new, for another pair of traces. */
void aligner_reset(struct aligner *aligner);
void aligner_free(struct aligner *aligner);

/* Aligns a beginning of the stretches: all of them if it can, and never nothing unless both are
 * empty. The result lasts until the next call. All calls together take time in proportion to the
 * draws that they align. */
const struct alignment *aligner_run(struct aligner *aligner, struct stretch a, struct stretch b);

#endif
