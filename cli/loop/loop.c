#include "cli/loop/loop.h"

#include <assert.h>

#include "cli/base/interrupt.h"

/* Where the list points to a source, or else its end. */
static struct loop_source **link_to(struct loop *loop, const struct loop_source *source)
{
    struct loop_source **link = &loop->sources;
    while (*link && *link != source)
        link = &(*link)->next;
    return link;
}

void loop_add(struct loop *loop, struct loop_source *source)
{
    struct loop_source **link = link_to(loop, source);
    if (*link)
        return;
    source->next = NULL;
    *link = source;
    loop->wake_us = 0; /* if this round's prepare() calls are over, it must not be left waiting */
}

void loop_remove(struct loop *loop, struct loop_source *source)
{
    struct loop_source **link = link_to(loop, source);
    if (!*link)
        return;
    *link = source->next;
    if (loop->following == source)
        loop->following = source->next;
}

int64_t loop_now_us(const struct loop *loop)
{
    return loop->clock->now_us(loop->clock);
}

void loop_watch(struct loop *loop, int fd, short events)
{
    assert(loop->fd_count < LOOP_MAX_FDS);
    loop->fds[loop->fd_count++] = (struct pollfd){fd, events, 0};
}

void loop_watch_sets(struct loop *loop, const struct loop_fd_sets *sets)
{
    for (int fd = 0; fd <= sets->last; fd++) {
        int events =
            (FD_ISSET(fd, &sets->reads) ? POLLIN : 0) | (FD_ISSET(fd, &sets->writes) ? POLLOUT : 0);
        if (events)
            loop_watch(loop, fd, (short)events);
    }
}

void loop_wake_at(struct loop *loop, int64_t at_us)
{
    loop->wake_us = min64(loop->wake_us, at_us);
}

short loop_ready(const struct loop *loop, int fd)
{
    int events = 0;
    for (int i = 0; i < loop->fd_count; i++)
        events |= loop->fds[i].fd == fd ? loop->fds[i].revents : 0;
    return (short)events;
}

static void call_sources(struct loop *loop, bool serving)
{
    for (struct loop_source *source = loop->sources; source; source = loop->following) {
        void (*call)(void *, struct loop *) = serving ? source->serve : source->prepare;
        loop->following = source->next;
        if (call)
            call(source->context, loop);
    }
}

/* The interrupt's descriptor stays readable, so it is watched only until that has been seen. */
void loop_once_until(struct loop *loop, int64_t until_us)
{
    loop->fd_count = 0;
    loop->wake_us = until_us;
    if (!loop->saw_interrupt)
        loop_watch(loop, interrupt_fd(), POLLIN);
    call_sources(loop, false);
    loop->clock->wait(loop->clock, loop->fds, loop->fd_count, loop->wake_us);
    loop->saw_interrupt = interrupted();
    call_sources(loop, true);
}

void loop_once(struct loop *loop)
{
    loop_once_until(loop, CLOCK_NEVER);
}

static void prepare_ticker(void *ticker, struct loop *loop)
{
    loop_wake_at(loop, ((struct loop_ticker *)ticker)->next_us);
}

static void serve_ticker(void *context, struct loop *loop)
{
    struct loop_ticker *ticker = context;
    int64_t late_us = loop_now_us(loop) - ticker->next_us;
    if (late_us < 0)
        return;
    int64_t count = 1 + late_us / ticker->period_us;
    ticker->next_us += count * ticker->period_us;
    ticker->tick(ticker->context, count);
}

void loop_start_ticker(struct loop *loop, struct loop_ticker *ticker, int64_t period_us)
{
    ticker->period_us = period_us;
    ticker->next_us = loop_now_us(loop) + period_us;
    ticker->source.prepare = prepare_ticker;
    ticker->source.serve = serve_ticker;
    ticker->source.context = ticker;
    loop_add(loop, &ticker->source);
}

void loop_stop_ticker(struct loop *loop, struct loop_ticker *ticker)
{
    loop_remove(loop, &ticker->source);
}
