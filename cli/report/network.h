/* What the reports of `karst radio` and `karst net` share. */
#ifndef CLI_REPORT_NETWORK_H
#define CLI_REPORT_NETWORK_H

#include "cli/report/report.h"
#include "sim/experiment/network_runs.h"

static inline const struct network_summary *summary_at(const struct results *results, size_t index)
{
    return (const struct network_summary *)results->list[index];
}

/* Rows of a table of two columns. The second is left out if its count is 0. */
void count_row(struct table *table, enum style style, uint64_t count, const char *meaning);
void row_if_any(struct table *table, uint64_t count, const char *meaning);
void network_ending_rows(struct table *table, const struct network_summary *summary);

/* Prints the title, one of the two kinds of table, and how to repeat each point's first failure. */
void network_print(const struct results *results,
                   void (*say_title)(struct karst_text *text, const struct network_summary *summary,
                                     uint64_t first, uint64_t runs),
                   void (*print_point)(const struct network_summary *summary),
                   void (*print_sweep)(const struct results *results));
/* For a struct report. It also tells of faults that did not fire. */
enum karst_status network_verdict(const struct results *results);

#endif
