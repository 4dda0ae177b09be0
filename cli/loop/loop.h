/* The event loop. Screens, links, uploads and timers are all sources on it, and none of them waits
 * for anything itself. Whoever runs a command turns it:
 *
 *     while (!done)
 *         loop_once(loop);
 *
 * A round asks every source what to wait for, waits, and then serves every source in the order in
 * which they were added. The first Ctrl-C ends a wait too: see interrupted(). */
#ifndef CLI_LOOP_LOOP_H
#define CLI_LOOP_LOOP_H

#include <sys/select.h>

#include "cli/loop/clock.h"

enum { LOOP_MAX_FDS = 320 };

struct loop;

/* Either function may be NULL. Both may add and remove sources, but must not turn the loop. */
struct loop_source {
    /* Says what to wait for, with loop_watch() and loop_wake_at(). */
    void (*prepare)(void *context, struct loop *loop);
    /* Does whatever can be done without waiting. It is called every round. */
    void (*serve)(void *context, struct loop *loop);
    void *context;
    struct loop_source *next; /* private */
};

struct loop {
    struct clock *clock;

    /* Private. */
    struct loop_source *sources, *following;
    struct pollfd fds[LOOP_MAX_FDS];
    int fd_count;
    int64_t wake_us;
    bool saw_interrupt;
};

#define LOOP(its_clock) ((struct loop){.clock = (its_clock)})

/* Adding a source that is there, or removing one that is not, does nothing. */
void loop_add(struct loop *loop, struct loop_source *source);
void loop_remove(struct loop *loop, struct loop_source *source);
void loop_once(struct loop *loop);
/* The same, waiting no later than a time. */
void loop_once_until(struct loop *loop, int64_t until_us);

int64_t loop_now_us(const struct loop *loop);

/* For prepare(). Both last for one round. */
void loop_watch(struct loop *loop, int fd, short events);
void loop_wake_at(struct loop *loop, int64_t at_us);
/* loop_watch() for a library that names its descriptors as select() takes them. */
struct loop_fd_sets {
    fd_set reads, writes, faults;
    int last; /* the highest in any of them, or -1 */
};
void loop_watch_sets(struct loop *loop, const struct loop_fd_sets *sets);
/* For serve(): what poll() said of a descriptor, or 0 if it was not watched. */
short loop_ready(const struct loop *loop, int fd);

/* Ticks at a steady rate. They do not drift, however late each is served. */
struct loop_ticker {
    /* `count` is more than 1 if the loop has fallen behind. */
    void (*tick)(void *context, int64_t count);
    void *context;

    /* Private. */
    struct loop_source source;
    int64_t period_us, next_us;
};

/* The first tick comes one period from now. Starting a ticker that runs sets its period anew. */
void loop_start_ticker(struct loop *loop, struct loop_ticker *ticker, int64_t period_us);
void loop_stop_ticker(struct loop *loop, struct loop_ticker *ticker);

#endif
