/* A plot is a gnuplot script, which is written a piece at a time. */
#ifndef SIM_PLOT_PLOT_H
#define SIM_PLOT_PLOT_H

#include <stdio.h>

#include "sim/experiment/results.h"
#include "sim/stats.h"

struct plot {
    FILE *script;
    const char *terminal; /* gnuplot's name for the picture's format, with its options */
    /* The outcomes or metrics that were asked for, as typed. Both lists end with NULL. */
    const char *const *shown, *const *histograms;
    int blocks;                                /* of data, so far */
    const char *(*name_axis)(const char *key); /* optional: the label for a swept key */
};

/* This comes first. Each panel is then one plot command, after a plot_panel(). Line types from 1
 * have colours that colour-blind readers can tell apart. */
void plot_begin(struct plot *plot, const char *title, int panels);
/* Undoes the last panel's settings, and labels the axes. */
void plot_panel(struct plot *plot, const char *x_label, const char *y_label);

/* Adds to the script. Anybody's text must go in through PLOT_TEXT(), which quotes it. */
void plot_say(struct plot *plot, const char *format, ...) KARST_PRINTF(2, 3);
#define PLOT_TEXT(raw) plot_text((char[512]){0}, 512, raw)
const char *plot_text(char *room, size_t size, const char *raw);

/* Begins a block of data and returns N, for plotting $dN. Its rows follow, and then "EOD\n". */
int plot_data(struct plot *plot);

/* A figure that each result has. */
struct curve {
    const char *title;
    struct estimate (*at)(const struct result *result, int index);
    int index;
    bool exact; /* it has no interval */
};

/* Draws a panel of curves against the first key of the sweep, with their values times `scale`. With
 * two keys, of which neither is the bot, it draws a heat map of the first curve. */
void plot_sweep(struct plot *plot, const struct results *results, const char *label, double scale,
                const struct curve *curves, int count);

#endif
