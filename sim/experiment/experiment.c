#define _GNU_SOURCE /* NOLINT: the C library's own switch, for sched_getaffinity() */
#include "sim/experiment/experiment.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "sim/experiment/checkpoint.h"
#include "cli/io/cluster.h"
#include "cli/report/progress.h"
#include "sim/experiment/sweep.h"
#include "core/number.h"

/* Processes pool their tallies, and checkpoints are saved, between rounds of about this long. */
#define ROUND_S 1.0

enum { MAX_THREADS = 1024, EXIT_INTERRUPTED = 128 + SIGINT };

const struct flag batch_flags[] = {
    {"threads", "N", "how many threads; one a core by default", 0},
    {"sweep", "KEY=VALUES", "vary KEY over A..B[:STEP] or A,B,C; may be repeated", 0},
    {"shard", "I/N", "do share I of N, counting from 0, for karst merge", 0},
    {"checkpoint", "FILE", "save progress in this file, and go on from it if it exists", 0},
    {0},
};

struct lab {
    const struct study *study;
    const struct args *args;
    int64_t threads;
    struct cluster cluster;
    struct sweep sweep;
    struct checkpoint checkpoint;
    struct progress progress;
    json_t *lines;
    bool cut; /* by Ctrl-C */

    /* The point in hand. */
    struct args point_args;
    struct trials trials;
    struct part part;
    struct tally share; /* what this process found in the latest round */
};

/* Those that we may use: a scheduler or mpirun often allows fewer than the machine has. */
static int64_t core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return least(most(sysconf(_SC_NPROCESSORS_ONLN), 1), MAX_THREADS);
}

static enum karst_status read_shard(struct part *part, const char *given, struct karst_error *error)
{
    char typed[64];
    struct karst_text text = TEXT(typed);
    karst_say(&text, "%s", given);
    char *count = typed, *index = strsep(&count, "/");
    int64_t shard, shards;
    if (!count || number_whole(count, 1, PART_MAX_SHARDS, &shards, NULL) != KARST_OK ||
        number_whole(index, 0, shards - 1, &shard, NULL) != KARST_OK)
        return fail(error, KARST_REFUSED,
                    "--shard takes I/N, and I counts from 0: 0/4 to 3/4, say, not '%.32s'", given);
    part->shard = (uint32_t)shard;
    part->shards = (uint32_t)shards;
    return KARST_OK;
}

static enum karst_status read_flags(struct lab *lab, struct karst_error *error)
{
    const struct study *study = lab->study;
    const struct args *args = lab->args;
    const char *shard = args_text(args, "shard");
    lab->threads = core_count();
    if (args_whole(args, "threads", 1, MAX_THREADS, &lab->threads, error) ||
        sweep_read(&lab->sweep, args, study->sweepable, error) ||
        (shard && read_shard(&lab->part, shard, error)))
        return KARST_REFUSED;
    if (study->local_flag && args_has(args, "checkpoint"))
        return fail(error, KARST_REFUSED,
                    "--%s cannot go on from a --checkpoint; split a long run with --shard instead",
                    study->local_flag);
    if (study->local_flag && lab->cluster.size > 1)
        return fail(error, KARST_REFUSED,
                    "--%s does not work under mpirun; give each machine a --shard and a file",
                    study->local_flag);
    lab->part.points = lab->sweep.point_count;
    return lab->cluster.rank == 0 ? checkpoint_open(&lab->checkpoint, args, error) : KARST_OK;
}

static void forget_point(struct lab *lab)
{
    json_decref(lab->part.plan);
    lab->part.plan = NULL;
    tally_close(&lab->part.tally);
    tally_close(&lab->share);
}

/* Plans a point, and leaves in `share` whatever the checkpoint has of it. */
static enum karst_status plan_point(struct lab *lab, size_t point, struct karst_error *error)
{
    struct part *part = &lab->part;
    forget_point(lab);
    part->point = point;
    sweep_args(&lab->sweep, point, lab->args, &lab->point_args);
    enum karst_status status =
        lab->study->plan(lab->study->context, &lab->point_args, &part->plan, &lab->trials, error);
    if (status != KARST_OK)
        return status;
    json_t *sweep = sweep_json(&lab->sweep, point, dig(part->plan, "settings"));
    if (json_object_set_new(part->plan, "sweep", sweep) != 0 ||
        tally_open(&part->tally, lab->trials.columns, error) ||
        tally_open(&lab->share, lab->trials.columns, error))
        return fail_memory(error);
    return checkpoint_recall(&lab->checkpoint, part, &lab->share, error);
}

/* Trouble in any process is trouble in all, or the rest would wait for it. */
static enum karst_status agree(struct lab *lab, enum karst_status status, struct karst_error *error)
{
    tally_clear(&lab->share);
    struct round mine = {.status = status};
    return cluster_pool(mine, &lab->share, &lab->part.tally, error).status;
}

/* Finds every mistake that can be found before any time is spent. */
static enum karst_status prepare(struct lab *lab, struct karst_error *error)
{
    enum karst_status status = read_flags(lab, error);
    for (size_t point = 0; point < lab->sweep.point_count && status == KARST_OK; point++)
        status = plan_point(lab, point, error);
    if (status == KARST_OK && lab->cluster.rank == 0)
        status = report_check(lab->study->report, lab->part.plan, lab->args, error);
    return agree(lab, status, error);
}

static void tick(void *context, uint64_t counted)
{
    struct lab *lab = context;
    if (lab->cluster.rank == 0)
        progress_show(&lab->progress, counted * lab->cluster.size);
}

/* A study that may stop early is asked at 100, 200 ... 10,000, 11,000 ... 100,000, 110,000 ... */
static uint64_t next_check(uint64_t count)
{
    uint64_t step = 100;
    while (count / step >= 100)
        step *= 10;
    return (count / step + 1) * step;
}

static bool point_done(const struct lab *lab)
{
    const struct study *study = lab->study;
    const struct tally *tally = &lab->part.tally;
    if (tally->count == part_end(&lab->part) - part_first(&lab->part))
        return true;
    return study->enough && tally->count > 0 && next_check(tally->count - 1) == tally->count &&
           study->enough(study->context, tally);
}

/* Has the processes play the next `length` trials between them, or fewer if a check comes first.
 * `status` is this one's so far: the others have to hear of any trouble. */
static struct round play_round(struct lab *lab, struct batch *batch, uint64_t length,
                               enum karst_status status, struct karst_error *error)
{
    struct tally *total = &lab->part.tally;
    uint64_t before = total->count, start = part_first(&lab->part) + before;
    length = (uint64_t)least((int64_t)length, (int64_t)(part_end(&lab->part) - start));
    if (lab->study->enough)
        length = (uint64_t)least((int64_t)length, (int64_t)(next_check(before) - before));
    uint64_t first = start + batch_share(length, lab->cluster.rank, lab->cluster.size);
    uint64_t end = start + batch_share(length, lab->cluster.rank + 1, lab->cluster.size);

    double began_s = batch_clock_s();
    tally_clear(&lab->share);
    if (status == KARST_OK)
        status = batch_run(batch, first, end, &lab->share, error);
    struct round mine = {status, lab->share.count<end - first, batch_clock_s() - began_s> ROUND_S};
    struct round all = cluster_pool(mine, &lab->share, total, error);
    lab->progress.played += total->count - before;
    tick(lab, 0);
    return all;
}

static enum karst_status play_point(struct lab *lab, struct karst_error *error)
{
    struct batch *batch;
    struct watch watch = {interrupted, tick, lab};
    enum karst_status status = batch_open(&batch, &lab->trials, (int)lab->threads, &watch, error);
    struct round round =
        cluster_pool((struct round){.status = status}, &lab->share, &lab->part.tally, error);
    lab->progress.recalled += lab->part.tally.count;

    bool paced = lab->cluster.size > 1 || args_has(lab->args, "checkpoint");
    uint64_t length = paced ? lab->cluster.size : LAB_MAX_TRIALS;
    while (round.status == KARST_OK && !round.cut && !point_done(lab)) {
        status = checkpoint_keep(&lab->checkpoint, &lab->part, false, error);
        uint64_t before = lab->part.tally.count;
        round = play_round(lab, batch, length, status, error);
        if (!round.slow && lab->part.tally.count - before == length)
            length *= 2;
    }
    batch_close(batch);
    progress_hide(&lab->progress);
    lab->cut = round.cut && round.status == KARST_OK;

    bool last = round.cut || round.status != KARST_OK || lab->part.point + 1 == lab->part.points;
    status = checkpoint_keep(&lab->checkpoint, &lab->part, last, round.status ? NULL : error);
    return agree(lab, round.status != KARST_OK ? round.status : status, error);
}

/* A shard's first line at each point carries its part. */
static enum karst_status add_lines(struct lab *lab, struct karst_error *error)
{
    size_t first = json_array_size(lab->lines);
    enum karst_status status = report_add(lab->study->report, lab->part.plan, &lab->part.tally,
                                          lab->cut, lab->lines, error);
    if (!args_has(lab->args, "shard") || !args_has(lab->args, "json"))
        return status;
    if (json_array_size(lab->lines) == first)
        json_array_append_new(lab->lines, json_object());
    for (size_t i = first; i < json_array_size(lab->lines); i++)
        if (json_object_set_new(json_array_get(lab->lines, i), "shard",
                                i == first ? part_json(&lab->part) : json_null()) != 0)
            return fail_memory(error);
    return status;
}

static enum karst_status run_points(struct lab *lab, struct karst_error *error)
{
    const struct study *study = lab->study;
    enum karst_status status = KARST_OK;
    for (size_t point = 0; point < lab->part.points && status == KARST_OK && !lab->cut; point++) {
        status = plan_point(lab, point, error);
        if (status == KARST_OK && study->begin)
            status = study->begin(study->context, lab->part.plan, error);
        if (status != KARST_OK)
            break;
        status = play_point(lab, error);
        if (study->end)
            status = study->end(study->context, status, error);
        if (status == KARST_OK)
            status = add_lines(lab, error);
    }
    return study->finish ? study->finish(study->context, status, error) : status;
}

static void sum_up(const struct lab *lab)
{
    char workers[64];
    struct karst_text text = TEXT(workers);
    if (lab->cluster.size > 1)
        karst_say(&text, "%u processes of ", (unsigned)lab->cluster.size);
    karst_say(&text, "%d thread%s", (int)lab->threads, text_plural(lab->threads));
    progress_sum_up(&lab->progress, workers);
    if (lab->cut && lab->checkpoint.path)
        notify("Stopped early. The same command goes on from %s.", lab->checkpoint.path);
    else if (lab->cut)
        notify("Stopped early. With --checkpoint FILE a run can go on where it left off.");
}

/* The points that were finished are shown even if a later one failed. */
static enum karst_status conduct(struct lab *lab, struct karst_error *error)
{
    const struct study *study = lab->study;
    uint64_t expected = (part_end(&lab->part) - part_first(&lab->part)) * lab->part.points;
    lab->progress = progress_begin(study->report->trial, study->enough ? 0 : expected);
    interrupt_catch();
    enum karst_status status = run_points(lab, error);
    if (lab->cluster.rank > 0)
        return status;
    struct karst_error later;
    enum karst_status shown =
        report_show(study->report, lab->lines, lab->args, status == KARST_OK ? error : &later);
    if (status == KARST_OK)
        sum_up(lab);
    return status == KARST_OK ? shown : status;
}

enum karst_status lab_run(const struct study *study, const struct args *args,
                          struct karst_error *error)
{
    struct lab lab = {
        .study = study,
        .args = args,
        .cluster = cluster_join(),
        .lines = json_array(),
        .part = {study->report->command, .shards = 1, .trials = study->trial_count},
    };
    enum karst_status status = prepare(&lab, error);
    if (status == KARST_OK)
        status = conduct(&lab, error);
    forget_point(&lab);
    checkpoint_close(&lab.checkpoint);
    sweep_close(&lab.sweep);
    json_decref(lab.lines);
    fflush(stdout);
    cluster_leave();

    /* Rank 0 answers for all: mpirun would kill it in mid-sentence if another failed first. */
    if (lab.cluster.rank > 0)
        return KARST_OK;
    if (status == KARST_OK && lab.cut)
        exit(EXIT_INTERRUPTED);
    return status;
}
