/* The tables and plots of `karst sim`. */
#ifndef CLI_REPORT_SIM_H
#define CLI_REPORT_SIM_H

#include "cli/report/report.h"
#include "sim/experiment/sim_results.h"

/* The members of its struct report. */
enum karst_status sim_check_names(json_t *plan, const struct report_options *options,
                                  struct karst_error *error);
void sim_print(const struct results *results, const struct report_options *options);
enum karst_status sim_plot(const struct results *results, const struct report_options *options,
                           struct plot *plot, struct karst_error *error);

/* Some of a plan's outcomes and metrics, with bit N for number N. */
struct selection {
    unsigned outcomes, metrics;
};

struct selection sim_select(const struct sim_plan *plan, const char *const *names);
/* Gives the outcomes that some game had. */
unsigned sim_outcomes_seen(const struct results *results);
/* Writes "100,000 games of GAME, bot NAME, seed 0", as far as the results have that in common. */
void sim_say_title(struct karst_text *text, const struct results *results);

#endif
