/* Looks things up in the results of a simulation, for tables and plots. */
#ifndef SIM_EXPERIMENT_SIM_QUERY_H
#define SIM_EXPERIMENT_SIM_QUERY_H

#include "sim/experiment/sim_results.h"

/* Some of a plan's outcomes and metrics, with bit N for number N. */
struct selection {
    unsigned outcomes, metrics;
};

/* Lists of names are as typed, and end with NULL. Among `histograms`, "all" is every metric. */
enum karst_status sim_check_names(const struct sim_plan *plan, const char *const *shown,
                                  const char *const *histograms, struct karst_error *error);
struct selection sim_select(const struct sim_plan *plan, const char *const *names);
/* Gives the outcomes that some game had. */
unsigned sim_outcomes_seen(const struct results *results);
/* Whether every result has the same number of games. */
bool sim_games_alike(const struct results *results);
/* Writes "100,000 games of GAME, bot NAME, seed 0", as far as the results have that in common. */
void sim_say_title(struct karst_text *text, const struct results *results);

#endif
