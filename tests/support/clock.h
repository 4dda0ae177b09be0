/* A clock for a loop on which waiting takes no time: if no descriptor is ready, it skips ahead. */
#ifndef TESTS_SUPPORT_CLOCK_H
#define TESTS_SUPPORT_CLOCK_H

#include "cli/loop/clock.h"

struct skipping_clock {
    struct clock clock;
    int64_t now_us;
    int64_t late_us; /* how far each skip overshoots */
};

struct skipping_clock skipping_clock(void);

/* The real time, for deadlines in tests that wait on another process. */
int64_t clock_ms(void);

#endif
