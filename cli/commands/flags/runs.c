#include "cli/commands/flags/runs.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/base/store.h"

const struct flag run_flags[] = {
    {"runs", "N", "how many runs at each point", 0},
    {"run", "N", "play only the run of this number, counting from 0", 0},
    {"save", "DIR", "with one run, leave each node's recording as DIR/seat0.karst and so on", 0},
    {0},
};

/* A plan stores its scenario as flags, since it may be read by `karst merge` on another machine. */
static enum karst_status read_words(const struct runs_command *kind, struct network_runs *runs,
                                    json_t *words, struct karst_error *error)
{
    char *list[2 * ARGS_MAX_FLAGS];
    size_t count = json_array_size(words);
    for (size_t i = 0; i < count; i++)
        if (i == COUNT(list) || !(list[i] = (char *)json_string_value(json_array_get(words, i))))
            return fail(error, KARST_DAMAGED, "these are not the results of karst %s",
                        kind->command->name);
    struct args args;
    if (args_parse(&args, kind->command, (int)count, list, error) != KARST_OK)
        return KARST_REFUSED;
    return kind->read_scenario(runs, &args, error);
}

enum karst_status runs_summarise(const struct runs_command *kind, struct results *results,
                                 json_t *plan, const struct tally *tally, struct karst_error *error)
{
    struct network_summary *summary = results_add(results, sizeof *summary, plan);
    if (!summary)
        return fail_memory(error);
    if (network_summary_read(summary, kind->network, tally, error) != KARST_OK)
        return KARST_DAMAGED;
    bool failed = summary->violations > 0;
    summary->has_source =
        read_words(kind, &summary->source, summary->words, failed ? error : NULL) == KARST_OK;
    if (failed) {
        struct scenario shrunk;
        if (!summary->has_source || network_summary_shrink(summary, &shrunk, error) != KARST_OK)
            return KARST_REFUSED;
        struct karst_text command = TEXT(summary->command);
        scenario_say_command(&command, summary->words, &shrunk, kind->usual_players,
                             summary->failed_run);
    }
    return results_add_line(results, kind->json(summary), error);
}

struct runs_source {
    const struct runs_command *kind;
    struct network_runs runs;
};

static enum karst_status read_point(void *context, const struct args *args, struct point *point,
                                    struct karst_error *error)
{
    struct runs_source *source = context;
    if (source->kind->read_scenario(&source->runs, args, error) != KARST_OK)
        return KARST_REFUSED;
    *point =
        network_point(&source->runs, scenario_words(&source->runs, args, source->kind->flag_lists));
    return KARST_OK;
}

static struct path seat_path(const struct args *args, int seat)
{
    struct path path;
    struct karst_text text = TEXT(path.text);
    karst_say(&text, "%s/seat%d.karst", args_text(args, "save"), seat);
    return path;
}

static enum karst_status save(const struct run_keep *keep, const struct args *args,
                              struct karst_error *error)
{
    enum karst_status status = make_folders(args_text(args, "save"), error);
    for (int seat = 0; seat < KARST_MAX_SEATS && status == KARST_OK; seat++) {
        const struct buffer *recording = &keep->recordings[seat];
        struct path path = seat_path(args, seat);
        struct output output;
        if (recording->failed)
            return fail_memory(error);
        if (recording->size == 0 ||
            (status = output_open(&output, path.text, args_has(args, "force"), error)))
            continue;
        fwrite(recording->data, 1, recording->size, output.file);
        status = output_close(&output, KARST_OK, error);
    }
    return status;
}

static enum karst_status check_saving(const struct args *args, int64_t runs,
                                      struct karst_error *error)
{
    if (runs != 1 || args_has(args, "sweep"))
        return fail(error, KARST_REFUSED,
                    "--save keeps one run: give it --runs 1 or --run N, and no --sweep");
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++) {
        struct path path = seat_path(args, seat);
        if (check_file_unshared(args, "save", path.text, error) ||
            output_allowed(path.text, args_has(args, "force"), error))
            return KARST_REFUSED;
    }
    return KARST_OK;
}

enum karst_status runs_simulate(const struct runs_command *kind, struct args *args,
                                struct karst_error *error)
{
    bool saving = args_has(args, "save");
    int64_t runs = args_has(args, "run") ? 1 : kind->usual_runs, first = 0;
    if (args_whole(args, "runs", 1, EXPERIMENT_MAX_TRIALS, &runs, error) ||
        args_whole(args, "run", 0, EXPERIMENT_MAX_TRIALS, &first, error) ||
        (saving && check_saving(args, runs, error)))
        return KARST_REFUSED;
    if (args_has(args, "run") && runs != 1)
        return fail(error, KARST_REFUSED, "--run plays one run, so it does not go with --runs");

#ifdef __GLIBC__
    /* Otherwise each run's memory goes back to the kernel, and the next run faults it in again. */
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
    struct run_keep keep = {0};
    struct runs_source source = {kind, {.first = (uint64_t)first, .keep = saving ? &keep : NULL}};
    struct batch_command command = {args,
                                    kind->report,
                                    kind->sweepable,
                                    saving ? "save" : NULL,
                                    read_point,
                                    &source,
                                    .experiment.shard.trials = (uint64_t)runs};
    enum karst_status status = batch_command_prepare(&command, error);
    status = batch_command_run(&command, status, error);
    if (status == KARST_OK && saving)
        status = save(&keep, args, error);
    run_keep_free(&keep);
    return batch_command_finish(&command, status, error);
}
