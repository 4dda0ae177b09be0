/* The tables of `karst sim`. */
#ifndef CLI_REPORT_SIM_H
#define CLI_REPORT_SIM_H

#include "cli/report/report.h"
#include "sim/experiment/sim_query.h"
#include "sim/plot/sim_plot.h"

/* Members of its struct report. */
enum karst_status sim_check_options(json_t *json, const struct report_options *options,
                                    struct karst_error *error);
void sim_print(const struct results *results, const struct report_options *options);

#endif
