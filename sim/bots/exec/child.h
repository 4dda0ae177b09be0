/* A shell command that is talked to in lines, and never waited for beyond a time limit.
 * Its stderr is ours. A call that fails has stopped it, and says what it did: "exited with ...". */
#ifndef SIM_BOTS_EXEC_CHILD_H
#define SIM_BOTS_EXEC_CHILD_H

#include <sys/types.h>

#include "replay/text/lines.h"

struct child {
    pid_t pid;        /* 0 while it is not running */
    int64_t limit_ms; /* 0 for none */
    int to, from;
    int spare_reader; /* of `to`, so that no write to a dead child raises SIGPIPE */
    struct lines lines;
};

enum karst_status child_start(struct child *child, char *command, struct karst_error *error);
enum karst_status child_write(struct child *child, const uint8_t *bytes, size_t size,
                              struct karst_error *error);
/* The next line that is not blank, trimmed. It lasts until the next call. */
enum karst_status child_read(struct child *child, char **line, struct karst_error *error);

/* Kills it, and all that it started. */
void child_kill(struct child *child);
/* The same, but first ends its input and gives it time to leave by itself. */
void child_dismiss(struct child *child);

#endif
