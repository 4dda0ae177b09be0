/* The BATCH flags, and the steps of a command that runs an experiment. */
#ifndef CLI_COMMANDS_FLAGS_BATCH_H
#define CLI_COMMANDS_FLAGS_BATCH_H

#include "cli/commands/flags/report.h"
#include "cli/report/progress.h"
#include "sim/experiment/experiment.h"

/* --threads, --sweep, --shard, --checkpoint. A command has these and report_flags. */
extern const struct flag batch_flags[];

struct batch_command {
    /* The command sets these and experiment.shard.trials, and zeroes the rest. */
    const struct args *args;
    const struct report *report;
    const char *const *sweepable; /* the flags that --sweep may vary, ending with NULL */
    const char *local_flag;       /* one that was given and needs every trial in this process */
    enum karst_status (*read_point)(void *context, const struct args *args, struct point *point,
                                    struct karst_error *error);
    void *context;

    struct args point_args; /* `args`, with the latest point's values in place of each --sweep */
    struct experiment experiment;
    struct report_options options;
    struct progress progress;
};

/* A command calls all three in turn, whatever happens, and passes each the status so far. The last
 * shows the results, and after Ctrl-C exits with 130. */
enum karst_status batch_command_prepare(struct batch_command *command, struct karst_error *error);
enum karst_status batch_command_run(struct batch_command *command, enum karst_status status,
                                    struct karst_error *error);
enum karst_status batch_command_finish(struct batch_command *command, enum karst_status status,
                                       struct karst_error *error);

#endif
