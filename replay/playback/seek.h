/* Going to any turn of a recording, backwards or forwards, at once.
 *
 * Opening plays the game through, checking it, and keeps snapshots at even intervals. Whenever they
 * outgrow their room every other one is dropped, so memory is bounded however long the game is.
 *
 * A turn takes in all that follows its inputs: joins, leaves, edits, chat and the end. */
#ifndef REPLAY_PLAYBACK_SEEK_H
#define REPLAY_PLAYBACK_SEEK_H

#include "replay/playback/verify.h"

enum { SEEK_MAX_SNAPSHOTS = 4096, SEEK_MAX_BYTES = 48 << 20 };

struct checkpoint;

struct seek {
    /* At the end of the turn last sought. Look at its run, note and ending, but do not drive it. */
    struct playback playback;
    void *before;   /* the state one turn earlier, for field_get(); at turn 0, the state itself */
    uint32_t turns; /* the last that can be reached */

    /* KARST_OK or KARST_UNFINISHED; or else why nothing after `turns` can be shown. */
    enum karst_status status;
    struct karst_error trouble;

    size_t snapshot_bytes;

    /* Private. */
    struct checkpoint **checkpoints;
    uint32_t checkpoint_count, interval;
    struct buffer notable; /* a bit for each turn */
    struct record header;
};

/* Opens game `number` of a file, at turn 0. One that is damaged or diverges later on still opens.
 * `path` must outlive the seek. A seek that is zeroed, or failed to open, may be closed. */
enum karst_status seek_open(struct seek *seek, const char *path,
                            const struct karst_game *const *games, uint64_t number,
                            struct karst_error *error);
void seek_close(struct seek *seek);

/* Goes to the end of a turn. The watcher looks at each of that turn's records while the run holds
 * its events, as transcript_record() needs; the tracer gets its draws. Either may be NULL. */
enum karst_status seek_to(struct seek *seek, uint32_t turn, const struct watcher *watcher,
                          const struct tracer *tracer, struct karst_error *error);

/* The nearest turn after `turn` (direction 1) or before it (-1) with a notable event, or -1. */
int64_t seek_notable(const struct seek *seek, uint32_t turn, int direction);

#endif
