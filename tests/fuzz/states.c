/* Two dumps of fields, with a form feed between them. */
#include "replay/diff/states.h"
#include "replay/diff/text_kind.h"
#include "tests/fuzz/common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct log_reader readers[2];
    struct states_diff diff = {0};
    if (fuzz_logs(readers, data, size)) {
        text_kind_of(readers);
        if (states_compare(readers, (const char *[]){"m*e", NULL}, &diff, NULL) == KARST_OK) {
            INSIST((diff.verdict == STATES_FIELDS) == (diff.changes.count > 0));
            INSIST((diff.verdict == STATES_SAME) == (diff.lines[A] + diff.lines[B] == 0));
        }
    }
    states_diff_free(&diff);
    log_close_pair(readers);
    return 0;
}
