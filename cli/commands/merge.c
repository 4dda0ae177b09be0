#include "sim/experiment/merge.h"

#include <string.h>

#include "cli/commands/flags/report.h"

static enum karst_status show(const struct merge *merge, const struct report_options *options,
                              struct karst_error *error)
{
    static const struct report *const reports[] = {&sim_report, &contest_report, &radio_report,
                                                   &net_report};
    const struct report *report = NULL;
    for (size_t i = 0; i < COUNT(reports); i++)
        if (strcmp(reports[i]->command, merge->model->command) == 0)
            report = reports[i];
    if (!report)
        return fail(error, KARST_UNSUPPORTED, "this karst has no command '%.32s'",
                    merge->model->command);
    struct results results = {.summarise = report->summarise};
    enum karst_status status = report_check(report, merge->model->plan, options, error);
    for (size_t point = 0; point < merge->point_count && status == KARST_OK; point++)
        status = results_add_shard(&results, &merge->points[point].sum, false, error);
    if (status == KARST_OK)
        status = report_show(report, &results, options, error);
    results_close(&results);
    return status;
}

static enum karst_status merge(struct args *args, struct karst_error *error)
{
    struct report_options options;
    struct merge merge = {0};
    enum karst_status status = read_report_flags(&options, args, error);
    for (int i = 0; i < args->operand_count && status == KARST_OK; i++)
        status = merge_add_file(&merge, args->operands[i], error);
    if (status == KARST_OK)
        status = merge_check_whole(&merge, error);
    if (status == KARST_OK && merge.model)
        status = show(&merge, &options, error);
    merge_close(&merge);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .topic = TOPIC_SIMULATE,
    .summary = "put the shards of an experiment together",
    .usage = "FILE...",
    .about = "Reads what karst sim, radio or net printed with --shard I/N --json, in any order, "
             "and prints the very bytes that a single run would have. It refuses shards that are "
             "missing, doubled, unfinished or of another experiment. - is standard input.",
    .examples = "karst sim wumpus --games 1G --shard 0/2 --json > 0.json  # and 1/2 elsewhere\n"
                "karst merge 0.json 1.json\n"
                "karst merge shards/*.json --json --plot all.png",
    .flags = {report_flags, view_flags},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = merge,
};
