/* Recordings, with their checks mended first so that changes get past them. Each is verified, and
 * then sought in, which restores its keyframes. */
#include <stdlib.h>

#include "replay/playback/seek.h"
#include "replay/playback/verify.h"
#include "tests/fuzz/common/fuzz.h"

static void mend(uint8_t *bytes, size_t size)
{
    uint64_t chain = short_hash(0, bytes, PREAMBLE_SIZE);
    for (size_t at = PREAMBLE_SIZE; size - at >= RECORD_HEAD_SIZE + RECORD_TAIL_SIZE;) {
        bool is_short = bytes[MAGIC_SIZE] == FORMAT_WITH_SUMS && (bytes[at] & 0xc0) == SHORT_TURN;
        size_t head = is_short ? SHORT_HEAD_SIZE : RECORD_HEAD_SIZE;
        size_t tail = is_short ? SHORT_TAIL_SIZE : RECORD_TAIL_SIZE;
        size_t length = head + (is_short ? (size_t)bytes[at] - SHORT_TURN + SUM_SIZE
                                         : (size_t)load_fixed(bytes + at + 1, 3));
        store_fixed(bytes + at + head / 2, ~load_fixed(bytes + at, head / 2), head / 2);
        if (length > size - at - tail)
            return;
        chain = short_hash(chain, bytes + at, length);
        store_fixed(bytes + at + length, chain, tail);
        at += length + tail;
    }
}

static enum karst_status show(void *context, struct playback *p, struct karst_error *error)
{
    (void)context;
    if (p->record.type == RECORD_STEP && p->run.turn > 0)
        fuzz_show(&p->run, &p->step);
    return p->games < 20 ? KARST_OK : fail(error, KARST_REFUSED, "enough");
}

static void show_sought(void *context, struct playback *p)
{
    show(context, p, NULL);
}

static void seek_about(const uint8_t *bytes, size_t size)
{
    struct seek seek;
    if (seek_open(&seek, fuzz_file(0, bytes, size), karst_games(), 0, NULL) == KARST_OK) {
        struct karst_session session;
        seek_open_session(&seek, &session);
        seek.on_record = show_sought;
        int64_t notable;
        if (seek_to(&seek, RUN_MAX_TURNS, 1, NULL) || seek_to(&seek, seek.turns / 2, 1, NULL) ||
            seek_notable(&seek, seek.turns, -1, &notable, NULL))
            abort(); /* trouble in a recording shortens it, and never fails a seek */
        session_close(&session);
    }
    seek_close(&seek);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer bytes = {0};
    put_bytes(&bytes, data, size);
    if (size > PREAMBLE_SIZE)
        mend(bytes.data, size);
    for (int lenient = 0; lenient <= 1; lenient++) {
        struct playback p;
        playback_open_bytes(&p, bytes.data, size, karst_games(), RUN_WITH_EVENTS);
        p.lenient = lenient;
        verify_file(&p, &(struct watcher){show, NULL});
        playback_close(&p, NULL);
    }
    seek_about(bytes.data, size);
    buffer_free(&bytes);
    return 0;
}
