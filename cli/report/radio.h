/* The tables of `karst radio`. */
#ifndef CLI_REPORT_RADIO_H
#define CLI_REPORT_RADIO_H

#include "cli/report/report.h"
#include "sim/experiment/radio_runs.h"
#include "sim/plot/radio_plot.h"

/* Members of its struct report. */
void radio_print(const struct results *results, const struct report_options *options);
enum karst_status radio_verdict(const struct results *results);

#endif
