/* A bot's program as one thread sees it: shared by that thread's seats, started when it is first
 * needed, and started again after it has failed.
 *
 * Messages are queued until an answer is wanted. A failure sticks until program_revive(). */
#ifndef SIM_BOTS_EXEC_PROGRAM_H
#define SIM_BOTS_EXEC_PROGRAM_H

#include <jansson.h>
#include <pthread.h>

#include "core/bytes.h"
#include "sim/bots/exec/child.h"

struct program {
    unsigned playing; /* the seats that it has been told are in a game */
    enum karst_status status;
    struct karst_error fault;

    /* Private. */
    struct child child;
    struct buffer queue;
    pthread_t thread;
    int users;
    struct program *next;
    char command[];
};

/* The calling thread's program for a command, in exchange for `held`, which may be NULL. Returns
 * NULL if memory ran out. */
struct program *program_share(struct program *held, const char *command, int64_t limit_ms);
void program_release(struct program *program);

/* Takes over the message; NULL means that memory ran out. */
void program_tell(struct program *program, json_t *message);
/* Its next line, or NULL if it has failed. */
char *program_hear(struct program *program);

/* Stops it, for the reason that the caller has put in `fault`. */
void program_fail(struct program *program, enum karst_status status);
void program_revive(struct program *program);

#endif
