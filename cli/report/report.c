#include "cli/report/report.h"

#include <string.h>

#include "cli/base/output.h"
#include "sim/experiment/csv.h"
#include "cli/report/plot.h"

const struct flag report_flags[] = {
    {"json", NULL, "print JSON, a line for each point", 0},
    {"csv", NULL, "print CSV, a row for each point", 0},
    {"plot", "FILE", "draw the results with gnuplot, as .png or .svg", 0},
    {"force", NULL, "replace files that exist", 0},
    {0},
};

json_t *dig(json_t *root, const char *path, ...)
{
    char whole[256];
    struct karst_text text = TEXT(whole);
    TEXT_SAY_REST(&text, path);
    for (const char *key = whole; *key; key += *key == '.') {
        size_t length = strcspn(key, ".");
        root = json_object_getn(root, key, length);
        key += length;
    }
    return root;
}

const char *spelled_value(char *room, size_t size, const json_t *value)
{
    struct karst_text text = text_over(room, size);
    if (json_is_string(value))
        karst_say(&text, "%s", json_string_value(value));
    else if (json_is_boolean(value))
        karst_say(&text, json_is_true(value) ? "yes" : "no");
    else if (json_is_integer(value))
        karst_say(&text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        karst_say(&text, "%.15g", json_real_value(value));
    return room;
}

void report_say_point(struct karst_text *text, json_t *line, const char *except)
{
    const char *key, *gap = "";
    json_t *value;
    json_object_foreach (dig(line, "sweep"), key, value) {
        if (except && strcmp(key, except) == 0)
            continue;
        karst_say(text, "%s%s=%s", gap, key, SPELLED(value));
        gap = " ";
    }
}

struct table report_table(json_t *line, char align[REPORT_MAX_COLUMNS + 1])
{
    struct table table = {.align = memset(align, 'r', REPORT_MAX_COLUMNS)};
    align[REPORT_MAX_COLUMNS] = '\0';
    table_row(&table, STYLE_BOLD);
    const char *key;
    json_t *value;
    size_t column = 0;
    json_object_foreach (dig(line, "sweep"), key, value) {
        if (json_is_string(value) && column < REPORT_MAX_COLUMNS)
            align[column] = 'l';
        table_cell(&table, "%s", key);
        column++;
    }
    return table;
}

void report_row(struct table *table, json_t *line)
{
    table_row(table, STYLE_PLAIN);
    const char *key;
    json_t *value;
    json_object_foreach (dig(line, "sweep"), key, value) {
        table_cell(table, "%s", SPELLED(value));
    }
}

enum karst_status report_check(const struct report *report, json_t *plan, const struct args *args,
                               struct karst_error *error)
{
    if (args_has(args, "json") && args_has(args, "csv"))
        return fail(error, KARST_REFUSED, "choose one of --json and --csv");
    if (args_has(args, "plot") && plot_check(args, error) != KARST_OK)
        return KARST_REFUSED;
    return report->check ? report->check(plan, args, error) : KARST_OK;
}

enum karst_status report_add(const struct report *report, json_t *plan, const struct tally *tally,
                             bool interrupted, json_t *lines, struct karst_error *error)
{
    size_t first = json_array_size(lines);
    enum karst_status status =
        tally->count > 0 ? report->summarise(plan, tally, lines, error) : KARST_OK;
    for (size_t i = first; i < json_array_size(lines); i++) {
        json_t *line = json_array_get(lines, i);
        if (!dig(line, "sweep"))
            json_object_set(line, "sweep", dig(plan, "sweep"));
        json_object_set_new(line, "interrupted", json_boolean(interrupted));
    }
    return status;
}

static enum karst_status draw(const struct report *report, json_t *lines, const struct args *args,
                              struct karst_error *error)
{
    struct plot plot;
    enum karst_status status = plot_open(&plot, args, error);
    if (status == KARST_OK)
        status = report->plot(lines, args, &plot, error);
    return plot_close(&plot, status, error);
}

enum karst_status report_show(const struct report *report, json_t *lines, const struct args *args,
                              struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    if (args_has(args, "json"))
        for (size_t i = 0; i < json_array_size(lines) && status == KARST_OK; i++)
            status = print_json(stdout, json_incref(json_array_get(lines, i)), error);
    /* Only a line with results has a "sweep": a shard with no trials has just its part. */
    for (size_t i = json_array_size(lines); i-- > 0;)
        if (!dig(json_array_get(lines, i), "sweep"))
            json_array_remove(lines, i);
    if (json_array_size(lines) == 0)
        return status;

    if (args_has(args, "csv"))
        csv_print(lines);
    else if (!args_has(args, "json"))
        report->print(lines, args);
    fflush(stdout);
    if (status == KARST_OK && args_has(args, "plot"))
        status = draw(report, lines, args, error);
    return status == KARST_OK && report->verdict ? report->verdict(lines, error) : status;
}
