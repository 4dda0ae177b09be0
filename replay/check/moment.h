/* A moment is all that the rules have made of a game, at turn 0 or after a step. */
#ifndef REPLAY_CHECK_MOMENT_H
#define REPLAY_CHECK_MOMENT_H

#include "replay/check/script.h"

enum { MOMENT_MAX_DRAWS = 256 };

/* The fields are not here, but in the run. */
struct moment {
    bool refused; /* the step was, and the rest is zero */
    int outcome;
    unsigned due;
    uint64_t scores, events; /* hashes; the second is 0 in a run without events */
    uint32_t draw_count;
    struct draw draws[MOMENT_MAX_DRAWS]; /* the first of the step's */
};

/* A moment in a few bytes. */
struct fingerprint {
    uint64_t rules, events;
};

/* Adds a draw to the moment at `context`, as a tracer's drew(). */
void moment_add_draw(void *context, const struct draw *draw);
/* Fills in the rest, after a step that was not refused. Scores are taken only if it is the `last`.
 */
void moment_take(struct moment *moment, struct script_run *playing, bool last);

struct fingerprint moment_fingerprint(const struct moment *moment, const struct run *run);
bool fingerprints_agree(struct fingerprint a, struct fingerprint b);

/* How a moment of the baseline differs from the same moment of a variation. */
struct difference {
    char what[KARST_MAX_PATH + 64]; /* "pot (5, then 7)" */
    char extra_draw[160];           /* the first that only the baseline makes, if it makes more */
    bool has_pointer;               /* to memory that can be written, in the state */
    size_t pointer_offset;
};

/* The first writes a moment with its fields, for another process to give to the second. */
void moment_encode(const struct moment *moment, const struct run *run, struct buffer *out);
struct difference moment_compare(const struct moment *moment, const struct run *run,
                                 struct cursor other);

#endif
