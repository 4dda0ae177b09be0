/* Has gnuplot draw a plot into a file. */
#ifndef CLI_REPORT_PLOT_FILE_H
#define CLI_REPORT_PLOT_FILE_H

#include "sim/plot/plot.h"

/* Without gnuplot, the script is kept under the plot's name and this suffix. */
#define PLOT_SCRIPT_SUFFIX ".gp"

struct plot_file {
    const char *path;
    bool force;
    struct plot plot;
};

/* Refuses a path that is of no known format, exists, or cannot be written. */
enum karst_status plot_check(const char *path, bool force, struct karst_error *error);
enum karst_status plot_open(struct plot_file *file, const char *path, bool force,
                            struct karst_error *error);
/* Draws the file if `status` is KARST_OK, and returns that or its own failure. */
enum karst_status plot_close(struct plot_file *file, enum karst_status status,
                             struct karst_error *error);

#endif
