/* A trace of draws, audited with short searches. That of an odd size has no seed. */
#include "replay/diff/audit/audit.h"
#include "tests/fuzz/common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct audit_request request = {
        .has_seed = size % 2 == 0, .seed_limit = 1, .start_reach = 100, .gap_reach = 70};
    struct log_reader reader;
    struct audit audit = {0};
    if (log_open(&reader, fuzz_file(0, data, size), NULL) == KARST_OK &&
        audit_trace(&reader, &request, &audit, NULL) == KARST_OK && audit.finding == SEED_FOUND) {
        const struct roll_totals *totals = &audit.totals;
        INSIST(audit.checked + totals->derived.count + totals->unknown.count == totals->draws);
        INSIST(audit.wrong <= audit.checked && audit.skips <= audit.skipped);
    }
    audit_free(&audit);
    log_close(&reader);
    return 0;
}
