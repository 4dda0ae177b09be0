/* The events of one step, in the order in which they happened. */
#ifndef CORE_EVENTS_H
#define CORE_EVENTS_H

#include "core/base.h"

enum { EVENTS_MAX = 1024, EVENTS_MAX_ARGS = 8192 };

struct karst_events {
    int count, args_used;
    bool overflowed;
    struct karst_event list[EVENTS_MAX];
    int32_t args[EVENTS_MAX_ARGS];
};

static inline void events_clear(struct karst_events *events)
{
    if (events) {
        events->count = events->args_used = 0;
        events->overflowed = false;
    }
}

#endif
