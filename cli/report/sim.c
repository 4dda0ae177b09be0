/* The tables of `karst sim`: in full for one point, and with a row a point for a sweep. */
#include "cli/report/sim.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { BAR_COLUMNS = 40, OUTCOME_BAR_COLUMNS = 24, PAGE_COLUMNS = 80, FEW_NAMES = 5 };

enum karst_status sim_check_options(json_t *json, const struct report_options *options,
                                    struct karst_error *error)
{
    struct sim_plan plan;
    enum karst_status status = sim_plan_read(&plan, json, error);
    return status ? status : sim_check_names(&plan, options->shown, options->histograms, error);
}

static void print_title(const struct results *results)
{
    char line[TEXT_MAX_LINE];
    struct karst_text text = TEXT(line);
    sim_say_title(&text, results);
    printf("%s\n", SAFE(line));

    text = TEXT(line);
    const char *key;
    json_t *value;
    json_object_foreach (sim_result_at(results, 0)->plan.settings, key, value) {
        bool alike = true;
        for (size_t i = 1; i < results->count; i++)
            alike &=
                json_equal(value, json_object_get(sim_result_at(results, i)->plan.settings, key));
        if (alike || !json_object_get(results->list[0]->sweep, key))
            karst_say(&text, "%s%s=%s", text.length ? " " : "", key,
                      alike ? SPELLED(value) : "(varies)");
    }
    if (text.length > 0)
        print_wrapped(stdout, SAFE(line), 0, 0, PAGE_COLUMNS);
}

/* ---- One point ------------------------------------------------------------------------------- */

/* Gives enough decimals for two digits of the margin at a rate of one half. */
static int percent_places(const struct sim_result *result)
{
    uint64_t games = result->games;
    return games < 10000 ? 1 : games <= 1000000 ? 2 : games <= 100000000 ? 3 : 4;
}

static int mean_places(const struct sim_result *result)
{
    return (int)max64(percent_places(result), 2);
}

static void bar_cell(struct table *table, double share, int columns)
{
    char bar[BAR_COLUMNS + 1] = {0};
    memset(bar, '#', (size_t)lround(fmin(fmax(share, 0), 1) * columns));
    table_cell(table, "%s", bar);
}

static void headings(struct table *table, const char *const *names)
{
    table_row(table, STYLE_BOLD);
    for (; *names; names++)
        table_cell(table, "%s", *names);
    printf("\n");
}

static void print_outcomes(const struct sim_result *result)
{
    struct table table = {.align = "lrrrl"};
    headings(&table, (const char *[]){"outcome", "games", "rate", "95% interval", NULL});
    int places = percent_places(result);
    for (int i = 0; i < result->plan.outcome_count; i++) {
        struct estimate rate = result->outcomes[i].rate;
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", result->plan.outcomes[i]);
        table_cell(&table, "%s", GROUPED(result->outcomes[i].count));
        table_cell(&table, "%.*f%%", places, 100 * rate.value);
        table_cell(&table, "%.*f to %*.*f%%", places, 100 * rate.low, places + 3, places,
                   100 * rate.high);
        bar_cell(&table, rate.value, OUTCOME_BAR_COLUMNS);
    }
    table_print(&table, "");
}

static void print_metrics(const struct sim_result *result)
{
    static const enum quantile listed[] = {P5, P25, MEDIAN, P75, P95, P99};
    struct table table = {.align = "lrrrrrrrrrrr"};
    headings(&table, (const char *[]){"metric", "mean", "+-", "sd", "min", "5%", "25%", "median",
                                      "75%", "95%", "99%", "max", NULL});
    for (int i = 0; i < result->plan.metric_count; i++) {
        const struct metric_figures *metric = &result->metrics[i];
        if (metric->by_name)
            continue;
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", result->plan.metrics[i]);
        table_cell(&table, "%.*f", mean_places(result), metric->mean.value);
        table_cell(&table, "%.*f", mean_places(result), estimate_margin(metric->mean));
        table_cell(&table, "%.2f", metric->deviation);
        table_cell(&table, "%" PRId64, metric->min.value);
        for (size_t column = 0; column < COUNT(listed); column++)
            table_cell(&table, "%" PRId64, metric->quantiles[listed[column]]);
        table_cell(&table, "%" PRId64, metric->max.value);
    }
    table_print(&table, "");
}

/* For a metric whose values have names: the commonest few, or all. */
static void print_by_name(const struct sim_result *result, int metric, size_t most)
{
    json_t *counts = result->metrics[metric].by_name, *count;
    char point[256];
    struct karst_text text = TEXT(point);
    results_say_point(&text, result->common.sweep, NULL);
    struct table table = {.align = "lrrl"};
    headings(&table, (const char *[]){result->plan.metrics[metric], "games", "share", point, NULL});
    const char *name;
    uint64_t left = result->games, tallest = 0;
    json_object_foreach (counts, name, count) {
        uint64_t games = (uint64_t)json_integer_value(count);
        bool is_rest = --most == 0 && games < left;
        games = is_rest ? left : games;
        left -= games;
        tallest = tallest ? tallest : games;
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", is_rest ? "(others)" : name);
        table_cell(&table, "%s", GROUPED(games));
        table_cell(&table, "%.1f%%", 100 * (double)games / (double)result->games);
        if (is_rest)
            break;
        bar_cell(&table, (double)games / (double)tallest, BAR_COLUMNS);
    }
    table_print(&table, "");
}

static void print_histogram(const struct sim_result *result, int metric, const char *name)
{
    const struct histogram *histogram = &result->metrics[metric].histogram;
    uint64_t from = (uint64_t)histogram->from, width = (uint64_t)histogram->width;
    double tallest = 0;
    for (int bar = 0; bar < histogram->bar_count; bar++)
        tallest = fmax(tallest, (double)histogram->bars[bar]);

    char point[256];
    struct karst_text text = TEXT(point);
    results_say_point(&text, result->common.sweep, NULL);
    struct table table = {.align = "rrrl"};
    headings(&table, (const char *[]){name, "games", "share", point, NULL});
    for (int bar = 0; bar < histogram->bar_count; bar++, from += width) {
        bool last = bar + 1 == histogram->bar_count;
        int64_t to = last ? result->metrics[metric].max.value : (int64_t)(from + width - 1);
        table_row(&table, STYLE_PLAIN);
        if (to == (int64_t)from)
            table_cell(&table, "%" PRId64, to);
        else
            table_cell(&table, "%" PRId64 " to %" PRId64, (int64_t)from, to);
        table_cell(&table, "%s", GROUPED(histogram->bars[bar]));
        table_cell(&table, "%.1f%%", 100 * (double)histogram->bars[bar] / (double)result->games);
        bar_cell(&table, (double)histogram->bars[bar] / tallest, BAR_COLUMNS);
    }
    table_print(&table, "");
}

/* ---- Sweeps ---------------------------------------------------------------------------------- */

struct sweep_columns {
    struct selection selected;
    bool games, matched;
    bool differences; /* from the first variant, in place of each result's own figures */
};

static void estimate_cell(struct table *table, struct estimate estimate, double factor, int places,
                          bool with_sign)
{
    table_cell(table, with_sign ? "%+.*f +-%.*f" : "%.*f +-%.*f", places, factor * estimate.value,
               places, factor * estimate_margin(estimate));
}

static void print_sweep(const struct results *results, const struct sweep_columns *columns)
{
    const struct sim_plan *plan = &sim_result_at(results, 0)->plan;
    char align[REPORT_MAX_COLUMNS + 1];
    struct table table = report_table(results->list[0], align);
    if (columns->games)
        table_cell(&table, "games");
    FOR_EACH_BIT (i, columns->selected.outcomes)
        table_cell(&table, "%s %%", plan->outcomes[i]);
    FOR_EACH_BIT (i, columns->selected.metrics)
        table_cell(&table, "mean %s", plan->metrics[i]);
    if (columns->matched)
        table_cell(&table, "matched %%");

    bool versus = columns->differences;
    for (size_t row = 0; row < results->count; row++) {
        const struct sim_result *result = sim_result_at(results, row);
        if (versus && result->variant == 0)
            continue;
        report_row(&table, &result->common);
        if (columns->games)
            table_cell(&table, "%s", GROUPED(result->games));
        FOR_EACH_BIT (i, columns->selected.outcomes)
            estimate_cell(&table,
                          versus ? result->outcomes[i].difference : result->outcomes[i].rate, 100,
                          percent_places(result), versus);
        FOR_EACH_BIT (i, columns->selected.metrics)
            estimate_cell(&table, versus ? result->metrics[i].difference : result->metrics[i].mean,
                          1, mean_places(result), versus);
        if (columns->matched)
            estimate_cell(&table, result->matched.rate, 100, percent_places(result), false);
    }
    table_print(&table, "");
}

static void print_sweeps(const struct results *results, const struct report_options *options,
                         bool one_point)
{
    const struct sim_plan *plan = &sim_result_at(results, 0)->plan;
    struct sweep_columns columns = {
        options->shown[0] ? sim_select(plan, options->shown)
                          : (struct selection){sim_outcomes_seen(results), .metrics = 1},
        .games = !sim_games_alike(results),
        .matched = !one_point && plan->where,
    };
    printf("\n");
    print_sweep(results, &columns);
    if (plan->variant_count > 1) {
        printf("\nThe difference from %s, on the same games:\n", SAFE(plan->bots[0]));
        columns.matched = false;
        columns.differences = true;
        print_sweep(results, &columns);
    }
    printf("\n+- is half of the 95%% interval.\n");
    for (size_t i = 1; one_point && i < results->count; i++) {
        const struct outcome_figures *win = &sim_result_at(results, i)->outcomes[0];
        printf("%s: %s games for %s alone, and %s for %s alone.\n", SAFE(plan->outcomes[0]),
               GROUPED(win->gained), SAFE(plan->bots[i]), GROUPED(win->lost), SAFE(plan->bots[0]));
    }
}

void sim_print(const struct results *results, const struct report_options *options)
{
    const struct sim_result *first = sim_result_at(results, 0);
    bool one_point = results->count == (size_t)first->plan.variant_count;
    unsigned histograms = sim_select(&first->plan, options->histograms).metrics;
    print_title(results);
    if (json_is_object(first->common.sweep)) {
        print_sweeps(results, options, one_point);
    } else {
        print_outcomes(first);
        print_metrics(first);
        for (int metric = 0; metric < first->plan.metric_count; metric++)
            if (first->metrics[metric].by_name && !(histograms >> metric & 1))
                print_by_name(first, metric, FEW_NAMES);
    }
    FOR_EACH_BIT (metric, histograms) {
        for (size_t i = 0; i < results->count; i++) {
            const struct sim_result *result = sim_result_at(results, i);
            if (result->metrics[metric].by_name)
                print_by_name(result, metric, SIZE_MAX);
            else
                print_histogram(result, metric, first->plan.metrics[metric]);
        }
    }
    if (one_point && first->plan.where)
        printf("\nGames where %s: %s (%.3g%%).\n", SAFE(first->plan.where),
               GROUPED(first->matched.count), 100 * first->matched.rate.value);
}
