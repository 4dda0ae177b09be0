/* The BATCH flags: sweeps, threads, shards, MPI, checkpoints, progress, Ctrl-C and plots, for any
 * command whose work is numbered trials.
 *
 *     flags --plan()--> plan, trials --batch--> tally --summarise()--> lines --> table, JSON, plot
 *
 * A plan is a JSON object that holds everything on which one point's results depend, the number of
 * trials apart. Shards belong together if their plans are equal. Everything to the right of the
 * tally is made from the plan and the tally alone, and so `karst merge` prints what one run would.
 */
#ifndef CLI_LAB_LAB_H
#define CLI_LAB_LAB_H

#include "cli/commands/flags/args.h"
#include "cli/report/report.h"
#include "sim/batch.h"

/* --threads, --sweep, --shard, --checkpoint. A command has these and report_flags. */
extern const struct flag batch_flags[];

#define LAB_MAX_TRIALS INT64_C(1000000000000000)

struct study {
    const struct report *report;
    uint64_t trial_count; /* at each point */
    /* The flags that --sweep may vary, ending with NULL. Any other key goes to --set. */
    const char *const *sweepable;
    void *context;

    /* Reads one point's flags, which have the swept values put in and last until the next call.
     * Every point is planned once before any is run, and again just before it is. */
    enum karst_status (*plan)(void *context, const struct args *args, json_t **plan,
                              struct trials *trials, struct karst_error *error);

    /* Optional: called around each point's trials; end() however they went, with their status. */
    enum karst_status (*begin)(void *context, json_t *plan, struct karst_error *error);
    enum karst_status (*end)(void *context, enum karst_status status, struct karst_error *error);
    /* Optional: called once, after the last end() and before the results are printed. */
    enum karst_status (*finish)(void *context, enum karst_status status, struct karst_error *error);

    /* Optional: whether a point can stop early. It is asked at fixed counts of trials. */
    bool (*enough)(void *context, const struct tally *tally);
    /* A flag, if one was given, whose file needs every trial to pass through this one process. */
    const char *local_flag;
};

/* Runs the experiment and prints its results. After Ctrl-C it prints those so far and exits. */
enum karst_status lab_run(const struct study *study, const struct args *args,
                          struct karst_error *error);

#endif
