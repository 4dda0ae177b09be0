/* The program's one source of time, and its one way to wait. A test gives the loop a clock of its
 * own, whose wait moves the time on instead of sleeping. */
#ifndef CLI_LOOP_CLOCK_H
#define CLI_LOOP_CLOCK_H

#include <poll.h>

#include "core/base.h"

#define CLOCK_NEVER INT64_MAX

struct clock {
    /* Microseconds that only go forward, from no time in particular but above 0. */
    int64_t (*now_us)(struct clock *clock);
    /* Waits as poll() does, at most until a time, which may be CLOCK_NEVER. */
    void (*wait)(struct clock *clock, struct pollfd *fds, int count, int64_t until_us);
};

/* CLOCK_MONOTONIC and poll(). */
extern struct clock system_clock;

#endif
