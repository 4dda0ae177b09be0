/* --sweep: every combination of some values. Each point is a command line of its own. */
#ifndef CLI_LAB_SWEEP_H
#define CLI_LAB_SWEEP_H

#include <jansson.h>

#include "cli/commands/flags/args.h"

enum { SWEEP_MAX_AXES = 8, SWEEP_MAX_POINTS = 10000 };

struct axis {
    char key[KARST_MAX_NAME + 1]; /* in lower case, with _ between words */
    const char *flag;             /* the flag that it varies; NULL for a setting */
    json_t *assignments;          /* strings, each KEY=VALUE */
};

/* Without --sweep there are no axes and one point. The last axis changes fastest. */
struct sweep {
    int axis_count;
    size_t point_count;
    struct axis axes[SWEEP_MAX_AXES];
};

/* `flags` are those that may be varied, and ends with NULL. Close the sweep whatever happens. */
enum karst_status sweep_read(struct sweep *sweep, const struct args *args, const char *const *flags,
                             struct karst_error *error);
void sweep_close(struct sweep *sweep);

/* The command line of a point. */
void sweep_args(const struct sweep *sweep, size_t point, const struct args *args, struct args *out);
/* {KEY: VALUE} for a point, or null. A key among `settings` takes its spelling from there. */
json_t *sweep_json(const struct sweep *sweep, size_t point, json_t *settings);

/* Reads 3, 0.25, 1/4 or 25%. */
bool sweep_number(const char *typed, double *number);

#endif
