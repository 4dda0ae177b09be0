/* The plots of `karst sim`: outcomes, histograms and sweeps. */
#include <math.h>

#include "cli/commands/flags/args.h"
#include "cli/report/plot.h"
#include "sim/experiment/sim_results.h"
#include "sim/comparison.h"
#include "sim/stats.h"

#define RATE_LABEL "% of games, with 95% interval"
#define WHISKERS "using 1:2:3:4 with yerrorbars linetype 7 linewidth 1 pointsize 0"

static void draw_outcomes(struct plot *plot, json_t *line)
{
    plot_panel(plot, "outcome", RATE_LABEL);
    int data = plot_data(plot), place = 0;
    const char *name;
    json_t *outcome;
    json_object_foreach (dig(line, "outcomes"), name, outcome)
        plot_say(plot, "%d %.9g %.9g %.9g\n", place++, 100 * DIG_NUMBER(outcome, "rate"),
                 100 * DIG_NUMBER(outcome, "low"), 100 * DIG_NUMBER(outcome, "high"));
    plot_say(plot, "EOD\nset xrange [-0.6:%d.6]\nset yrange [0:*]\nset xtics rotate by 25 right (",
             place - 1);
    place = 0;
    json_object_foreach (dig(line, "outcomes"), name, outcome) {
        plot_say(plot, "%s%s %d", place ? ", " : "", PLOT_TEXT(name), place);
        place++;
    }
    plot_say(plot,
             ")\nplot $d%d using 1:2:(0.7) with boxes linetype 1, '' " WHISKERS
             ", '' using 1:4:(sprintf('%%.1f%%%%', $2)) with labels offset 0,0.7\n",
             data);
}

/* Returns where the last bar ends. */
static double say_bars(struct plot *plot, json_t *line, const char *name)
{
    json_t *metric = dig(line, "metrics.%s", name), *counts = dig(metric, "histogram.counts");
    double width = DIG_NUMBER(metric, "histogram.width");
    double middle = DIG_NUMBER(metric, "histogram.from") + (width - 1) / 2;
    plot_data(plot);
    for (size_t bar = 0; bar < json_array_size(counts); bar++) {
        struct estimate share = stats_rate(
            (uint64_t)json_integer_value(json_array_get(counts, bar)), DIG_COUNT(line, "games"));
        /* Bars of different widths can share a panel, since the height is for each unit. */
        plot_say(plot, "%.9g %.9g %.9g %.9g %.9g\n", middle + (double)bar * width,
                 100 * share.value / width, 100 * share.low / width, 100 * share.high / width,
                 width);
    }
    plot_say(plot, "EOD\n");
    return middle + (double)json_array_size(counts) * width - width / 2;
}

static void draw_histograms(struct plot *plot, json_t *lines, const char *name)
{
    size_t count = json_array_size(lines);
    int first = plot->blocks;
    bool tailed = false, wide = false;
    double least_value = INFINITY, end = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        json_t *line = json_array_get(lines, i);
        double own_end = say_bars(plot, line, name);
        tailed |= DIG_NUMBER(line, "metrics.%s.max", name) > own_end;
        wide |= DIG_NUMBER(line, "metrics.%s.histogram.width", name) > 1;
        least_value = fmin(least_value, DIG_NUMBER(line, "metrics.%s.histogram.from", name));
        end = fmax(end, own_end);
    }
    char x_label[128], title[256];
    struct karst_text text = TEXT(x_label);
    karst_say(&text, "%s%s", name, tailed ? " (the last step holds the whole tail)" : "");
    plot_panel(plot, x_label, wide ? "% of games a unit, with 95% interval" : RATE_LABEL);
    plot_say(plot, "set xrange [%.9g:%.9g]\nset yrange [0:*]\n%s%splot ", least_value - 0.75,
             end + 0.25, end - least_value < 10 ? "set xtics 1\n" : "",
             count > 1 ? "set key top right\n" : "");
    for (size_t i = 0; i < count; i++) {
        text = TEXT(title);
        report_say_point(&text, json_array_get(lines, i), NULL);
        if (count > 1)
            plot_say(plot, "%s$d%d using 1:2:3:4 with yerrorlines linetype %zu title %s",
                     i ? ", " : "", first + (int)i, i + 1, PLOT_TEXT(title));
        else
            plot_say(plot, "$d%d using 1:2:($5 * 0.9) with boxes linetype 1, '' " WHISKERS, first);
    }
    plot_say(plot, "\n");
}

static struct curve curve_of(const char *group, json_t *name, const char *member)
{
    struct curve curve;
    char *paths[] = {curve.value, curve.low, curve.high};
    const char *members[] = {member, "low", "high"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        struct karst_text path = text_over(paths[i], sizeof curve.value);
        karst_say(&path, "%s.%s.%s", group, SPELLED(name), members[i]);
    }
    struct karst_text title = TEXT(curve.title);
    karst_say(&title, "%s", SPELLED(name));
    return curve;
}

/* The outcomes share a panel if there is one thing swept. With more, each needs its own. */
static void draw_rates(struct plot *plot, json_t *lines, json_t *names, bool together)
{
    struct curve curves[CONTEST_MAX_OUTCOMES];
    size_t count = json_array_size(names);
    for (size_t i = 0; i < count; i++) {
        curves[i] = curve_of("outcomes", json_array_get(names, i), "rate");
        if (!together)
            plot_sweep(plot, lines, RATE_LABEL, 100, &curves[i], 1);
    }
    if (together && count > 0)
        plot_sweep(plot, lines, RATE_LABEL, 100, curves, (int)count);
}

enum karst_status results_plot(json_t *lines, const struct args *args, struct plot *plot,
                               struct karst_error *error)
{
    (void)error;
    json_t *first = json_array_get(lines, 0);
    json_t *rates = results_asked(first, "outcomes", args, "show");
    json_t *means = results_asked(first, "metrics", args, "show");
    json_t *spreads = results_asked(first, "metrics", args, "histogram");
    size_t axes = json_object_size(dig(first, "sweep"));
    bool usual = !args_has(args, "show") && !args_has(args, "histogram");
    if (usual) {
        json_t *seen = results_outcomes_seen(lines);
        for (size_t i = 0; i < json_array_size(seen) && (i == 0 || axes == 1); i++)
            json_array_append(rates, json_array_get(seen, i));
        json_decref(seen);
    }
    /* With nothing swept, a metric is shown by its histogram. */
    if (axes == 0) {
        json_array_extend(spreads, means);
        json_array_clear(means);
    }
    size_t rate_panels = axes > 1 ? json_array_size(rates) : json_array_size(rates) > 0;

    char title[256];
    struct karst_text text = TEXT(title);
    results_say_title(&text, lines);
    plot_begin(plot, title, (int)(rate_panels + json_array_size(means) + json_array_size(spreads)));
    if (axes > 0)
        draw_rates(plot, lines, rates, axes == 1);
    else if (rate_panels > 0)
        draw_outcomes(plot, first);
    for (size_t i = 0; i < json_array_size(means); i++) {
        struct curve curve = curve_of("metrics", json_array_get(means, i), "mean");
        plot_sweep(plot, lines, "mean, with 95% interval", 1, &curve, 1);
    }
    for (size_t i = 0; i < json_array_size(spreads); i++)
        draw_histograms(plot, lines, SPELLED(json_array_get(spreads, i)));
    json_decref(rates);
    json_decref(means);
    json_decref(spreads);
    return KARST_OK;
}
