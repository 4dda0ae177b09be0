/* Plots of a number against whatever was swept: curves, or a heat map. */
#include <math.h>
#include <string.h>

#include "cli/report/plot.h"
#include "cli/report/report.h"
#include "sim/experiment/sweep.h"

enum { MAX_TICS = 16, MAX_LABELLED_SIDE = 12 };

/* One swept key, and the values that it took. */
struct scale {
    const char *key;
    json_t *places; /* {VALUE as spelled: its position from 0} */
    bool numeric;   /* they are all numbers, and are spaced as such */
    double min, max;
};

/* What is being drawn. */
struct chart {
    struct plot *plot;
    json_t *lines;
    const char *label;
    double factor;
};

static struct scale scale_of(json_t *lines, const char *key)
{
    struct scale scale = {key, json_object(), strcmp(key, "seed") != 0, INFINITY, -INFINITY};
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *value = SPELLED(dig(json_array_get(lines, i), "sweep.%s", key));
        double number = 0;
        scale.numeric &= sweep_number(value, &number);
        scale.min = fmin(scale.min, number);
        scale.max = fmax(scale.max, number);
        if (!json_object_get(scale.places, value))
            json_object_set_new(scale.places, value,
                                json_integer((json_int_t)json_object_size(scale.places)));
    }
    return scale;
}

static double place_of(const struct scale *scale, const char *value)
{
    double number;
    return scale->numeric && sweep_number(value, &number)
               ? number
               : json_number_value(json_object_get(scale->places, value));
}

static double place_of_line(const struct scale *scale, json_t *line)
{
    return place_of(scale, SPELLED(dig(line, "sweep.%s", scale->key)));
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
    json_t *unused;
    plot_say(plot, "set %ctics (", axis);
    json_object_foreach (scale->places, value, unused) {
        if (index % ((count + MAX_TICS - 1) / MAX_TICS) == 0)
            plot_say(plot, "%s%s %.9g", index ? ", " : "", PLOT_TEXT(value),
                     place_of(scale, value));
        index++;
    }
    plot_say(plot, ")\n");
}

/* Ends a row of data with a curve's value and the ends of its interval. */
static void say_estimate(const struct chart *chart, json_t *line, const struct curve *curve)
{
    json_t *value = dig(line, "%s", curve->value);
    const char *paths[] = {curve->value, curve->low, curve->high};
    for (size_t i = 0; i < COUNT(paths); i++) {
        json_t *number = *paths[i] ? dig(line, "%s", paths[i]) : value;
        plot_say(chart->plot, " %.9g",
                 json_is_number(number) ? json_number_value(number) * chart->factor : NAN);
    }
    plot_say(chart->plot, "\n");
}

static void draw_heat_map(const struct chart *chart, struct scale *x, struct scale *y,
                          const struct curve *curve)
{
    struct plot *plot = chart->plot;
    x->numeric = y->numeric = false;
    plot_panel(plot, x->key, y->key);
    lay_out(plot, 'x', x);
    lay_out(plot, 'y', y);
    int data = plot_data(plot);
    for (size_t i = 0; i < json_array_size(chart->lines); i++) {
        json_t *line = json_array_get(chart->lines, i);
        plot_say(plot, "%g %g", place_of_line(x, line), place_of_line(y, line));
        say_estimate(chart, line, curve);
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
                 *curve->low ? " . sprintf(\"\\n\u00b1%.2g\", ($5 - $4) / 2)" : "");
    plot_say(plot, "\n");
}

/* The lines, grouped by the values of every swept key but one: {"pits=2": [line, ...]}. */
static json_t *families_of(json_t *lines, const char *except)
{
    json_t *families = json_object();
    for (size_t i = 0; i < json_array_size(lines); i++) {
        char name[256];
        struct karst_text text = TEXT(name);
        report_say_point(&text, json_array_get(lines, i), except);
        if (!json_object_get(families, name))
            json_object_set_new(families, name, json_array());
        json_array_append(json_object_get(families, name), json_array_get(lines, i));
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

static void draw_curves(const struct chart *chart, const struct scale *x,
                        const struct curve *curves, int count)
{
    struct plot *plot = chart->plot;
    plot_panel(plot, x->key, chart->label);
    lay_out(plot, 'x', x);
    json_t *families = families_of(chart->lines, x->key), *family;
    const char *name;
    int first = plot->blocks;
    json_object_foreach (families, name, family) {
        for (int curve = 0; curve < count; curve++) {
            plot_data(plot);
            for (size_t i = 0; i < json_array_size(family); i++) {
                plot_say(plot, "%.9g", place_of_line(x, json_array_get(family, i)));
                say_estimate(chart, json_array_get(family, i), &curves[curve]);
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

void plot_sweep(struct plot *plot, json_t *lines, const char *label, double scale,
                const struct curve *curves, int count)
{
    struct chart chart = {plot, lines, label, scale};
    json_t *sweep = dig(json_array_get(lines, 0), "sweep"), *unused;
    const char *key, *keys[2] = {"bot", NULL};
    size_t others = 0;
    json_object_foreach (sweep, key, unused)
        if (strcmp(key, "bot") != 0 && others < COUNT(keys))
            keys[others++] = key;

    struct scale x = scale_of(lines, keys[0]), y = {0};
    if (keys[1] && json_object_size(sweep) == 2) {
        y = scale_of(lines, keys[1]);
        draw_heat_map(&chart, &x, &y, curves);
    } else {
        draw_curves(&chart, &x, curves, count);
    }
    json_decref(x.places);
    json_decref(y.places);
}
