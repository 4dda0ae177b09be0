/* Plots of a number against whatever was swept: curves, or a heat map. */
#include <math.h>
#include <string.h>

#include "sim/experiment/sweep.h"
#include "sim/plot/plot.h"

enum { MAX_TICS = 16, MAX_LABELLED_SIDE = 12 };

/* One swept key, and the values that it took. */
struct scale {
    const char *key;
    json_t *places; /* {VALUE as spelled: its position on the axis} */
    bool numeric;   /* they are all numbers, and are spaced as such */
    double min, max;
};

/* What is being drawn. */
struct sweep_chart {
    struct plot *plot;
    const struct results *results;
    const char *label;
    double factor;
};

static void space_evenly(struct scale *scale)
{
    const char *value;
    json_t *place;
    int index = 0;
    json_object_foreach (scale->places, value, place)
        json_real_set(place, index++);
    scale->numeric = false;
}

static struct scale scale_of(const struct results *results, const char *key)
{
    struct scale scale = {key, json_object(), strcmp(key, "seed") != 0, INFINITY, -INFINITY};
    for (size_t i = 0; i < results->count; i++) {
        json_t *value = json_object_get(results->list[i]->sweep, key);
        double number = 0;
        scale.numeric &= sweep_number(value, &number);
        scale.min = fmin(scale.min, number);
        scale.max = fmax(scale.max, number);
        if (!json_object_get(scale.places, SPELLED(value)))
            json_object_set_new(scale.places, SPELLED(value), json_real(number));
    }
    if (!scale.numeric)
        space_evenly(&scale);
    return scale;
}

static double place_of(const struct scale *scale, const struct result *result)
{
    json_t *value = json_object_get(result->sweep, scale->key);
    return json_real_value(json_object_get(scale->places, SPELLED(value)));
}

/* Sets an axis's range, and marks it with the values as they were typed if they are few. */
static void lay_out(struct plot *plot, char axis, const struct scale *scale)
{
    size_t count = json_object_size(scale->places), index = 0;
    double margin = scale->numeric && scale->max > scale->min ? (scale->max - scale->min) / 25 : .5;
    plot_say(plot, "set %crange [%.9g:%.9g]\n", axis, (scale->numeric ? scale->min : 0) - margin,
             (scale->numeric ? scale->max : (double)count - 1) + margin);
    if (scale->numeric && count > MAX_TICS)
        return;
    const char *value;
    json_t *place;
    plot_say(plot, "set %ctics (", axis);
    json_object_foreach (scale->places, value, place) {
        if (index % ((count + MAX_TICS - 1) / MAX_TICS) == 0)
            plot_say(plot, "%s%s %.9g", index ? ", " : "", PLOT_TEXT(value),
                     json_real_value(place));
        index++;
    }
    plot_say(plot, ")\n");
}

static const char *axis_name(const struct plot *plot, const struct scale *scale)
{
    return plot->name_axis ? plot->name_axis(scale->key) : scale->key;
}

/* Ends a row of data with a curve's value and the ends of its interval. */
static void say_estimate(const struct sweep_chart *chart, const struct result *result,
                         const struct curve *curve)
{
    struct estimate estimate = curve->at(result, curve->index);
    plot_say(chart->plot, " %.9g %.9g %.9g\n", estimate.value * chart->factor,
             estimate.low * chart->factor, estimate.high * chart->factor);
}

static void draw_heat_map(const struct sweep_chart *chart, struct scale *x, struct scale *y,
                          const struct curve *curve)
{
    struct plot *plot = chart->plot;
    space_evenly(x);
    space_evenly(y);
    plot_panel(plot, axis_name(plot, x), axis_name(plot, y));
    lay_out(plot, 'x', x);
    lay_out(plot, 'y', y);
    int data = plot_data(plot);
    for (size_t i = 0; i < chart->results->count; i++) {
        const struct result *result = chart->results->list[i];
        plot_say(plot, "%g %g", place_of(x, result), place_of(y, result));
        say_estimate(chart, result, curve);
    }
    char label[160];
    struct karst_text text = TEXT(label);
    karst_say(&text, "%s%s%s", curve->title, *curve->title ? ": " : "", chart->label);
    plot_say(plot,
             "EOD\nunset grid\nset cblabel %s\nset style fill solid 1 noborder\n"
             "set palette defined (0 '#fdf6d8', 1 '#9fd8b8', 2 '#4a9fd0')\n"
             "stats [*:*][*:*] $d%d using 3 nooutput\n"
             "set cbrange [STATS_min:STATS_max > STATS_min ? STATS_max : STATS_min + 1]\n"
             "plot $d%d using 1:2:(0.5):(0.5):3 with boxxyerror fillcolor palette",
             PLOT_TEXT(label), data, data);
    if (json_object_size(x->places) <= MAX_LABELLED_SIDE &&
        json_object_size(y->places) <= MAX_LABELLED_SIDE)
        plot_say(plot, ", '' using 1:2:(sprintf('%%.%s', $3)%s) with labels font ',10'",
                 chart->factor == 100 ? "1f" : "4g",
                 !curve->exact ? " . sprintf(\"\\n\u00b1%.2g\", ($5 - $4) / 2)" : "");
    plot_say(plot, "\n");
}

/* Groups the results by the values of every swept key but one: {"pits=2": [index, ...]}. */
static json_t *families_of(const struct results *results, const char *except)
{
    json_t *families = json_object();
    for (size_t i = 0; i < results->count; i++) {
        char name[256];
        struct karst_text text = TEXT(name);
        results_say_point(&text, results->list[i]->sweep, except);
        if (!json_object_get(families, name))
            json_object_set_new(families, name, json_array());
        json_array_append_new(json_object_get(families, name), json_integer((json_int_t)i));
    }
    return families;
}

/* Numbers get joined points with error bars, and anything else gets bars side by side. */
static void say_series(struct plot *plot, int data, int index, int count, bool numeric,
                       const char *title)
{
    double width = 0.8 / count, shift = (index + 0.5) * width - 0.4;
    plot_say(plot, "%s", index ? ", " : "plot ");
    if (numeric)
        plot_say(plot, "$d%d using 1:2:3:4 with yerrorlines linetype %d title %s", data, index + 1,
                 PLOT_TEXT(title));
    else
        plot_say(plot,
                 "$d%d using ($1 + %g):2:(%g) with boxes linetype %d title %s, '' using "
                 "($1 + %g):2:3:4 with yerrorbars linetype 7 linewidth 1 pointsize 0 notitle",
                 data, shift, width, index + 1, PLOT_TEXT(title), shift);
}

static void draw_curves(const struct sweep_chart *chart, const struct scale *x,
                        const struct curve *curves, int count)
{
    struct plot *plot = chart->plot;
    plot_panel(plot, axis_name(plot, x), chart->label);
    lay_out(plot, 'x', x);
    json_t *families = families_of(chart->results, x->key), *family;
    const char *name;
    int first = plot->blocks;
    json_object_foreach (families, name, family) {
        for (int curve = 0; curve < count; curve++) {
            plot_data(plot);
            for (size_t i = 0; i < json_array_size(family); i++) {
                json_int_t index = json_integer_value(json_array_get(family, i));
                plot_say(plot, "%.9g", place_of(x, chart->results->list[index]));
                say_estimate(chart, chart->results->list[index], &curves[curve]);
            }
            plot_say(plot, "EOD\n");
        }
    }
    plot_say(plot, "set key above reverse Left samplen 2\nset yrange [*<0:1e-9<*]\n");
    int index = 0;
    json_object_foreach (families, name, family) {
        for (int curve = 0; curve < count; curve++, index++) {
            char title[320];
            struct karst_text text = TEXT(title);
            const char *own = curves[curve].title;
            karst_say(&text, "%s%s%s", own, *own && *name ? ", " : "", name);
            say_series(plot, first + index, index, plot->blocks - first, x->numeric, title);
        }
    }
    plot_say(plot, "\n");
    json_decref(families);
}

void plot_sweep(struct plot *plot, const struct results *results, const char *label, double scale,
                const struct curve *curves, int count)
{
    struct sweep_chart chart = {plot, results, label, scale};
    json_t *sweep = results->list[0]->sweep, *unused;
    const char *key, *keys[2] = {"bot", NULL};
    size_t others = 0;
    json_object_foreach (sweep, key, unused)
        if (strcmp(key, "bot") != 0 && others < COUNT(keys))
            keys[others++] = key;

    struct scale x = scale_of(results, keys[0]), y = {0};
    if (keys[1] && json_object_size(sweep) == 2) {
        y = scale_of(results, keys[1]);
        draw_heat_map(&chart, &x, &y, curves);
    } else {
        draw_curves(&chart, &x, curves, count);
    }
    json_decref(x.places);
    json_decref(y.places);
}
