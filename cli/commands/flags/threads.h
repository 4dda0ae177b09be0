/* How many threads a command uses. */
#ifndef CLI_COMMANDS_FLAGS_THREADS_H
#define CLI_COMMANDS_FLAGS_THREADS_H

#include "cli/commands/flags/args.h"

#define THREADS_FLAG                                                 \
    {                                                                \
        "threads", "N", "how many threads; one a core by default", 0 \
    }

/* Just that flag. */
extern const struct flag thread_flags[];

enum karst_status read_threads(const struct args *args, int *threads, struct karst_error *error);
/* The same for a command that replays recordings. That has just one thread if a game has been
 * loaded, since such a game may wrongly keep state in a global. */
enum karst_status read_replay_threads(const struct args *args, int *threads,
                                      struct karst_error *error);

#endif
