/* The figures of a contest, `karst sim --versus`. Its plan is a simulation's. */
#ifndef SIM_EXPERIMENT_CONTEST_RESULTS_H
#define SIM_EXPERIMENT_CONTEST_RESULTS_H

#include "sim/experiment/sim_results.h"

/* One bot at one point. */
struct contest_result {
    struct result common;
    struct sim_plan plan;
    uint64_t games;
    struct estimate rates[CONTEST_WIDTH];
};

results_summariser contest_summarise;

static inline const struct contest_result *contest_result_at(const struct results *results,
                                                             size_t index)
{
    return (const struct contest_result *)results->list[index];
}

/* Gives the widest margin among the rates at which the bots rank first. */
double contest_widest_margin(const struct comparison *comparison, const struct tally *tally);

#endif
