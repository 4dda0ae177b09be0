/* Caps on memory and time, so that a limit which does not hold fails its test and no more.
 * Sanitizers reserve far more address space than any useful cap, so they go without that one. */
#ifndef TESTS_SUPPORT_CAPS_H
#define TESTS_SUPPORT_CAPS_H

#include "tests/support/shell.h"

/* Whatever is left zero takes its default. */
struct caps {
    int memory_mib; /* of address space, for each process; 250 */
    int cpu_s;      /* for each process; 20, or 120 with a sanitizer */
    int wall_s;     /* for the whole command; three times that default */
};

/* Runs a shell command under caps, with no input. One that meets a cap on time is killed. */
struct ran sh_capped(struct caps caps, const char *command);
/* Puts this process, and all that it starts, under the default caps until the test ends. */
void cap_this_process(void);

/* Runs a command under caps, and fails unless it has this status and prints `words`, which for
 * status 2 must be on stderr. */
void assert_capped(struct caps caps, const char *command, int status, const char *words);

/* Whether to try the edges that take long, as `make test-limits` does. */
bool tries_slow_edges(void);

#endif
