/* Runs a shell command and exchanges lines with it, with a time limit on every wait. It shares our
 * stderr. When a call fails, the child has been stopped, and the error says what it did, as in
 * "exited with status 1". */
#ifndef SIM_BOTS_EXEC_CHILD_H
#define SIM_BOTS_EXEC_CHILD_H

#include <sys/types.h>

#include "replay/text/lines.h"

struct child_process {
    pid_t pid;        /* 0 while it is not running */
    int64_t limit_ms; /* 0 for none */
    int to, from;
    int spare_reader; /* of `to`, so that no write to a dead child raises SIGPIPE */
    struct lines lines;
};

enum karst_status child_start(struct child_process *child, char *command,
                              struct karst_error *error);
enum karst_status child_write(struct child_process *child, const uint8_t *bytes, size_t size,
                              struct karst_error *error);
/* Gives the next line that is not blank, trimmed. It is valid until the next call. */
enum karst_status child_read(struct child_process *child, char **line, struct karst_error *error);

/* Kills the child and its process group. */
void child_kill(struct child_process *child);
/* Does the same, but first closes the child's input and gives it time to exit. */
void child_stop(struct child_process *child);

#endif
