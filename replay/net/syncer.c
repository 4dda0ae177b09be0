#include "replay/net/syncer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* EINVAL is how a device such as /dev/null says that it has no disk. */
static void *sync_file(void *context)
{
    struct syncer *syncer = context;
    if (fsync(syncer->fd) != 0 && errno != EINVAL)
        syncer->failure = errno;
    close(syncer->fd);
    syncer->is_busy = false;
    return NULL;
}

void syncer_finish(struct syncer *syncer)
{
    if (syncer->has_thread)
        pthread_join(syncer->thread, NULL);
    syncer->has_thread = false;
}

int syncer_start(struct syncer *syncer, int fd)
{
    syncer_finish(syncer);
    if (syncer->failure)
        return syncer->failure;
    if ((syncer->fd = fcntl(fd, F_DUPFD_CLOEXEC, 0)) < 0)
        return errno;

    /* Signals stay with the caller's threads. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    syncer->is_busy = true;
    syncer->has_thread = pthread_create(&syncer->thread, NULL, sync_file, syncer) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!syncer->has_thread)
        sync_file(syncer);
    return 0;
}
