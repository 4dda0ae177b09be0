#include "sim/plot/sim_plot.h"

#include <math.h>

#include "sim/experiment/sim_query.h"

#define RATE_LABEL "% of games, with 95% interval"
#define WHISKERS "using 1:2:3:4 with yerrorbars linetype 7 linewidth 1 pointsize 0"

/* A row of data for a bar of width 1. */
static void say_rate(struct plot *plot, int bar, struct estimate rate)
{
    plot_say(plot, "%d %.9g %.9g %.9g 1\n", bar, 100 * rate.value, 100 * rate.low, 100 * rate.high);
}

static void name_bars(struct plot *plot, const char *const *names, int count)
{
    plot_say(plot, "set xrange [-0.6:%d.6]\nset yrange [0:*]\nset xtics rotate by 25 right (",
             count - 1);
    for (int i = 0; i < count; i++)
        plot_say(plot, "%s%s %d", i ? ", " : "", PLOT_TEXT(names[i]), i);
    plot_say(plot, ")\n");
}

static void draw_outcomes(struct plot *plot, const struct sim_result *result)
{
    plot_panel(plot, "outcome", RATE_LABEL);
    int data = plot_data(plot);
    for (int i = 0; i < result->plan.outcome_count; i++)
        say_rate(plot, i, result->outcomes[i].rate);
    plot_say(plot, "EOD\n");
    name_bars(plot, result->plan.outcomes, result->plan.outcome_count);
    plot_say(plot,
             "plot $d%d using 1:2:(0.7) with boxes linetype 1, '' " WHISKERS
             ", '' using 1:4:(sprintf('%%.1f%%%%', $2)) with labels offset 0,0.7\n",
             data);
}

/* Returns where the last bar ends. */
static double say_bars(struct plot *plot, const struct histogram *histogram, uint64_t games)
{
    double width = (double)histogram->width, middle = (double)histogram->from + (width - 1) / 2;
    plot_data(plot);
    for (int bar = 0; bar < histogram->bar_count; bar++) {
        struct estimate share = stats_rate(histogram->bars[bar], games);
        /* Bars of different widths can share a panel, since the height is for each unit. */
        plot_say(plot, "%.9g %.9g %.9g %.9g %.9g\n", middle + bar * width,
                 100 * share.value / width, 100 * share.low / width, 100 * share.high / width,
                 width);
    }
    plot_say(plot, "EOD\n");
    return middle + histogram->bar_count * width - width / 2;
}

/* Plots each result's block of data, from the `first`: as bars, or as curves if there are more. */
static void plot_blocks(struct plot *plot, const struct results *results, int first)
{
    plot_say(plot, "%splot ", results->count > 1 ? "set key top right\n" : "");
    for (size_t i = 0; i < results->count; i++) {
        char title[256];
        struct karst_text text = TEXT(title);
        results_say_point(&text, results->list[i]->sweep, NULL);
        if (results->count > 1)
            plot_say(plot, "%s$d%d using 1:2:3:4 with yerrorlines linetype %zu title %s",
                     i ? ", " : "", first + (int)i, i + 1, PLOT_TEXT(title));
        else
            plot_say(plot, "$d%d using 1:2:($5 * 0.9) with boxes linetype 1, '' " WHISKERS, first);
    }
    plot_say(plot, "\n");
}

/* The names are those that are commonest in the first result. */
static void draw_by_name(struct plot *plot, const struct results *results, int metric)
{
    enum { MOST = 16 };
    const char *names[MOST], *name;
    int first = plot->blocks, count = 0;
    json_t *games;
    json_object_foreach (sim_result_at(results, 0)->metrics[metric].by_name, name, games)
        if (count < MOST)
            names[count++] = name;
    for (size_t i = 0; i < results->count; i++) {
        const struct sim_result *result = sim_result_at(results, i);
        plot_data(plot);
        for (int bar = 0; bar < count; bar++) {
            games = json_object_get(result->metrics[metric].by_name, names[bar]);
            say_rate(plot, bar, stats_rate((uint64_t)json_integer_value(games), result->games));
        }
        plot_say(plot, "EOD\n");
    }
    plot_panel(plot, sim_result_at(results, 0)->plan.metrics[metric], RATE_LABEL);
    name_bars(plot, names, count);
    plot_blocks(plot, results, first);
}

static void draw_histograms(struct plot *plot, const struct results *results, int metric)
{
    int first = plot->blocks;
    bool tailed = false, wide = false;
    double start = INFINITY, end = -INFINITY;
    for (size_t i = 0; i < results->count; i++) {
        const struct metric_figures *figures = &sim_result_at(results, i)->metrics[metric];
        double own_end = say_bars(plot, &figures->histogram, sim_result_at(results, i)->games);
        tailed |= (double)figures->max.value > own_end;
        wide |= figures->histogram.width > 1;
        start = fmin(start, (double)figures->histogram.from);
        end = fmax(end, own_end);
    }
    char x_label[128];
    struct karst_text text = TEXT(x_label);
    karst_say(&text, "%s%s", sim_result_at(results, 0)->plan.metrics[metric],
              tailed ? " (the last step holds the whole tail)" : "");
    plot_panel(plot, x_label, wide ? "% of games a unit, with 95% interval" : RATE_LABEL);
    plot_say(plot, "set xrange [%.9g:%.9g]\nset yrange [0:*]\n%s", start - 0.75, end + 0.25,
             end - start < 10 ? "set xtics 1\n" : "");
    plot_blocks(plot, results, first);
}

static struct estimate rate_at(const struct result *result, int outcome)
{
    return ((const struct sim_result *)result)->outcomes[outcome].rate;
}

static struct estimate mean_at(const struct result *result, int metric)
{
    return ((const struct sim_result *)result)->metrics[metric].mean;
}

/* The outcomes share a panel if one key is swept. With more, each needs its own. */
static void draw_rates(struct plot *plot, const struct results *results, unsigned outcomes,
                       bool together)
{
    struct curve curves[COMPARISON_MAX_OUTCOMES];
    int count = 0;
    FOR_EACH_BIT (i, outcomes)
        curves[count++] =
            (struct curve){sim_result_at(results, 0)->plan.outcomes[i], rate_at, .index = i};
    for (int i = 0; i < count; i += together ? count : 1)
        plot_sweep(plot, results, RATE_LABEL, 100, &curves[i], together ? count : 1);
}

enum karst_status sim_plot(const struct results *results, struct plot *plot,
                           struct karst_error *error)
{
    (void)error;
    const struct sim_result *first = sim_result_at(results, 0);
    struct selection shown = sim_select(&first->plan, plot->shown);
    unsigned histograms = sim_select(&first->plan, plot->histograms).metrics;
    size_t axes = json_object_size(first->common.sweep);
    if (!plot->shown[0] && !plot->histograms[0]) {
        unsigned seen = sim_outcomes_seen(results), first_seen = seen & -seen;
        shown.outcomes = axes == 1 ? seen : first_seen;
    }
    /* With nothing swept, a metric is shown by its histogram. */
    if (axes == 0) {
        histograms |= shown.metrics;
        shown.metrics = 0;
    }
    int rate_panels = axes > 1 ? __builtin_popcount(shown.outcomes) : shown.outcomes != 0;

    char title[256];
    struct karst_text text = TEXT(title);
    sim_say_title(&text, results);
    plot_begin(plot, title,
               rate_panels + __builtin_popcount(shown.metrics) + __builtin_popcount(histograms));
    if (axes > 0)
        draw_rates(plot, results, shown.outcomes, axes == 1);
    else if (rate_panels > 0)
        draw_outcomes(plot, first);
    FOR_EACH_BIT (i, shown.metrics)
        plot_sweep(plot, results, "mean, with 95% interval", 1,
                   &(struct curve){first->plan.metrics[i], mean_at, .index = i}, 1);
    FOR_EACH_BIT (i, histograms)
        (first->metrics[i].by_name ? draw_by_name : draw_histograms)(plot, results, i);
    return KARST_OK;
}
