/* The event loop, on a clock that never sleeps. */
#include <unistd.h>

#include "cli/loop/loop.h"
#include "tests/support/clock.h"
#include "tests/support/test.h"

struct counter {
    struct loop_ticker ticker;
    struct loop_source source, *victim;
    int64_t ticks, calls;
    int fd;
};

static void count_ticks(void *context, int64_t count)
{
    struct counter *counter = context;
    counter->ticks += count;
    counter->calls++;
}

TEST(ticks_do_not_drift_however_late_they_are_served)
{
    struct skipping_clock clock = skipping_clock();
    clock.late_us = 70000;
    struct loop loop = LOOP(&clock.clock);
    struct counter counter = {.ticker = {.tick = count_ticks, .context = &counter}};
    loop_start_ticker(&loop, &counter.ticker, 50000);
    while (clock.now_us < INT64_C(3600000000))
        loop_once(&loop);
    assert_int_equal(counter.ticks, (clock.now_us - 1) / 50000);
    require(counter.calls < counter.ticks);

    int64_t ticks = counter.ticks;
    loop_stop_ticker(&loop, &counter.ticker);
    loop_once_until(&loop, clock.now_us + 1000000);
    assert_int_equal(counter.ticks, ticks);
}

static void watch(void *counter, struct loop *loop)
{
    loop_watch(loop, ((struct counter *)counter)->fd, POLLIN);
}

static void read_and_remove(void *context, struct loop *loop)
{
    struct counter *counter = context;
    char byte;
    counter->calls++;
    if (loop_ready(loop, counter->fd) && read(counter->fd, &byte, 1) == 1)
        loop_remove(loop, counter->victim);
}

TEST(a_descriptor_ends_the_wait_and_a_source_may_remove_the_next)
{
    int ends[2];
    require(pipe(ends) == 0);
    struct skipping_clock clock = skipping_clock();
    struct loop loop = LOOP(&clock.clock);
    struct counter second = {.source = {.serve = read_and_remove, .context = &second}, .fd = -2};
    struct counter first = {.source = {watch, read_and_remove, .context = &first},
                            .victim = &second.source,
                            .fd = ends[0]};
    loop_add(&loop, &first.source);
    loop_add(&loop, &second.source);
    loop_add(&loop, &first.source);
    loop_once_until(&loop, 500);
    require(clock.now_us == 500 && first.calls == 1 && second.calls == 1);
    require(write(ends[1], "", 1) == 1);
    loop_once(&loop);
    require(clock.now_us == 500 && first.calls == 2 && second.calls == 1);
    close(ends[0]);
    close(ends[1]);
}
