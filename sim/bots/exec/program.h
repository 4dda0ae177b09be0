/* One thread's instance of a bot's program. It is shared by that thread's seats, started when it is
 * first needed, and restarted after a failure.
 *
 * Messages are queued until an answer is wanted. After a failure, calls do nothing until
 * program_clear_failure(). */
#ifndef SIM_BOTS_EXEC_PROGRAM_H
#define SIM_BOTS_EXEC_PROGRAM_H

#include <jansson.h>
#include <pthread.h>

#include "core/bytes.h"
#include "sim/bots/exec/child.h"

struct bot_program {
    unsigned playing; /* the seats that it has been told are in a game */
    enum karst_status status;
    struct karst_error fault;

    /* Private. */
    struct child_process child;
    struct buffer queue;
    pthread_t thread;
    int users;
    struct bot_program *next;
    char command[];
};

/* Returns the calling thread's program for a command, and releases `held`, which may be NULL, if
 * that is another. Returns NULL if memory ran out. */
struct bot_program *program_acquire(struct bot_program *held, const char *command,
                                    int64_t limit_ms);
void program_release(struct bot_program *program);

/* Queues a message and releases it. NULL counts as running out of memory. */
void program_send(struct bot_program *program, json_t *message);
/* Returns the program's next line, or NULL if it has failed. */
char *program_receive(struct bot_program *program);

/* Stops the program, for the reason that the caller has put in `fault`. */
void program_fail(struct bot_program *program, enum karst_status status);
void program_clear_failure(struct bot_program *program);

#endif
