/* The tables and plots of `karst sim`. */
#ifndef CLI_REPORT_SIM_H
#define CLI_REPORT_SIM_H

#include "cli/report/report.h"
#include "sim/experiment/sim_query.h"

/* The members of its struct report. */
enum karst_status sim_check_options(json_t *json, const struct report_options *options,
                                    struct karst_error *error);
void sim_print(const struct results *results, const struct report_options *options);
enum karst_status sim_plot(const struct results *results, const struct report_options *options,
                           struct plot *plot, struct karst_error *error);

#endif
