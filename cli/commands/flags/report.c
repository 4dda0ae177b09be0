#include "cli/commands/flags/report.h"

#include <string.h>

const struct flag report_flags[] = {
    {"json", NULL, "print JSON, a line for each point", 0},
    {"csv", NULL, "print CSV, a row for each point", 0},
    {"plot", "FILE", "draw the results with gnuplot, as .png or .svg", 0},
    {"force", NULL, "replace files that exist", 0},
    {0},
};

const struct flag view_flags[] = {
    {"histogram", "METRIC", "show how a metric is spread, or all of them; may be repeated", 0},
    {"show", "NAME", "the outcomes or metrics that a sweep lists and plots; may be repeated", 0},
    {0},
};

enum karst_status check_file_unshared(const struct args *args, const char *writer, const char *path,
                                      struct karst_error *error)
{
    const char *dashes = "", *other = NULL;
    if (same_file(path, "/dev/stdout") || same_file(path, "/dev/stderr"))
        other = "the command's own output";
    for (int i = 0; i < args->operand_count && strstr(args->command->usage, "FILE"); i++)
        if (same_file(path, args->operands[i]))
            other = "an input";
    for (int i = 0; i < args->count && !other; i++) {
        const struct flag *flag = args->given[i].flag;
        const char *value = args->given[i].value;
        if (flag->value && strcmp(flag->value, "FILE") == 0 && strcmp(flag->name, writer) != 0 &&
            strcmp(value, "-") != 0 && same_file(path, value)) {
            dashes = "--";
            other = flag->name;
        }
    }
    if (!other)
        return KARST_OK;
    return fail(error, KARST_REFUSED, "--%s and %s%s are the same file, %s; give each its own",
                writer, dashes, other, path);
}

static enum karst_status check_outputs(const struct args *args, struct karst_error *error)
{
    static const char *const writers[] = {"record", "per-game", "checkpoint", "plot"};
    for (size_t i = 0; i < COUNT(writers); i++) {
        const char *path = args_text(args, writers[i]);
        if (path && strcmp(path, "-") != 0 && check_file_unshared(args, writers[i], path, error))
            return KARST_REFUSED;
    }
    if (!args_has(args, "plot"))
        return KARST_OK;
    char script[TEXT_MAX_LINE];
    struct karst_text text = TEXT(script);
    karst_say(&text, "%s" PLOT_SCRIPT_SUFFIX, args_text(args, "plot"));
    return check_file_unshared(args, "plot", script, error);
}

static void read_names(const char **names, const struct args *args, const char *flag)
{
    _Static_assert((int)REPORT_MAX_NAMES >= (int)ARGS_MAX_FLAGS, "every flag could be a name");
    for (int place = 0; (*names = args_each(args, flag, &place));)
        names++;
}

enum karst_status read_report_flags(struct report_options *options, const struct args *args,
                                    struct karst_error *error)
{
    bool json = args_has(args, "json"), csv = args_has(args, "csv");
    bool rows = args_has(args, "per-game") && strcmp(args_text(args, "per-game"), "-") == 0;
    if (json && csv)
        return fail(error, KARST_REFUSED, "choose one of --json and --csv");
    if (rows && (json || csv))
        return fail(error, KARST_REFUSED, "with --json or --csv, --per-game needs a file");
    options->format = json ? REPORT_JSON : csv ? REPORT_CSV : rows ? REPORT_NOTHING : REPORT_TABLES;
    options->plot = args_text(args, "plot");
    options->force = args_has(args, "force");
    read_names(options->shown, args, "show");
    read_names(options->histograms, args, "histogram");
    return check_outputs(args, error);
}
