/* A sweep varies some keys over lists of values. A point is one combination of those values. */
#ifndef SIM_EXPERIMENT_SWEEP_H
#define SIM_EXPERIMENT_SWEEP_H

#include <jansson.h>

#include "core/base.h"

enum { SWEEP_MAX_AXES = 8, SWEEP_MAX_POINTS = 10000 };

struct sweep_axis {
    char key[KARST_MAX_NAME + 1]; /* in lower case, with _ between words */
    const char *parameter;        /* the experiment's parameter of that name; NULL for a setting */
    json_t *assignments;          /* a list of strings, each KEY=VALUE */
};

/* A zeroed sweep has no axes and one point. The last axis changes fastest. */
struct sweep {
    int axis_count;
    struct sweep_axis axes[SWEEP_MAX_AXES];
};

/* Adds an axis from KEY=A..B[:STEP] or KEY=A,B,C. `parameters` ends with NULL, and any other key is
 * taken for a setting of the game. */
enum karst_status sweep_add(struct sweep *sweep, const char *typed, const char *const *parameters,
                            struct karst_error *error);
void sweep_close(struct sweep *sweep);

size_t sweep_point_count(const struct sweep *sweep);
/* These give an axis's KEY=VALUE at a point, and its VALUE alone. */
const char *sweep_assignment(const struct sweep *sweep, size_t point, int axis);
const char *sweep_value(const struct sweep *sweep, size_t point, int axis);
/* Gives {KEY: VALUE} for a point, or null. A key among `settings` takes its spelling from there. */
json_t *sweep_json(const struct sweep *sweep, size_t point, json_t *settings);

/* Reads such a VALUE as a number, if it is one: 3, 0.25 or "1/4". */
bool sweep_number(const json_t *value, double *number);

#endif
