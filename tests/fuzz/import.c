/* JSON lines: whatever imports must verify. */
#include "replay/text/import.h"
#include "replay/playback/verify.h"
#include "tests/fuzz/common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct lines lines;
    struct writer writer;
    INSIST(lines_open(&lines, fuzz_file(0, data, size), NULL) == KARST_OK);
    writer_in_memory(&writer);
    if (import_jsonl(&lines, karst_games(), &writer, NULL) == KARST_OK) {
        struct playback p;
        playback_open_bytes(&p, writer.pending.data, writer.pending.size, karst_games(), RUN_QUIET);
        verify_file(&p, NULL);
        INSIST(playback_close(&p, NULL) == KARST_OK);
    }
    writer_close(&writer);
    lines_close(&lines);
    return 0;
}
