#include "sim/experiment/sim_results.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "replay/text/json.h"

static const struct {
    const char *key;
    uint32_t percent;
} quantiles[QUANTILE_COUNT] = {{"p1", 1},   {"p5", 5},   {"p25", 25},   {"p75", 75},
                               {"p95", 95}, {"p99", 99}, {"median", 50}};

#define DECIMAL(value) decimal((char[24]){0}, value)

static const char *decimal(char room[24], int64_t value)
{
    snprintf(room, 24, "%" PRId64, value);
    return room;
}

/* ---- Plans ----------------------------------------------------------------------------------- */

/* Gives a plan "names": {METRIC: {VALUE: NAME}}, if its game names any values. */
static json_t *with_names(json_t *plan, const struct comparison *comparison)
{
    json_t *all = json_object();
    for (int column = 1; column < comparison->width; column++) {
        json_t *names = json_object();
        for (int value = 0; value <= KARST_MAX_NAMED; value++) {
            const char *name = comparison_value_name(comparison, column, value);
            if (name)
                json_object_set_new(names, DECIMAL(value), json_of_text(name));
        }
        if (json_object_size(names) > 0)
            json_object_set(all, comparison->columns[column], names);
        json_decref(names);
    }
    if (json_object_size(all) > 0)
        json_object_set(plan, "names", all);
    json_decref(all);
    return plan;
}

json_t *sim_plan_json(const struct comparison *comparison, const char *where, double precision)
{
    const struct karst_setup *setup = &comparison->variants[0].setup;
    json_t *variants = json_array();
    for (int i = 0; i < comparison->variant_count; i++) {
        const struct variant *variant = &comparison->variants[i];
        json_array_append_new(variants,
                              json_pack("{s:o, s:o}", "bot", json_of_text(variant->name), "seats",
                                        json_of_names(variant->specs, setup->seats)));
    }
    json_t *plan = json_pack(
        "{s:s, s:I, s:o, s:i, s:o, s:o, s:I, s:o?, s:o, s:o, s:o}", "game", setup->game->name,
        "rules_version", (json_int_t)setup->game->rules_version, "settings",
        json_of_settings(setup), "players", setup->seats, "seed", json_of_seed(setup->seed),
        "sides", variants, "max_turns", (json_int_t)comparison->max_turns, "precision",
        precision > 0 ? json_real(precision) : NULL, "where", json_of_text(where), "outcomes",
        json_of_names(comparison->outcomes, names_count(comparison->outcomes)), "metrics",
        json_of_names(comparison->columns + 1, comparison->width - 1));
    return with_names(plan, comparison);
}

/* Returns how many names a list has, or 0 unless it is a list of at most `room` strings. */
static int read_names(const json_t *list, const char **names, size_t room)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (i == room || !(names[i] = json_string_value(json_array_get(list, i))))
            return 0;
    return (int)json_array_size(list);
}

enum karst_status sim_plan_read(struct sim_plan *plan, json_t *json, struct karst_error *error)
{
    *plan = (struct sim_plan){0};
    json_t *variants = NULL, *where = NULL, *outcomes = NULL, *metrics = NULL, *seats;
    bool whole = json_unpack(json, "{s:s, s:I, s:o, s:i, s:s, s:o, s:I, s:o, s:o, s:o}", "game",
                             &plan->game, "rules_version", &plan->rules_version, "settings",
                             &plan->settings, "players", &plan->players, "seed", &plan->seed,
                             "sides", &variants, "max_turns", &plan->max_turns, "where", &where,
                             "outcomes", &outcomes, "metrics", &metrics) == 0;
    plan->where = json_string_value(where);
    plan->names = json_object_get(json, "names");
    plan->outcome_count = read_names(outcomes, plan->outcomes, COUNT(plan->outcomes));
    plan->metric_count = read_names(metrics, plan->metrics, COUNT(plan->metrics));
    for (size_t i = 0; whole && i < json_array_size(variants); i++, plan->variant_count++)
        whole = i < COMPARISON_MAX_VARIANTS &&
                json_unpack(json_array_get(variants, i), "{s:s, s:o}", "bot", &plan->bots[i],
                            "seats", &seats) == 0 &&
                read_names(seats, plan->seats[i], KARST_MAX_SEATS) == plan->players;
    if (!whole || plan->outcome_count == 0 || plan->metric_count == 0 || plan->variant_count == 0)
        return fail(error, KARST_DAMAGED, "these are not the results of karst sim");
    return KARST_OK;
}

/* ---- Figures --------------------------------------------------------------------------------- */

static struct outcome_figures count_outcome(const struct tally *tally, int column, int outcome)
{
    uint64_t count = tally_count(tally, column, outcome);
    return (struct outcome_figures){count, .rate = stats_rate(count, tally->count)};
}

static struct outcome_figures measure_outcome(const struct tally *tally, int width,
                                              int variant_count, int variant, int outcome)
{
    struct outcome_figures figures = count_outcome(tally, variant * width, outcome);
    if (variant == 0)
        return figures;
    int pairs = comparison_versus_group(variant_count, variant) * width;
    for (int other = 0; other < COMPARISON_MAX_OUTCOMES; other++) {
        if (other != outcome) {
            figures.gained += tally_count(tally, pairs, comparison_pair(other, outcome));
            figures.lost += tally_count(tally, pairs, comparison_pair(outcome, other));
        }
    }
    figures.difference = stats_paired(figures.gained, figures.lost, tally->count);
    return figures;
}

double sim_widest_margin(const struct comparison *comparison, const struct tally *tally)
{
    double widest = 0;
    for (int variant = 0; variant < comparison->variant_count; variant++) {
        for (int outcome = 0; comparison->outcomes[outcome]; outcome++) {
            struct outcome_figures figures = measure_outcome(
                tally, comparison->width, comparison->variant_count, variant, outcome);
            widest = fmax(widest, estimate_margin(figures.rate));
            widest = fmax(widest, estimate_margin(figures.difference));
        }
    }
    return widest;
}

static int commonest_first(const void *left, const void *right)
{
    const struct bin *a = left, *b = right;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : (a->value > b->value) - (a->value < b->value);
}

/* This leaves the summary's bins out of their order. A value with no name goes by its number. */
static json_t *count_by_name(struct statistics *summary, const json_t *names)
{
    json_t *counts = json_object();
    qsort(summary->bins, summary->bin_count, sizeof *summary->bins, commonest_first);
    for (const struct bin *bin = summary->bins; bin < summary->bins + summary->bin_count; bin++) {
        const char *number = DECIMAL(bin->value);
        const char *name = json_string_value(json_object_get(names, number));
        json_object_set_new(counts, name ? name : number, json_integer((json_int_t)bin->count));
    }
    return counts;
}

static enum karst_status measure_metric(struct sim_result *result, const struct tally *tally,
                                        int metric, struct karst_error *error)
{
    struct metric_figures *figures = &result->metrics[metric];
    int width = 1 + result->plan.metric_count;
    struct statistics summary;
    if (statistics_open(&summary, tally, result->variant * width + 1 + metric, error) != KARST_OK)
        return KARST_SYSTEM;
    *figures = (struct metric_figures){summary.mean, .deviation = summary.deviation, summary.min,
                                       summary.max, .histogram = statistics_histogram(&summary)};
    for (int i = 0; i < QUANTILE_COUNT; i++)
        figures->quantiles[i] = statistics_quantile(&summary, quantiles[i].percent);
    const json_t *names = json_object_get(result->plan.names, result->plan.metrics[metric]);
    figures->by_name = names ? count_by_name(&summary, names) : NULL;
    statistics_close(&summary);
    if (result->variant == 0)
        return KARST_OK;

    int group = comparison_versus_group(result->plan.variant_count, result->variant);
    enum karst_status status = statistics_open(&summary, tally, group * width + 1 + metric, error);
    figures->difference = summary.mean;
    statistics_close(&summary);
    return status;
}

static enum karst_status measure(struct sim_result *result, const struct tally *tally,
                                 struct karst_error *error)
{
    const struct sim_plan *plan = &result->plan;
    int width = 1 + plan->metric_count;
    result->games = tally->count;
    result->turns = tally_total(tally, result->variant * width + 1);
    if (plan->where)
        result->matched = count_outcome(tally, tally->columns - 1, 1);
    for (int i = 0; i < plan->outcome_count; i++)
        result->outcomes[i] =
            measure_outcome(tally, width, plan->variant_count, result->variant, i);
    enum karst_status status = KARST_OK;
    for (int i = 0; i < plan->metric_count && status == KARST_OK; i++)
        status = measure_metric(result, tally, i, error);
    return status;
}

/* ---- JSON ------------------------------------------------------------------------------------ */

static json_t *rate_json(const struct outcome_figures *outcome)
{
    return json_pack("{s:I, s:f, s:f, s:f}", "count", (json_int_t)outcome->count, "rate",
                     outcome->rate.value, "low", outcome->rate.low, "high", outcome->rate.high);
}

static json_t *difference_json(struct estimate difference)
{
    return json_pack("{s:f, s:f, s:f}", "difference", difference.value, "low", difference.low,
                     "high", difference.high);
}

static json_t *metric_json(const struct metric_figures *metric)
{
    json_t *json =
        json_pack("{s:f, s:f, s:f, s:f, s:I, s:I, s:I}", "mean", metric->mean.value, "low",
                  metric->mean.low, "high", metric->mean.high, "sd", metric->deviation, "median",
                  (json_int_t)metric->quantiles[MEDIAN], "min", (json_int_t)metric->min.value,
                  "max", (json_int_t)metric->max.value);
    for (int i = 0; i < MEDIAN; i++)
        json_object_set_new(json, quantiles[i].key, json_integer(metric->quantiles[i]));
    const struct histogram *histogram = &metric->histogram;
    json_t *counts = json_array();
    for (int bar = 0; bar < histogram->bar_count; bar++)
        json_array_append_new(counts, json_integer((json_int_t)histogram->bars[bar]));
    json_object_update_new(json, json_pack("{s:I, s:I, s:{s:I, s:I, s:o}}", "min_game",
                                           (json_int_t)metric->min.trial, "max_game",
                                           (json_int_t)metric->max.trial, "histogram", "from",
                                           (json_int_t)histogram->from, "width",
                                           (json_int_t)histogram->width, "counts", counts));
    if (metric->by_name)
        json_object_set_new(json, "by_name", metric->by_name);
    return json;
}

static json_t *versus_json(const struct sim_result *result)
{
    const struct sim_plan *plan = &result->plan;
    json_t *outcomes = json_object(), *metrics = json_object();
    for (int i = 0; i < plan->outcome_count; i++) {
        const struct outcome_figures *outcome = &result->outcomes[i];
        json_t *json = difference_json(outcome->difference);
        json_object_set_new(json, "gained", json_integer((json_int_t)outcome->gained));
        json_object_set_new(json, "lost", json_integer((json_int_t)outcome->lost));
        json_object_set_new(outcomes, plan->outcomes[i], json);
    }
    for (int i = 0; i < plan->metric_count; i++)
        json_object_set_new(metrics, plan->metrics[i],
                            difference_json(result->metrics[i].difference));
    return json_pack("{s:s, s:o, s:o}", "bot", plan->bots[0], "outcomes", outcomes, "metrics",
                     metrics);
}

static json_t *line_json(const struct sim_result *result)
{
    const struct sim_plan *plan = &result->plan;
    json_t *outcomes = json_object(), *metrics = json_object(), *where = NULL;
    for (int i = 0; i < plan->outcome_count; i++)
        json_object_set_new(outcomes, plan->outcomes[i], rate_json(&result->outcomes[i]));
    for (int i = 0; i < plan->metric_count; i++)
        json_object_set_new(metrics, plan->metrics[i], metric_json(&result->metrics[i]));
    if (plan->where) {
        where = rate_json(&result->matched);
        json_object_set_new(where, "condition", json_string(plan->where));
    }
    return json_pack("{s:s, s:I, s:O, s:i, s:s, s:s, s:I, s:I, s:o, s:o, s:o, s:I, s:o?, s:o?}",
                     "game", plan->game, "rules_version", plan->rules_version, "settings",
                     plan->settings, "players", plan->players, "bot", plan->bots[result->variant],
                     "seed", plan->seed, "games", (json_int_t)result->games, "turns",
                     (json_int_t)result->turns, "outcomes", outcomes, "metrics", metrics, "seats",
                     json_of_names(plan->seats[result->variant], plan->players), "max_turns",
                     plan->max_turns, "versus", result->variant > 0 ? versus_json(result) : NULL,
                     "where", where);
}

enum karst_status sim_summarise(struct results *results, json_t *json, const struct tally *tally,
                                struct karst_error *error)
{
    struct sim_plan plan;
    if (sim_plan_read(&plan, json, error) != KARST_OK)
        return KARST_DAMAGED;
    int columns = comparison_group_count(plan.variant_count) * (1 + plan.metric_count);
    if (tally->columns != columns + (plan.where != NULL) || tally->sample_columns > 0)
        return fail(error, KARST_DAMAGED, "the tally does not fit its plan");
    for (int variant = 0; variant < plan.variant_count; variant++) {
        struct sim_result *result = results_add(results, sizeof *result, json);
        if (!result)
            return fail_memory(error);
        result->plan = plan;
        result->variant = variant;
        if (plan.variant_count > 1)
            results_sweep_over_bot(&result->common, plan.bots[variant]);
        enum karst_status status = measure(result, tally, error);
        if (results_add_line(results, line_json(result), error) || status)
            return KARST_SYSTEM;
    }
    return KARST_OK;
}
