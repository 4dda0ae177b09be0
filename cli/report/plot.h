/* A plot is a gnuplot script, which is written a piece at a time and then run. */
#ifndef CLI_REPORT_PLOT_H
#define CLI_REPORT_PLOT_H

#include <stdio.h>

#include "sim/experiment/results.h"
#include "sim/stats.h"

/* Without gnuplot, the script is kept under the plot's name and this suffix. */
#define PLOT_SCRIPT_SUFFIX ".gp"

struct plot {
    const char *path;
    bool force;
    FILE *script;
    int blocks; /* of data, so far */
};

/* Refuses a path that is of no known format, exists, or cannot be written. */
enum karst_status plot_check(const char *path, bool force, struct karst_error *error);
enum karst_status plot_open(struct plot *plot, const char *path, bool force,
                            struct karst_error *error);
/* Draws the file if `status` is KARST_OK, and returns that or its own failure. */
enum karst_status plot_close(struct plot *plot, enum karst_status status,
                             struct karst_error *error);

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
