/* Two draw traces or field dumps, with a form feed between them. */
#include <string.h>

#include "replay/diff/states.h"
#include "replay/diff/trace.h"
#include "tests/fuzz/common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *feed = size ? memchr(data, '\f', size) : NULL;
    if (!feed)
        return 0;
    size_t first = (size_t)(feed - data);
    const char *a = fuzz_file(0, data, first), *b = fuzz_file(1, feed + 1, size - first - 1);

    struct trace_sites sites;
    struct trace_diff draws;
    INSIST(trace_sites_open(&sites, NULL) == KARST_OK);
    if (trace_compare(a, b, (const char *[]){NULL}, &sites, &draws, NULL) == KARST_OK)
        INSIST(draws.draws[1] - draws.draws[0] ==
               draws.counts[FAULT_EXTRA] - draws.counts[FAULT_MISSING]);
    trace_sites_rank(&sites);
    trace_sites_close(&sites);

    struct states_diff states;
    states_compare(a, b, &states, NULL);
    states_diff_free(&states);
    return 0;
}
