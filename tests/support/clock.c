#include "tests/support/clock.h"

static int64_t now_us(struct clock *clock)
{
    return ((struct skipping_clock *)clock)->now_us;
}

static void skip(struct clock *clock, struct pollfd *fds, int count, int64_t until_us)
{
    struct skipping_clock *skipping = (struct skipping_clock *)clock;
    if (poll(fds, (nfds_t)count, 0) == 0 && until_us > skipping->now_us)
        skipping->now_us = until_us + skipping->late_us;
}

struct skipping_clock skipping_clock(void)
{
    return (struct skipping_clock){{now_us, skip}, .now_us = 1};
}

int64_t clock_ms(void)
{
    return system_clock.now_us(&system_clock) / 1000;
}
