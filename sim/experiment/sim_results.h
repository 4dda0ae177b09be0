/* The plan of a simulation, and the figures that are made from it and its tally.
 *
 * The tally is a comparison's. With a condition it has one more column, which is 1 for a match. */
#ifndef SIM_EXPERIMENT_SIM_RESULTS_H
#define SIM_EXPERIMENT_SIM_RESULTS_H

#include "sim/comparison.h"
#include "sim/experiment/results.h"
#include "sim/stats.h"

/* A plan as read from its JSON, from which it borrows. */
struct sim_plan {
    const char *game, *seed, *where; /* the last is the condition, or NULL */
    json_t *settings;                /* {KEY: VALUE} */
    json_t *names;                   /* {METRIC: {VALUE: NAME}}, or NULL */
    json_int_t rules_version, max_turns;
    int players, variant_count, outcome_count, metric_count;
    const char *bots[COMPARISON_MAX_VARIANTS], *seats[COMPARISON_MAX_VARIANTS][KARST_MAX_SEATS];
    const char *outcomes[COMPARISON_MAX_OUTCOMES], *metrics[COMPARISON_MAX_WIDTH - 1];
};

/* `where` may be NULL, and `precision` 0. */
json_t *sim_plan_json(const struct comparison *comparison, const char *where, double precision);
enum karst_status sim_plan_read(struct sim_plan *plan, json_t *json, struct karst_error *error);

enum quantile { P1, P5, P25, P75, P95, P99, MEDIAN, QUANTILE_COUNT };

/* The figures of one variant at one point. A `difference` is from the first variant. */
struct sim_result {
    struct result common;
    struct sim_plan plan;
    int variant;
    uint64_t games;
    int64_t turns;
    struct outcome_figures {
        uint64_t count;
        uint64_t gained, lost; /* games in which only this variant had it, and only the first */
        struct estimate rate, difference;
    } outcomes[COMPARISON_MAX_OUTCOMES], matched;
    struct metric_figures {
        struct estimate mean, difference;
        double deviation;
        struct extreme min, max;
        int64_t quantiles[QUANTILE_COUNT];
        struct histogram histogram;
        /* {NAME: GAMES}, commonest first, if the values have names. The result's line owns it. */
        json_t *by_name;
    } metrics[COMPARISON_MAX_WIDTH - 1];
};

results_summariser sim_summarise;

static inline const struct sim_result *sim_result_at(const struct results *results, size_t index)
{
    return (const struct sim_result *)results->list[index];
}

/* Gives the widest margin among a tally's rates, and among the differences between them. */
double sim_widest_margin(const struct comparison *comparison, const struct tally *tally);

#endif
