#include "sim/experiment/experiment.h"

#include "core/text.h"

/* Processes pool their tallies, and checkpoints are saved, between rounds of about this long. */
#define ROUND_S 1.0

/* What a process tells the others after a round of trials. */
struct round {
    enum karst_status status;
    bool stopped; /* before the end of its share */
    bool slow;    /* so later rounds should be no longer */
};

/* Every process calls this, and all get the same answer. It adds their own tallies to the shard's
 * in order of rank, up to the first that failed or stopped, and gives that one's status. */
static struct round pool(struct experiment *experiment, struct round own, struct karst_error *error)
{
    struct buffer message = {0};
    put_u8(&message, own.status);
    put_u8(&message, own.stopped);
    put_u8(&message, own.slow);
    put_bytes(&message, error, sizeof *error);
    tally_encode(&experiment->own, &message);
    tally_clear(&experiment->own);
    if (experiment->cluster.exchange)
        experiment->cluster.exchange(&message);

    struct tally *total = &experiment->shard.tally;
    struct round all = {.status = message.failed ? fail_memory(error) : KARST_OK};
    struct cursor in = cursor_over(message.data, message.size);
    while (in.left > 0 && all.status == KARST_OK && !all.stopped) {
        all.status = get_u8(&in);
        all.stopped = get_u8(&in);
        all.slow |= get_u8(&in) != 0;
        get_bytes(&in, error, sizeof *error);
        struct tally theirs;
        if (tally_decode(&theirs, &in, NULL) == KARST_OK && theirs.columns == total->columns)
            tally_merge(total, &theirs);
        else if (all.status == KARST_OK)
            all.status = fail(error, KARST_SYSTEM, "the processes are not running the same thing");
        tally_close(&theirs);
    }
    buffer_free(&message);
    return all;
}

/* Makes one process's failure everybody's, since the others would otherwise wait for it. */
static enum karst_status agree(struct experiment *experiment, enum karst_status status,
                               struct karst_error *error)
{
    return pool(experiment, (struct round){.status = status}, error).status;
}

static void close_point(struct experiment *experiment)
{
    json_decref(experiment->point.plan);
    experiment->point = (struct point){0};
    tally_close(&experiment->shard.tally);
    tally_close(&experiment->own);
}

/* Leaves in `own` whatever the checkpoint has of the point. */
static enum karst_status open_point(struct experiment *experiment, size_t index,
                                    struct karst_error *error)
{
    struct point *point = &experiment->point;
    struct shard *shard = &experiment->shard;
    close_point(experiment);
    enum karst_status status = experiment->plan(experiment->context, index, point, error);
    if (status != KARST_OK)
        return status;
    shard->point = index;
    shard->plan = point->plan;
    json_t *settings = json_object_get(point->plan, "settings");
    if (json_object_set_new(point->plan, "sweep",
                            sweep_json(&experiment->sweep, index, settings)) ||
        trials_open_tally(&point->trials, &shard->tally, error) ||
        trials_open_tally(&point->trials, &experiment->own, error))
        return fail_memory(error);
    return checkpoint_load(&experiment->checkpoint, shard, &experiment->own, error);
}

enum karst_status experiment_prepare(struct experiment *experiment, struct karst_error *error)
{
    experiment->shard.points = sweep_point_count(&experiment->sweep);
    enum karst_status status = checkpoint_open(&experiment->checkpoint, error);
    for (size_t index = 0; index < experiment->shard.points && status == KARST_OK; index++)
        status = open_point(experiment, index, error);
    return status;
}

static void tick(void *context, uint64_t counted)
{
    const struct experiment *experiment = context;
    if (experiment->watch.tick)
        experiment->watch.tick(experiment->watch.context,
                               experiment->played + counted * experiment->cluster.size);
}

/* enough() is asked at 100, 200 ... 10,000, 11,000 ... 100,000, 110,000 ... */
static uint64_t next_check(uint64_t count)
{
    uint64_t step = 100;
    while (count / step >= 100)
        step *= 10;
    return (count / step + 1) * step;
}

static bool point_done(const struct experiment *experiment)
{
    const struct point *point = &experiment->point;
    const struct tally *tally = &experiment->shard.tally;
    if (tally->count == shard_size(&experiment->shard))
        return true;
    return point->enough && tally->count > 0 && next_check(tally->count - 1) == tally->count &&
           point->enough(point->trials.context, tally);
}

/* Has the processes play the next `length` trials between them, or fewer if a check comes first. */
static struct round play_round(struct experiment *experiment, struct batch *batch, uint64_t length,
                               struct karst_error *error)
{
    const struct shard *shard = &experiment->shard;
    const struct cluster *cluster = &experiment->cluster;
    uint64_t before = shard->tally.count, limit = shard_size(shard);
    if (experiment->point.enough && next_check(before) < limit)
        limit = next_check(before);
    if (length > limit - before)
        length = limit - before;
    uint64_t start = experiment->first_trial + shard_first(shard) + before;
    uint64_t first = start + batch_share(length, cluster->rank, cluster->size);
    uint64_t end = start + batch_share(length, cluster->rank + 1, cluster->size);

    struct round own = {.status = checkpoint_save(&experiment->checkpoint, shard, false, error)};
    double began_s = batch_clock_s();
    if (own.status == KARST_OK)
        own.status = batch_run(batch, first, end, &experiment->own, error);
    own.stopped = experiment->own.count < end - first;
    own.slow = batch_clock_s() - began_s > ROUND_S;
    struct round all = pool(experiment, own, error);
    experiment->played += shard->tally.count - before;
    tick(experiment, 0);
    return all;
}

static enum karst_status play_point(struct experiment *experiment, struct karst_error *error)
{
    const struct shard *shard = &experiment->shard;
    struct batch *batch;
    struct watch watch = {experiment->watch.stop, tick, experiment};
    struct round round = {.status = batch_open(&batch, &experiment->point.trials,
                                               experiment->threads, &watch, error)};
    round = pool(experiment, round, error);
    experiment->loaded += shard->tally.count;

    bool in_rounds = experiment->cluster.size > 1 || experiment->checkpoint.path;
    uint64_t length = in_rounds ? experiment->cluster.size : EXPERIMENT_MAX_TRIALS;
    while (round.status == KARST_OK && !round.stopped && !point_done(experiment)) {
        uint64_t before = shard->tally.count;
        round = play_round(experiment, batch, length, error);
        if (!round.slow && shard->tally.count - before == length)
            length *= 2;
    }
    batch_close(batch);
    experiment->interrupted = round.stopped && round.status == KARST_OK;

    bool last = round.stopped || round.status != KARST_OK || shard->point + 1 == shard->points;
    enum karst_status saved =
        checkpoint_save(&experiment->checkpoint, shard, last, round.status ? NULL : error);
    return agree(experiment, round.status != KARST_OK ? round.status : saved, error);
}

static enum karst_status run_point(struct experiment *experiment, size_t index,
                                   struct karst_error *error)
{
    const struct point *point = &experiment->point;
    enum karst_status status = open_point(experiment, index, error);
    if (status != KARST_OK)
        return status;
    if (point->begin)
        point->begin(point->trials.context, point->plan);
    status = play_point(experiment, error);
    if (point->end)
        status = point->end(point->trials.context, status, error);
    if (status != KARST_OK)
        return status;
    return results_add_shard(&experiment->results, &experiment->shard, experiment->interrupted,
                             error);
}

enum karst_status experiment_run(struct experiment *experiment, enum karst_status status,
                                 struct karst_error *error)
{
    status = agree(experiment, status, error);
    for (size_t index = 0;
         index < experiment->shard.points && status == KARST_OK && !experiment->interrupted;
         index++)
        status = run_point(experiment, index, error);
    return status;
}

void experiment_close(struct experiment *experiment)
{
    close_point(experiment);
    checkpoint_close(&experiment->checkpoint);
    sweep_close(&experiment->sweep);
    results_close(&experiment->results);
}
