/* Two draw traces, with a form feed between them. */
#include "replay/diff/trace.h"
#include "tests/fuzz/common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const ignored[] = {"spark*", NULL};
    static struct trace_sites sites;
    static struct trace_comparer *comparer;
    if (!comparer)
        INSIST(!trace_sites_open(&sites, NULL) && (comparer = trace_comparer_new(ignored, &sites)));

    struct log_reader readers[2];
    struct trace_diff diff;
    if (fuzz_logs(readers, data, size) &&
        trace_compare(comparer, readers, &diff, NULL) == KARST_OK) {
        const struct trace_totals *a = &diff.totals[A], *b = &diff.totals[B];
        INSIST(b->draws - b->ignored.count - a->draws + a->ignored.count ==
               diff.counts[FAULT_EXTRA] - diff.counts[FAULT_MISSING]);
        INSIST(diff.same == (faults_total(diff.counts) == 0));
    }
    log_close_pair(readers);
    trace_sites_rank(&sites);
    trace_sites_clear(&sites);
    return 0;
}
