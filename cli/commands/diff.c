#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "cli/report/diff/report.h"
#include "replay/diff/json.h"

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
            ". Text files are compared with --traces or --states");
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

static enum karst_status diff_traces(const struct args *args, struct karst_error *error)
{
    char names[4 * TEXT_MAX_LINE];
    struct karst_text text = TEXT(names);
    int place = 0, count = 0;
    for (const char *list; (list = args_each(args, "ignore", &place));)
        karst_say(&text, "%s,", list);
    const char *ignored[IGNORED_MAX + 1] = {0};
    char *rest, *name = strtok_r(names, ", ", &rest);
    for (; name && count < IGNORED_MAX; name = strtok_r(NULL, ", ", &rest))
        ignored[count++] = name;
    if (name || text.length + 1 >= text.size)
        return fail(error, KARST_REFUSED, "--ignore takes at most %d functions", IGNORED_MAX);

    struct trace_set set;
    enum karst_status status =
        trace_set_compare(args->operands[0], args->operands[1], ignored, &set, error);
    if (status == KARST_OK && args_has(args, "json"))
        status = print_json(stdout, json_of_trace_set(&set), error);
    else if (status == KARST_OK)
        report_traces(&set);
    trace_set_free(&set);
    return status == KARST_OK && !set.total.same ? KARST_DIVERGED : status;
}

static enum karst_status diff_states(const struct args *args, struct karst_error *error)
{
    struct states_diff diff;
    enum karst_status status = states_compare(args->operands[0], args->operands[1], &diff, error);
    if (status == KARST_OK && args_has(args, "json"))
        status = print_json(stdout, json_of_states_diff(&diff), error);
    else if (status == KARST_OK)
        report_states(&diff, args->operands);
    states_diff_free(&diff);
    return status == KARST_OK && !diff.same ? KARST_DIVERGED : status;
}

static enum karst_status diff(struct args *args, struct karst_error *error)
{
    bool traces = args_has(args, "traces"), states = args_has(args, "states");
    const char *flag = traces ? "--traces" : "--states";
    if (traces && states)
        return fail(error, KARST_REFUSED, "give --traces or --states, not both");
    if (!traces && args_has(args, "ignore"))
        return fail(error, KARST_REFUSED, "--ignore goes with --traces");
    if (!traces && !states)
        return diff_recorded(args, error);
    if (args_has(args, "game"))
        return fail(error, KARST_REFUSED, "--game goes with recordings, not with %s", flag);
    if (args->operand_count != 2)
        return fail(error, KARST_REFUSED, "%s compares two files: karst diff %s A B", flag, flag);
    if (strcmp(args->operands[0], "-") == 0 && strcmp(args->operands[1], "-") == 0)
        return fail(error, KARST_REFUSED, "only one of the two can be standard input");
    return traces ? diff_traces(args, error) : diff_states(args, error);
}

static const struct flag flags[] = {
    {"traces", NULL, "compare two traces of draws, or two folders of them", 0},
    {"ignore", "FUNCTION,...", "with --traces, pass over these functions' draws", 0},
    {"states", NULL, "compare two dumps of PATH=VALUE lines", 0},
    {0},
};

const struct command diff_command = {
    .name = "diff",
    .topic = TOPIC_REPLAY,
    .summary = "find where and why two games went different ways",
    .usage = "(FILE | DIR)...\n(--traces | --states) A B",
    .about = "Lines up the recordings of one game, replays their inputs as the referee, and names "
             "the first turn that differs, the seat at fault, and the field or the line of code "
             "behind it. Given one recording of a party that diverged, it searches for the change "
             "that gives the other side's hash.\n"
             "--traces and --states compare what `karst replay` prints with --trace and --fields, "
             "or the like from any other engine. Exits with 0 if they are the same, and 1 if not.",
    .examples = "karst diff ana.karst bo.karst cy.karst\n"
                "karst diff ana.karst  # the others are out of reach\n"
                "karst diff --traces old.txt new.txt --ignore sparkle\n"
                "karst replay hunt.karst --fields | karst diff --states old.txt -",
    .flags = {flags, game_flags, json_flags},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = diff,
};
