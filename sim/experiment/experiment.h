/* An experiment plays numbered trials at each point of a sweep, on threads and on a cluster.
 *
 *     point --plan()--> plan and trials --batch--> tally --summarise()--> results
 *
 * Results are made from the plan and the tally alone. A shard stores both, which is why merged
 * shards give exactly the results of a single run. */
#ifndef SIM_EXPERIMENT_EXPERIMENT_H
#define SIM_EXPERIMENT_EXPERIMENT_H

#include "sim/batch.h"
#include "sim/experiment/checkpoint.h"
#include "sim/experiment/results.h"
#include "sim/experiment/sweep.h"

#define EXPERIMENT_MAX_TRIALS INT64_C(1000000000000000)

/* The processes that share an experiment. Only rank 0 has the checkpoint. */
struct cluster {
    uint32_t rank, size;
    /* Replaces a message with those of all the processes, end to end. It is NULL for one alone. */
    void (*exchange)(struct buffer *message);
};

/* The work at one point. The three functions are optional, and get trials.context. */
struct point {
    json_t *plan; /* see shard.h; the experiment adds "sweep" to it, and releases it */
    struct trials trials;
    void (*begin)(void *context, json_t *plan);
    /* Is called after the trials however they went, and passes on a status that is not KARST_OK. */
    enum karst_status (*end)(void *context, enum karst_status status, struct karst_error *error);
    /* Says whether the point can stop early. It is asked at fixed counts of trials. */
    bool (*enough)(void *context, const struct tally *tally);
};

struct experiment {
    /* The caller fills in these, and zeroes the rest. */
    struct shard shard; /* its command, index, count and trials */
    uint64_t first_trial;
    struct sweep sweep;
    int threads;
    struct cluster cluster;
    struct checkpoint checkpoint;
    struct watch watch; /* its tick() gets the trials played so far, at all points */
    /* Is called for every point before any is played, and again just before each is. */
    enum karst_status (*plan)(void *context, size_t index, struct point *point,
                              struct karst_error *error);
    void *context;
    struct results results; /* its summarise() and with_shards */

    uint64_t played, loaded; /* trials; the second are from the checkpoint */
    bool interrupted;
    struct point point;
    struct tally own; /* what this process counted in the latest round */
};

/* Plans every point, so that mistakes are found before any time is spent. */
enum karst_status experiment_prepare(struct experiment *experiment, struct karst_error *error);
/* Plays the points in turn. `status` is that of this process's preparations: if any process has
 * failed, all return its error. The results hold the points before any failure. */
enum karst_status experiment_run(struct experiment *experiment, enum karst_status status,
                                 struct karst_error *error);
void experiment_close(struct experiment *experiment);

#endif
