/* The tables and plots of `karst radio`. */
#ifndef CLI_REPORT_RADIO_H
#define CLI_REPORT_RADIO_H

#include "cli/report/report.h"
#include "sim/experiment/radio_runs.h"

/* The members of its struct report. */
void radio_print(const struct results *results, const struct report_options *options);
enum karst_status radio_plot(const struct results *results, const struct report_options *options,
                             struct plot *plot, struct karst_error *error);
enum karst_status radio_verdict(const struct results *results);

#endif
