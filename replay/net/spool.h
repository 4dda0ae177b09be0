/* Keeps a world's log: its latest bytes in memory, and the rest in a temporary file. */
#ifndef REPLAY_NET_SPOOL_H
#define REPLAY_NET_SPOOL_H

#include <stdio.h>

#include "core/net/config.h"

/* Zeroed, it is empty. Clearing its store frees all that it holds. */
struct spool {
    FILE *file;
    uint64_t spilled; /* bytes in the file */
    struct buffer tail;
};

struct net_store spool_store(struct spool *spool);

#endif
