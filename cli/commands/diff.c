#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "cli/report/diff/report.h"
#include "core/number.h"
#include "replay/diff/json.h"
#include "replay/diff/text_kind.h"

enum { IGNORED_MAX = 256 };

static enum karst_status diff_listed(const struct args *args, const struct listing *listing,
                                     struct karst_error *error)
{
    int64_t game = 0;
    if (args_whole(args, "game", 0, INT64_MAX, &game, error) != KARST_OK)
        return KARST_REFUSED;
    if (listing->count == 0 || listing->count > DIFF_MAX_FILES)
        return fail(error, KARST_REFUSED, "give 1 to %d recordings, not %zu", DIFF_MAX_FILES,
                    listing->count);
    const char *paths[DIFF_MAX_FILES];
    for (size_t i = 0; i < listing->count; i++)
        paths[i] = listing->files[i].path;
    struct diff_request request = {.paths = paths,
                                   .count = (int)listing->count,
                                   .games = catalog_games(),
                                   .game = (uint64_t)game};
    struct diff *diff;
    enum karst_status status = diff_recordings(&request, &diff, error);
    if (status == KARST_OK && args_has(args, "json"))
        status = print_json(stdout, json_of_diff(diff), error);
    else if (status == KARST_OK)
        report_diff(diff);
    if (status == KARST_OK && diff->cause != CAUSE_NONE)
        status = KARST_DIVERGED;
    diff_free(diff);
    if (status == KARST_DAMAGED && strstr(error->message, "does not begin"))
        karst_say(
            &(struct karst_text){error->message, sizeof error->message, strlen(error->message)},
            ". Text files are compared two at a time, or with --logs, --traces or --states");
    return status;
}

static enum karst_status diff_recorded(const struct args *args, struct karst_error *error)
{
    struct listing listing;
    enum karst_status status = listing_open(&listing, args->operands, args->operand_count, error);
    if (status == KARST_OK)
        status = diff_listed(args, &listing, error);
    listing_free(&listing);
    return status;
}

/* A comparison of two text files. */
struct text_job {
    const char *paths[2];
    struct log_reader readers[2];
    const char *ignored[IGNORED_MAX + 1];
    char names[4 * TEXT_MAX_LINE]; /* to which those point */
    bool json;
    FILE *notes; /* With --json, stdout is for the JSON alone. */
};

/* A key may hold a space, but in a list of functions a space separates. */
static enum karst_status read_ignored(const struct args *args, enum text_kind kind,
                                      struct text_job *job, struct karst_error *error)
{
    const char *separators = kind == TEXT_TRACES ? ", " : ",";
    struct karst_text text = TEXT(job->names);
    int place = 0, count = 0;
    for (const char *list; (list = args_each(args, "ignore", &place));)
        karst_say(&text, "%s,", list);
    char *rest, *name = strtok_r(job->names, separators, &rest);
    for (; name && count < IGNORED_MAX; name = strtok_r(NULL, separators, &rest))
        if (*(name = text_trim(name)))
            job->ignored[count++] = name;
    if (name || text.length + 1 >= text.size)
        return fail(error, KARST_REFUSED, "--ignore takes at most %d names", IGNORED_MAX);
    return KARST_OK;
}

static enum karst_status verdict(enum karst_status status, bool same)
{
    return status == KARST_OK && !same ? KARST_DIVERGED : status;
}

static enum karst_status diff_traces(struct text_job *job, struct karst_error *error)
{
    struct trace_set set;
    enum karst_status status = trace_set_has_folder(job->paths)
                                   ? trace_set_of_folders(job->paths, job->ignored, &set, error)
                                   : trace_set_of_files(job->readers, job->ignored, &set, error);
    if (status == KARST_OK && job->json)
        status = print_json(stdout, json_of_trace_set(&set), error);
    else if (status == KARST_OK)
        report_traces(&set);
    if (status == KARST_OK)
        note_traces(job->notes, &set);
    trace_set_free(&set);
    return verdict(status, set.total.same);
}

static enum karst_status diff_states(struct text_job *job, struct karst_error *error)
{
    struct states_diff diff;
    enum karst_status status = states_compare(job->readers, job->ignored, &diff, error);
    if (status == KARST_OK && job->json)
        status = print_json(stdout, json_of_states_diff(&diff), error);
    else if (status == KARST_OK)
        report_states(&diff, job->paths);
    if (status == KARST_OK)
        note_states(job->notes, &diff, job->paths);
    states_diff_free(&diff);
    return verdict(status, diff.verdict == STATES_SAME);
}

static enum karst_status diff_logs(struct text_job *job, struct karst_error *error)
{
    struct logs_diff diff;
    enum karst_status status = logs_compare(job->readers, job->ignored, &diff, error);
    if (status == KARST_OK && job->json)
        status = print_json(stdout, json_of_logs_diff(&diff), error);
    else if (status == KARST_OK)
        report_logs(&diff, job->paths);
    if (status == KARST_OK)
        note_logs(job->notes, &diff, job->paths);
    logs_diff_free(&diff);
    return verdict(status, diff.same);
}

static const struct text_mode {
    const char *flag, *reason;
    enum karst_status (*run)(struct text_job *job, struct karst_error *error);
} text_modes[] = {
    [TEXT_TRACES] = {"traces", "most of their lines are draws", diff_traces},
    [TEXT_STATES] = {"states", "they have turn marks and PATH=VALUE lines", diff_states},
    [TEXT_LOGS] = {"logs", "they are not both traces of draws, or both dumps of fields", diff_logs},
};

/* Without a mode, this picks one. */
static enum karst_status diff_texts(const struct args *args, const struct text_mode *mode,
                                    struct karst_error *error)
{
    bool json = args_has(args, "json");
    struct text_job job = {.paths = {args->operands[A], args->operands[B]},
                           .json = json,
                           .notes = json ? stderr : stdout};
    if (strcmp(job.paths[A], "-") == 0 && strcmp(job.paths[B], "-") == 0)
        return fail(error, KARST_REFUSED, "only one of the two can be standard input");
    enum karst_status status = KARST_OK;
    if (mode != &text_modes[TEXT_TRACES] || !trace_set_has_folder(job.paths))
        status = log_open_pair(job.readers, job.paths, error);
    if (status == KARST_OK && !mode) {
        mode = &text_modes[text_kind_of(job.readers)];
        fprintf(job.notes, "Comparing with --%s, since %s.\n", mode->flag, mode->reason);
    }
    if (status == KARST_OK)
        status = read_ignored(args, (enum text_kind)(mode - text_modes), &job, error);
    if (status == KARST_OK)
        status = mode->run(&job, error);
    log_close_pair(job.readers);
    return status;
}

static enum karst_status diff_audit(const struct args *args, struct karst_error *error)
{
    static const char *const generators[] = {"isaac64", NULL};
    struct audit_request request = {.has_seed = args_has(args, "seed"),
                                    .seed_limit = SEED_SEARCH_LIMIT,
                                    .start_reach = AUDIT_START_REACH,
                                    .gap_reach = AUDIT_GAP_REACH};
    int generator;
    if (args_choice(args, "audit", generators, &generator, error) != KARST_OK ||
        (request.has_seed &&
         number_seed(args_text(args, "seed"), &request.seed, error) != KARST_OK))
        return KARST_REFUSED;
    if (args->operand_count != 1)
        return fail(error, KARST_REFUSED,
                    "--audit checks one file: karst diff --audit isaac64 TRACE");

    bool json = args_has(args, "json");
    struct log_reader reader;
    struct audit audit = {0};
    enum karst_status status = log_open(&reader, args->operands[0], error);
    if (status == KARST_OK)
        status = audit_trace(&reader, &request, &audit, error);
    if (status == KARST_OK && json)
        status = print_json(stdout, json_of_audit(&audit), error);
    else if (status == KARST_OK)
        report_audit(&audit);
    if (status == KARST_OK)
        note_audit(json ? stderr : stdout, &audit, reader.path, !request.has_seed);
    audit_free(&audit);
    log_close(&reader);
    return verdict(status, audit_ok(&audit));
}

static enum karst_status diff(struct args *args, struct karst_error *error)
{
    const struct text_mode *mode = NULL;
    bool audits = args_has(args, "audit");
    for (size_t i = 0; i < COUNT(text_modes); i++) {
        if (args_has(args, text_modes[i].flag) && (mode || audits))
            return fail(error, KARST_REFUSED, "give --%s or --%s, not both",
                        mode ? mode->flag : "audit", text_modes[i].flag);
        mode = args_has(args, text_modes[i].flag) ? &text_modes[i] : mode;
    }
    bool texts = mode || (!audits && args->operand_count == 2 && is_text_file(args->operands[A]) &&
                          is_text_file(args->operands[B]));
    if (!texts && args_has(args, "ignore"))
        return fail(error, KARST_REFUSED, "--ignore goes with --traces, --states or --logs");
    if (!audits && args_has(args, "seed"))
        return fail(error, KARST_REFUSED, "--seed goes with --audit");
    if ((texts || audits) && args_has(args, "game"))
        return fail(error, KARST_REFUSED, "--game goes with recordings, not with text files");
    if (mode && args->operand_count != 2)
        return fail(error, KARST_REFUSED, "--%s compares two files: karst diff --%s A B",
                    mode->flag, mode->flag);
    if (audits)
        return diff_audit(args, error);
    return texts ? diff_texts(args, mode, error) : diff_recorded(args, error);
}

static const struct flag flags[] = {
    {"logs", NULL, "compare any two texts, and name the values that differ", 0},
    {"traces", NULL, "compare two traces of draws, or two folders of them", 0},
    {"states", NULL, "compare two dumps of PATH=VALUE lines", 0},
    {"ignore", "NAME,...", "pass over these keys, fields or functions; * and ? are wildcards", 0},
    {"audit", "GENERATOR", "check a trace of draws against a generator: isaac64", 0},
    {"seed", "SEED", "with --audit, its seed (default: try those below 100,000)", 0},
    {0},
};

const struct command diff_command = {
    .name = "diff",
    .topic = TOPIC_REPLAY,
    .summary = "find where and why two games went different ways",
    .usage =
        "(FILE | DIR)...\n[--logs | --traces | --states] A B\n--audit isaac64 [--seed N] TRACE",
    .about = "Lines up the recordings of one game, replays their inputs as the referee, and names "
             "the first turn that differs, the seat at fault, and the field or the line of code "
             "behind it. Given one recording of a party that diverged, it searches for the change "
             "that gives the other side's hash.\n"
             "--logs compares any text that two runs should have written alike. --traces and "
             "--states compare what `karst replay` prints with --trace and --fields, or the like "
             "from any other engine. Given two text files and none of these, it picks one.\n"
             "--audit finds the wrong results in a trace, and the generator's outputs that were "
             "used but not logged. Exits with 0 if nothing differs, and 1 if something does.",
    .examples = "karst diff ana.karst bo.karst cy.karst\n"
                "karst diff ana.karst  # the others are out of reach\n"
                "karst diff --logs reference.log mine.log --ignore PPU,CYC\n"
                "karst diff --traces old.txt new.txt --ignore sparkle\n"
                "karst replay hunt.karst --fields | karst diff --states old.txt -\n"
                "karst diff --audit isaac64 --seed 981 draws.txt",
    .flags = {flags, game_flags, json_flags},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = diff,
};
