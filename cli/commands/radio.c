#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/base/store.h"
#include "cli/commands/flags/batch.h"
#include "cli/commands/flags/radio.h"
#include "cli/commands/flags/scenario.h"
#include "cli/commands/flags/setup.h"
#include "cli/report/radio.h"

extern const struct command radio_command;

enum { DEFAULT_RUNS = 100 };

static const struct flag run_flags[] = {
    {"runs", "N", "how many parties at each point; 100 by default", 0},
    {"run", "N", "play only the run of this number, counting from 0", 0},
    {"save", "DIR", "with one run, leave each node's recording as DIR/seat0.karst and so on", 0},
    {0},
};

/* A plan stores its scenario as flags, since it may be read by `karst merge` on another machine. */
static enum karst_status read_words(struct radio_runs *runs, json_t *words,
                                    struct karst_error *error)
{
    char *list[2 * ARGS_MAX_FLAGS];
    size_t count = json_array_size(words);
    for (size_t i = 0; i < count; i++)
        if (i == COUNT(list) || !(list[i] = (char *)json_string_value(json_array_get(words, i))))
            return fail(error, KARST_DAMAGED, "these are not the results of karst radio");
    struct args args;
    if (args_parse(&args, &radio_command, (int)count, list, error) != KARST_OK)
        return KARST_REFUSED;
    return read_scenario_flags(runs, &args, error);
}

static enum karst_status summarise(struct results *results, json_t *plan, const struct tally *tally,
                                   struct karst_error *error)
{
    struct radio_summary *summary = results_add(results, sizeof *summary, plan);
    if (!summary)
        return fail_memory(error);
    if (radio_summary_read(summary, tally, error) != KARST_OK)
        return KARST_DAMAGED;
    bool failed = summary->violations > 0;
    summary->has_source =
        read_words(&summary->source, summary->words, failed ? error : NULL) == KARST_OK;
    if (failed) {
        struct scenario shrunk;
        if (!summary->has_source || radio_summary_shrink(summary, &shrunk, error) != KARST_OK)
            return KARST_REFUSED;
        struct karst_text command = TEXT(summary->command);
        scenario_say_command(&command, summary->words, &shrunk, summary->failed_run);
    }
    return results_add_line(results, radio_summary_json(summary), error);
}

const struct report radio_report = {"radio",     "run",      summarise,
                                    radio_print, radio_plot, .verdict = radio_verdict};

static enum karst_status read_point(void *runs, const struct args *args, struct point *point,
                                    struct karst_error *error)
{
    if (read_scenario_flags(runs, args, error) != KARST_OK)
        return KARST_REFUSED;
    *point = radio_point(runs, scenario_words(runs, args));
    return KARST_OK;
}

static struct path seat_path(const struct args *args, int seat)
{
    struct path path;
    struct karst_text text = TEXT(path.text);
    karst_say(&text, "%s/seat%d.karst", args_text(args, "save"), seat);
    return path;
}

static enum karst_status save(const struct radio_keep *keep, const struct args *args,
                              struct karst_error *error)
{
    enum karst_status status = make_folders(args_text(args, "save"), error);
    for (int seat = 0; seat < PARTY_MAX_SEATS && status == KARST_OK; seat++) {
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
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++) {
        struct path path = seat_path(args, seat);
        if (check_file_unshared(args, "save", path.text, error) ||
            output_allowed(path.text, args_has(args, "force"), error))
            return KARST_REFUSED;
    }
    return KARST_OK;
}

static enum karst_status simulate(struct args *args, struct karst_error *error)
{
    static const char *const sweepable[] = {"loss",     "players", "topology", "think", "hours",
                                            "patience", "band",    "module",   "sf",    "bw",
                                            "power",    "bot",     "rules",    "seed",  NULL};
    bool saving = args_has(args, "save");
    int64_t runs = args_has(args, "run") ? 1 : DEFAULT_RUNS, first = 0;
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
    struct radio_keep keep = {0};
    struct radio_runs source = {.first = (uint64_t)first, .keep = saving ? &keep : NULL};
    struct batch_command command = {args,
                                    &radio_report,
                                    sweepable,
                                    saving ? "save" : NULL,
                                    read_point,
                                    &source,
                                    .experiment.shard.trials = (uint64_t)runs};
    enum karst_status status = batch_command_prepare(&command, error);
    status = batch_command_run(&command, status, error);
    if (status == KARST_OK && saving)
        status = save(&keep, args, error);
    radio_keep_free(&keep);
    return batch_command_finish(&command, status, error);
}

const struct command radio_command = {
    .name = "radio",
    .topic = TOPIC_RADIO,
    .summary = "simulate parties on a radio channel, and check the protocol's guarantees",
    .usage = "[GAME] [--runs N] [--loss CHANCE] [--swarm] [FLAG]...",
    .about =
        "Has bots play whole games through the real protocol, from the lobby to the signatures, "
        "on a simulated LoRa channel, and measures pace and airtime. By default three players "
        "play one room of delve on eu868 with Waveshare modules. A run depends only on the seed "
        "(0 by default) and its number.\n"
        "It exits with 1 if a run breaks a guarantee, and prints the command that repeats it. "
        "--plot draws pace and airtime along a --sweep, or else who sent when in one run.\n"
        "A fault is KIND[:ARGUMENT][@FROM[..UNTIL]], in seconds: loss:0.5, fade:0.3, echo:0.1, "
        "noise:0.1, cut:0-1, split:0+1, far:2=3000, crash:1, tear:1, idle:1, leave:1, drop:0-2, "
        "call:1, talk:1, rivals, tamper:SPEC or bug:stall.",
    .examples =
        "karst radio --loss 30%\n"
        "karst radio --sweep loss=0..0.5:0.1 --plot loss.png\n"
        "karst radio --set depth=9 --hours 3  # an evening\n"
        "karst radio --runs 1 --fault crash:1@30..90 --plot timeline.png\n"
        "karst radio --runs 1 --tamper '1:5:players[0].hp=3' --save out && karst diff out/*\n"
        "karst radio --swarm --runs 1000",
    .flags = {run_flags, scenario_flags, setup_flags, radio_flags, batch_flags, report_flags},
    .max_operands = 1,
    .run = simulate,
};
