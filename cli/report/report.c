#include "cli/report/report.h"

#include <string.h>

#include "sim/experiment/csv.h"

struct table report_table(const struct result *result, char align[REPORT_MAX_COLUMNS + 1])
{
    struct table table = {.align = memset(align, 'r', REPORT_MAX_COLUMNS)};
    align[REPORT_MAX_COLUMNS] = '\0';
    table_row(&table, STYLE_BOLD);
    const char *key;
    json_t *value;
    size_t column = 0;
    json_object_foreach (result->sweep, key, value) {
        if (json_is_string(value) && column < REPORT_MAX_COLUMNS)
            align[column] = 'l';
        table_cell(&table, "%s", key);
        column++;
    }
    return table;
}

void report_row(struct table *table, const struct result *result)
{
    table_row(table, STYLE_PLAIN);
    const char *key;
    json_t *value;
    json_object_foreach (result->sweep, key, value)
        table_cell(table, "%s", SPELLED(value));
}

enum karst_status print_json_lines(FILE *out, json_t *lines, struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    for (size_t i = 0; i < json_array_size(lines) && status == KARST_OK; i++)
        status = print_json(out, json_incref(json_array_get(lines, i)), error);
    return status;
}

enum karst_status report_check(const struct report *report, json_t *plan,
                               const struct report_options *options, struct karst_error *error)
{
    if (options->plot && plot_check(options->plot, options->force, error) != KARST_OK)
        return KARST_REFUSED;
    return report->check ? report->check(plan, options, error) : KARST_OK;
}

enum karst_status report_show(const struct report *report, const struct results *results,
                              const struct report_options *options, struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    if (options->format == REPORT_JSON)
        status = print_json_lines(stdout, results->lines, error);
    if (results->count == 0)
        return status;
    if (options->format == REPORT_CSV)
        csv_write_lines(stdout, results->lines);
    if (options->format == REPORT_TABLES)
        report->print(results, options);
    fflush(stdout);

    if (status == KARST_OK && options->plot) {
        struct plot_file file;
        status = plot_open(&file, options->plot, options->force, error);
        file.plot.shown = options->shown;
        file.plot.histograms = options->histograms;
        if (status == KARST_OK)
            status = report->plot(results, &file.plot, error);
        status = plot_close(&file, status, error);
    }
    return status == KARST_OK && report->verdict ? report->verdict(results) : status;
}
