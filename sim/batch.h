/* A batch plays numbered trials on many threads, with the result of playing them in order on one.
 *
 * Threads take runs of trials as they come free, and what they find is gathered in the order of
 * the trials. However a batch ends, it has counted every trial before some number and none after:
 * the failure that it reports is the first, and one that was stopped can go on where it left off.
 */
#ifndef SIM_BATCH_H
#define SIM_BATCH_H

#include "replay/check/subprocess.h"
#include "sim/tally.h"

/* Only `columns` and `play` are needed. */
struct trials {
    int columns;
    void *context;

    /* Each thread has a worker: zeroed memory, kept from open() to close(). `activity` is NULL
     * unless the trials are isolated. */
    size_t worker_size;
    enum karst_status (*open)(void *context, void *worker, volatile struct activity *activity,
                              struct karst_error *error);
    void (*close)(void *worker);

    /* Fills in every column of the row, from the index alone. It may also append to `notes`. */
    enum karst_status (*play)(void *context, void *worker, uint64_t index, int64_t *row,
                              struct buffer *notes, struct karst_error *error);
    /* A faster way, for trials that need no notes: adds some from `first` on to a tally, and gives
     * how many. If that is 0, the first is left to play(). */
    uint64_t (*play_many)(void *context, void *worker, uint64_t first, uint64_t end, int64_t *row,
                          struct tally *tally);
    /* With `sample_columns` among the columns: gives the last trial's values of them, and no rows.
     */
    int sample_columns;
    const struct tally *(*samples)(void *worker);
    /* Gets the notes of whole trials, a failed one's included, in order and one call at a time. */
    enum karst_status (*keep)(void *context, struct cursor notes, struct karst_error *error);

    /* With this function the trials are isolated: each worker is in a subprocess, and must keep its
     * activity's `game` at the index. It hears of the first crash, once every trial before that has
     * been counted, and gives the batch's status. `alone` says that the trial crashes by itself. */
    enum karst_status (*crashed)(void *context, const struct crash *crash, bool alone,
                                 struct karst_error *error);
    /* Comes instead for a crash in a bot's loop. Workers are then opened anew, and must use none.
     */
    void (*avoid_loops)(void *context);
    struct time_limit limit;
    _Atomic int64_t *shared; /* a number that keep() may change and isolated workers need to see */
};

/* How the caller follows a batch. All of it is optional. */
struct watch {
    bool (*stop)(void); /* every thread asks after each call that plays; once true, it stays so */
    /* Is called ten times a second on the caller's thread, with the trials counted in this run. */
    void (*tick)(void *context, uint64_t counted);
    void *context;
};

enum karst_status trials_open_tally(const struct trials *trials, struct tally *tally,
                                    struct karst_error *error);

struct batch;

enum karst_status batch_open(struct batch **opened, const struct trials *trials, int threads,
                             const struct watch *watch, struct karst_error *error);
void batch_close(struct batch *batch);

/* Adds trials `first` to `end` - 1 to a tally, or as many as come before a failure or a stop. */
enum karst_status batch_run(struct batch *batch, uint64_t first, uint64_t end, struct tally *tally,
                            struct karst_error *error);

/* Gives where part `part` begins, when `count` trials are shared evenly among `parts`. */
static inline uint64_t batch_share(uint64_t count, uint32_t part, uint32_t parts)
{
    return count / parts * part + count % parts * part / parts;
}

/* Gives seconds on a clock that never steps. */
double batch_clock_s(void);

#endif
