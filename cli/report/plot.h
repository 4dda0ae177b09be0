/* --plot FILE: a gnuplot script is written a piece at a time, and then run. */
#ifndef CLI_LAB_PLOT_H
#define CLI_LAB_PLOT_H

#include <jansson.h>
#include <stdio.h>

#include "cli/commands/flags/args.h"

struct plot {
    const struct args *args;
    FILE *script;
    int blocks; /* of data, so far */
};

/* Refuses a --plot that is of no known format, exists, or cannot be written. */
enum karst_status plot_check(const struct args *args, struct karst_error *error);
enum karst_status plot_open(struct plot *plot, const struct args *args, struct karst_error *error);
/* Draws the file if `status` is KARST_OK, and returns that or its own failure. */
enum karst_status plot_close(struct plot *plot, enum karst_status status,
                             struct karst_error *error);

/* Comes first. Each panel is then one plot command, after a plot_panel(). Line types from 1 have
 * colours that colour-blind readers can tell apart. */
void plot_begin(struct plot *plot, const char *title, int panels);
/* Undoes the last panel's settings, and labels the axes. */
void plot_panel(struct plot *plot, const char *x_label, const char *y_label);

/* Adds to the script. Anybody's text must go in through PLOT_TEXT(), which quotes it. */
void plot_say(struct plot *plot, const char *format, ...) KARST_PRINTF(2, 3);
#define PLOT_TEXT(raw) plot_text((char[512]){0}, 512, raw)
const char *plot_text(char *room, size_t size, const char *raw);

/* Begins a block of data and returns N, for plotting $dN. Say its rows, and then "EOD\n". */
int plot_data(struct plot *plot);

/* A number in each line of results, and its interval if it has one, by their paths for dig(). */
struct curve {
    char title[KARST_MAX_NAME + 1];
    char value[96], low[96], high[96];
};

/* A panel of curves against the first thing that was swept, with their values times `scale`. If
 * two things were, and neither is the bot, it is a heat map of the first curve. */
void plot_sweep(struct plot *plot, json_t *lines, const char *label, double scale,
                const struct curve *curves, int count);

#endif
