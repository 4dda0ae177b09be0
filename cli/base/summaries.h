/* Gets the summaries of recordings, from the cache or else by replaying them. */
#ifndef CLI_BASE_SUMMARIES_H
#define CLI_BASE_SUMMARIES_H

#include "cli/base/summary_cache.h"

typedef void summary_taker(void *context, const struct listed *file, const struct summary *summary);

/* Gives `take` the summary of each file, in order and one call at a time. */
enum karst_status summaries_each(const struct listing *listing, int threads, summary_taker *take,
                                 void *context, struct karst_error *error);

/* One summary, a piece at a time, for a caller with other work to do. A zeroed task may be closed,
 * and closing zeroes it. */
struct summary_task {
    struct summary summary; /* it has `ruled_out` as soon as the task is open */
    bool is_open, is_whole;
    struct cache_slot slot;
    struct playback playback;
};

void summary_task_open(struct summary_task *task, const char *path,
                       const struct karst_game *const *games);
/* Replays up to so many records. True once the summary is whole. */
bool summary_task_continue(struct summary_task *task, uint64_t max_records);
void summary_task_close(struct summary_task *task);

#endif
