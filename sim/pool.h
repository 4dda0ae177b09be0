/* Threads that wait for a numbered job, and share it with the thread that brings it. A batch starts
 * its threads for each run, which is too slow for a job that takes microseconds. */
#ifndef SIM_POOL_H
#define SIM_POOL_H

#include "core/base.h"

struct pool;

/* Does the items from `first` to `end` - 1. Threads are numbered from 0, the caller's. */
typedef void pool_job(void *context, int thread, size_t first, size_t end);

/* `threads` counts the caller's. If the system allows fewer, those do all the work. */
enum karst_status pool_open(struct pool **opened, int threads, struct karst_error *error);
/* NULL is allowed. */
void pool_close(struct pool *pool);
/* Returns once all `count` items are done. */
void pool_run(struct pool *pool, pool_job *job, void *context, size_t count);

#endif
