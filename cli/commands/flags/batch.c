#include "cli/commands/flags/batch.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/base/interrupt.h"
#include "cli/commands/flags/threads.h"
#include "cli/io/cluster.h"
#include "core/number.h"

enum { EXIT_INTERRUPTED = 128 + SIGINT };

const struct flag batch_flags[] = {
    THREADS_FLAG,
    {"sweep", "KEY=VALUES", "vary KEY over A..B[:STEP] or A,B,C; may be repeated", 0},
    {"shard", "I/N", "do share I of N, counting from 0, for karst merge", 0},
    {"checkpoint", "FILE", "save progress in this file, and go on from it if it exists", 0},
    {0},
};

static enum karst_status read_shard(struct shard *shard, const char *given,
                                    struct karst_error *error)
{
    char typed[64];
    struct karst_text text = TEXT(typed);
    karst_say(&text, "%s", given ? given : "0/1");
    char *after = typed, *before = strsep(&after, "/");
    int64_t index, count;
    if (!after || number_whole(after, 1, MAX_SHARDS, &count, NULL) != KARST_OK ||
        number_whole(before, 0, count - 1, &index, NULL) != KARST_OK)
        return fail(error, KARST_REFUSED,
                    "--shard takes I/N, and I counts from 0: 0/4 to 3/4, say, not '%.32s'; "
                    "N is at most %s",
                    given, GROUPED(MAX_SHARDS));
    shard->index = (uint32_t)index;
    shard->count = (uint32_t)count;
    return KARST_OK;
}

static enum karst_status read_sweep(struct batch_command *command, struct karst_error *error)
{
    struct sweep *sweep = &command->experiment.sweep;
    int place = 0;
    for (const char *typed; (typed = args_each(command->args, "sweep", &place));) {
        if (sweep_add(sweep, typed, command->sweepable, error) != KARST_OK) {
            error_prefix(error, "--sweep %.64s", typed);
            return KARST_REFUSED;
        }
        const char *flag = sweep->axes[sweep->axis_count - 1].parameter;
        if (flag && args_has(command->args, flag))
            return fail(error, KARST_REFUSED, "--%s is both given and swept; leave one out", flag);
    }
    return KARST_OK;
}

/* A swept value counts as the last flag of its name, so that it beats any --set. */
static enum karst_status plan_point(void *context, size_t index, struct point *point,
                                    struct karst_error *error)
{
    struct batch_command *command = context;
    const struct sweep *sweep = &command->experiment.sweep;
    struct args *args = &command->point_args;
    *args = *command->args;
    args->count = 0;
    for (int i = 0; i < command->args->count; i++)
        if (strcmp(command->args->given[i].flag->name, "sweep") != 0)
            args->given[args->count++] = command->args->given[i];
    for (int axis = 0; axis < sweep->axis_count; axis++) {
        const char *name = sweep->axes[axis].parameter;
        const struct flag *flag = NULL;
        for (int i = 0; !flag || strcmp(flag->name, name ? name : "set") != 0; i++)
            flag = command_flag(args->command, i);
        args->given[args->count].flag = flag;
        args->given[args->count++].value =
            (name ? sweep_value : sweep_assignment)(sweep, index, axis);
    }
    return command->read_point(command->context, args, point, error);
}

static enum karst_status write_checkpoint(const char *path, json_t *lines,
                                          struct karst_error *error)
{
    struct output output;
    enum karst_status status = output_open(&output, path, true, error);
    if (status == KARST_OK)
        status = print_json_lines(output.file, lines, error);
    return output_close(&output, status, error);
}

static void show_progress(void *context, uint64_t played)
{
    struct batch_command *command = context;
    progress_show(&command->progress, played, command->experiment.loaded);
}

static enum karst_status read_flags(struct batch_command *command, struct karst_error *error)
{
    const struct args *args = command->args;
    struct experiment *experiment = &command->experiment;
    const char *checkpoint = args_text(args, "checkpoint");
    if (read_threads(args, &experiment->threads, error) || read_sweep(command, error) ||
        read_shard(&experiment->shard, args_text(args, "shard"), error))
        return KARST_REFUSED;
    experiment->results.with_shards = args_has(args, "shard") && args_has(args, "json");
    if (experiment->cluster.rank == 0)
        experiment->checkpoint = (struct checkpoint){checkpoint, .write = write_checkpoint};

    if (checkpoint && strcmp(checkpoint, "-") == 0)
        return fail(error, KARST_REFUSED, "--checkpoint takes the name of a file");
    if (command->local_flag && checkpoint)
        return fail(error, KARST_REFUSED,
                    "--%s cannot go on from a --checkpoint; split a long run with --shard instead",
                    command->local_flag);
    if (command->local_flag && experiment->cluster.size > 1)
        return fail(error, KARST_REFUSED,
                    "--%s does not work under mpirun; give each machine a --shard and a file",
                    command->local_flag);
    return read_report_flags(&command->options, args, error);
}

enum karst_status batch_command_prepare(struct batch_command *command, struct karst_error *error)
{
    struct experiment *experiment = &command->experiment;
    experiment->cluster = cluster_join();
    bool shows = experiment->cluster.rank == 0;
    experiment->shard.command = command->report->command;
    experiment->results.summarise = command->report->summarise;
    experiment->watch = (struct watch){interrupted, shows ? show_progress : NULL, command};
    experiment->plan = plan_point;
    experiment->context = command;

    enum karst_status status = read_flags(command, error);
    if (status == KARST_OK)
        status = experiment_prepare(experiment, error);
    if (status == KARST_OK && shows)
        status = report_check(command->report, experiment->point.plan, &command->options, error);
    if (status != KARST_OK)
        return status;
    uint64_t expected = shard_size(&experiment->shard) * experiment->shard.points;
    command->progress =
        progress_begin(command->report->trial, experiment->point.enough ? 0 : expected);
    interrupt_catch();
    return KARST_OK;
}

enum karst_status batch_command_run(struct batch_command *command, enum karst_status status,
                                    struct karst_error *error)
{
    status = experiment_run(&command->experiment, status, error);
    progress_hide(&command->progress);
    return status;
}

/* The points that were finished are shown even if a later one failed. */
static enum karst_status show(const struct batch_command *command, enum karst_status status,
                              struct karst_error *error)
{
    enum karst_status shown = report_show(command->report, &command->experiment.results,
                                          &command->options, status == KARST_OK ? error : NULL);
    if (status != KARST_OK)
        return status;
    progress_sum_up(&command->progress, &command->experiment);
    return shown;
}

enum karst_status batch_command_finish(struct batch_command *command, enum karst_status status,
                                       struct karst_error *error)
{
    /* Rank 0 answers for all, since mpirun would kill it before it printed if another failed. */
    bool shows = command->experiment.cluster.rank == 0;
    status = shows ? show(command, status, error) : KARST_OK;
    experiment_close(&command->experiment);
    fflush(stdout);
    cluster_leave();
    if (shows && status == KARST_OK && command->experiment.interrupted)
        exit(EXIT_INTERRUPTED);
    return status;
}
