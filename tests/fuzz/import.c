/* JSON lines: whatever imports must verify. */
#include "replay/text/import.h"
#include "replay/playback/verify.h"
#include "tests/fuzz/common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct lines lines;
    struct writer writer;
    lines_from_bytes(&lines, data, size);
    writer_in_memory(&writer);
    if (import_jsonl(&lines, karst_games(), &writer, NULL) == KARST_OK) {
        struct playback p;
        playback_open_bytes(&p, writer.pending.data, writer.pending.size, karst_games(), RUN_QUIET);
        verify_file(&p, NULL);
        INSIST(playback_close(&p, NULL) == KARST_OK);
    }
    writer_close(&writer);
    return 0;
}
