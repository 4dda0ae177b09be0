/* Any two texts, with a form feed between them. Those of an odd size have keys to ignore. */
#include "replay/diff/logs/logs.h"
#include "tests/fuzz/common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *ignored[] = {size % 2 ? "T" : NULL, "m*.h?", "time", NULL};
    struct log_reader readers[2];
    struct logs_diff diff = {0};
    if (fuzz_logs(readers, data, size) && logs_compare(readers, ignored, &diff, NULL) == KARST_OK) {
        INSIST(diff.same == (diff.changes.count == 0));
        INSIST(diff.same == (diff.lines[A].number + diff.lines[B].number == 0));
    }
    logs_diff_free(&diff);
    log_close_pair(readers);
    return 0;
}
