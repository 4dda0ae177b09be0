/* Waits for the disk on a thread of its own, so that a turn never does. */
#ifndef REPLAY_NET_SYNCER_H
#define REPLAY_NET_SYNCER_H

#include <pthread.h>
#include <stdatomic.h>

#include "core/base.h"

/* Zeroed, it is idle. */
struct syncer {
    pthread_t thread;
    bool has_thread;
    atomic_bool is_busy;
    int fd;      /* its own duplicate */
    int failure; /* the errno of the latest sync, or 0 */
};

/* Begins to sync a file. It waits for the last sync, so do not call it while that `is_busy`. Gives
 * the errno of one that has failed, or 0. */
int syncer_start(struct syncer *syncer, int fd);
/* Waits for the last sync. */
void syncer_finish(struct syncer *syncer);

#endif
