/* Checks a trace of draws against ISAAC64, in bounded memory. */
#ifndef REPLAY_DIFF_AUDIT_AUDIT_H
#define REPLAY_DIFF_AUDIT_AUDIT_H

#include "replay/diff/audit/seed.h"

enum { AUDIT_START_REACH = 1000000, AUDIT_GAP_REACH = 10000 };
enum { AUDIT_LISTED_MAX = 100000, AUDIT_SHOWN_MAX = 12 };

/* `skipped` outputs were used just before the draw; or, if that is 0, its result is wrong. */
struct audit_fault {
    int64_t draw, skipped;
};

struct shown_fault {
    struct logged_draw draw;
    int64_t skipped;
    uint64_t expected;
    bool uses_none;
};

struct audit {
    uint64_t seed;
    enum seed_finding finding; /* Nothing was checked unless this is SEED_FOUND. */
    struct roll_totals totals;
    int64_t checked, wrong, skips, skipped;
    struct logged_draw lost; /* from which no later draws fit; its line is 0 if there is none */

    const struct audit_fault *faults; /* the first AUDIT_LISTED_MAX */
    size_t fault_count;
    struct shown_fault shown[AUDIT_SHOWN_MAX]; /* and the first of those */
    struct buffer storage;
};

static inline bool audit_ok(const struct audit *audit)
{
    return audit->finding == SEED_FOUND && audit->wrong + audit->skips == 0;
}

struct audit_request {
    bool has_seed;
    uint64_t seed;
    uint64_t seed_limit; /* without one, the seeds below this are tried */
    int start_reach, gap_reach;
};

/* The audit must be freed whatever this returns. */
enum karst_status audit_trace(struct log_reader *reader, const struct audit_request *request,
                              struct audit *audit, struct karst_error *error);
void audit_free(struct audit *audit);

#endif
