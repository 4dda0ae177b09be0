/* Work that threads only make faster: what they leave undone, the caller's thread does. */
#ifndef SIM_IN_ORDER_H
#define SIM_IN_ORDER_H

#include "sim/batch.h"

/* Runs trials from 0 for their notes alone. It stops in silence at `end`, at the first trial that
 * fails, or when threads or memory run out. */
void trials_attempt(const struct trials *trials, uint64_t end, int threads);

/* Numbered jobs, each with a result of a fixed size. */
struct jobs {
    size_t count, result_size;
    void *context;
    /* Fills in a zeroed result, on any thread. */
    void (*work)(void *context, size_t index, void *result);
    /* Gets each result in order, one call at a time, on any thread. */
    void (*deliver)(void *context, size_t index, const void *result);
};

/* With one thread, it is all done on the caller's. It fails only for want of memory. */
enum karst_status jobs_run(const struct jobs *jobs, int threads, struct karst_error *error);

#endif
