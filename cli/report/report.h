/* Shows the results of an experiment as tables, JSON or CSV, and as a plot. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "cli/base/table.h"
#include "cli/report/plot_file.h"

enum { REPORT_MAX_COLUMNS = 32, REPORT_MAX_NAMES = 256 };

struct report_options {
    enum { REPORT_TABLES, REPORT_JSON, REPORT_CSV, REPORT_NOTHING } format;
    const char *plot; /* a path, or NULL */
    bool force;
    /* The outcomes or metrics that were asked for, as typed. Both lists end with NULL. */
    const char *shown[REPORT_MAX_NAMES + 1], *histograms[REPORT_MAX_NAMES + 1];
};

/* How one kind of experiment is shown. The functions get at least one result. */
struct report {
    const char *command; /* "sim" */
    const char *trial;   /* "game" */
    results_summariser *summarise;
    void (*print)(const struct results *results, const struct report_options *options);
    enum karst_status (*plot)(const struct results *results, struct plot *plot,
                              struct karst_error *error);

    /* Optional: refuses options that do not suit a plan. */
    enum karst_status (*check)(json_t *plan, const struct report_options *options,
                               struct karst_error *error);
    /* Optional: gives the command's status, once everything has been shown. */
    enum karst_status (*verdict)(const struct results *results);
};

/* Refuses options that report_show() could not obey. */
enum karst_status report_check(const struct report *report, json_t *plan,
                               const struct report_options *options, struct karst_error *error);
enum karst_status report_show(const struct report *report, const struct results *results,
                              const struct report_options *options, struct karst_error *error);
/* Prints each value of a list on a line. */
enum karst_status print_json_lines(FILE *out, json_t *lines, struct karst_error *error);

/* A table of a sweep has a column for each swept key, and then the caller's, set to the right.
 * report_table() begins its headings from any result, and report_row() begins a result's row. */
struct table report_table(const struct result *result, char align[REPORT_MAX_COLUMNS + 1]);
void report_row(struct table *table, const struct result *result);

#endif
