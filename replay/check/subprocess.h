/* Runs somebody's game in a forked process, where a crash or an endless loop harms nothing else.
 *
 * The process starts with a copy of the caller's memory and answers requests. It keeps an activity
 * up to date in shared memory, from which the caller learns where it died or that it is stuck. This
 * guards against mistakes, and is no sandbox. */
#ifndef REPLAY_CHECK_SUBPROCESS_H
#define REPLAY_CHECK_SUBPROCESS_H

#include <sys/types.h>

#include "core/activity.h"
#include "core/bytes.h"

/* A process is stuck once its activity has stood still for `cpu_ms` of processor time, or for three
 * times as long by the clock, as in a deadlock. */
struct time_limit {
    int64_t cpu_ms; /* 0 is no limit */
    bool may_wait;  /* only processor time counts, since it waits for other programs */
};

/* How a process came to an end. */
struct crash {
    struct activity at;
    int64_t stuck_ms; /* the limit that it broke, or 0 if it ended by itself */
    int wait_status;
};

/* A zeroed one is stopped. */
struct subprocess {
    pid_t pid;
    int socket;
    volatile struct activity *activity;
    bool (*stop)(void);
    struct crash crash;
};

typedef void subprocess_server(void *context, struct cursor request, struct buffer *reply,
                               volatile struct activity *activity);

/* No other thread may be running. With a `stop`, the process leaves Ctrl-C to the caller. */
enum karst_status subprocess_start(struct subprocess *process, subprocess_server *serve,
                                   void *context, bool (*stop)(void), struct karst_error *error);
/* Replaces `reply` with the answer to a request. Any failure stops the process: KARST_DIVERGED if
 * it crashed or was stuck, which fills in process->crash, and KARST_UNFINISHED if stop() asked. */
enum karst_status subprocess_call(struct subprocess *process, const void *request, size_t size,
                                  struct time_limit limit, struct buffer *reply,
                                  struct karst_error *error);
void subprocess_stop(struct subprocess *process);

/* Gives a limit for seeing whether a crash happens again, which need not be as patient. */
struct time_limit crash_retry_limit(const struct crash *crash, struct time_limit limit);
/* Writes "apply() crashed (Segmentation fault)". `bot` is the name of bot number crash->at.bot. */
void crash_say(struct karst_text *text, const struct crash *crash, const char *bot);

#endif
