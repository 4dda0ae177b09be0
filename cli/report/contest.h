/* The table and the plot of `karst sim --versus`. */
#ifndef CLI_REPORT_CONTEST_H
#define CLI_REPORT_CONTEST_H

#include "cli/report/report.h"
#include "sim/experiment/contest_results.h"

/* Members of its struct report. */
void contest_print(const struct results *results, const struct report_options *options);
enum karst_status contest_plot(const struct results *results, struct plot *plot,
                               struct karst_error *error);

#endif
