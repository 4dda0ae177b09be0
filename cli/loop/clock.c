#include "cli/loop/clock.h"

#include <limits.h>
#include <time.h>

static int64_t now_us(struct clock *clock)
{
    (void)clock;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* The time is rounded up, since waking early would only mean waiting again. */
static void wait_until(struct clock *clock, struct pollfd *fds, int count, int64_t until_us)
{
    int64_t left_ms =
        until_us == CLOCK_NEVER ? -1 : (max64(until_us - now_us(clock), 0) + 999) / 1000;
    poll(fds, (nfds_t)count, (int)min64(left_ms, INT_MAX));
}

struct clock system_clock = {now_us, wait_until};
