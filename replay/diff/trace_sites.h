/* The functions at fault in traces that differ. */
#ifndef REPLAY_DIFF_TRACE_SITES_H
#define REPLAY_DIFF_TRACE_SITES_H

#include "core/bytes.h"
#include "replay/diff/trace_line.h"

enum { SITE_NAME_MAX = 255, SITES_MAX = 32768 };

enum fault_kind { FAULT_EXTRA, FAULT_MISSING, FAULT_EARLY, FAULT_LATE, FAULT_CHANGED, FAULT_KINDS };

struct trace_site {
    char function[SITE_NAME_MAX + 1];
    int64_t counts[FAULT_KINDS];
    uint32_t order; /* of first appearance */
};

struct trace_sites {
    struct trace_site *list;
    uint32_t count;
    uint32_t *slots; /* a hash table of indices into the list, plus 1 */
};

enum karst_status trace_sites_open(struct trace_sites *sites, struct karst_error *error);
void trace_sites_clear(struct trace_sites *sites);
void trace_sites_close(struct trace_sites *sites);

/* A function's entry, made if need be. Past SITES_MAX functions, the rest share the last entry. */
struct trace_site *trace_sites_find(struct trace_sites *sites, struct slice function);
/* Sorts by number of faults, most first, and drops the functions with none. trace_sites_find()
 * cannot be used again until trace_sites_clear(). */
void trace_sites_rank(struct trace_sites *sites);

static inline int64_t faults_total(const int64_t counts[FAULT_KINDS])
{
    int64_t total = 0;
    for (int kind = 0; kind < FAULT_KINDS; kind++)
        total += counts[kind];
    return total;
}

/* A draw that only one trace has at its place. It may turn out to have moved. */
struct unpaired_draw {
    uint64_t call, whole; /* as in struct token */
    int64_t place;        /* in the alignment */
    int64_t index, turn;  /* in A, where it is or would be; in its own trace */
    struct trace_site *site;
    enum fault_kind kind; /* FAULT_EXTRA or FAULT_MISSING */
    bool paired;
};

/* Pairs the draws that moved, and adds all of the draws to `counts` and to their sites. */
void unpaired_draws_count(struct unpaired_draw *unpaired, size_t count,
                          int64_t counts[FAULT_KINDS]);

#endif
