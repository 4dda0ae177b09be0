#include <string.h>

#include "cli/base/output.h"
#include "cli/commands/flags/args.h"
#include "sim/experiment/shard.h"
#include "sim/experiment/sim_results.h"
#include "cli/report/radio.h"

/* The commands that have --shard. */
static const struct report *const reports[] = {&sim_report, &radio_report};

struct merger {
    json_t *parts;            /* all that have been read; the sums borrow their plans from these */
    json_t *points;           /* for each point, {SHARD: the file that it came from} */
    struct buffer sums;       /* a struct part for each point, with no plan until its first shard */
    const struct part *model; /* the first part that was read */
    const char *model_path;
};

static struct part *sum_at(const struct merger *merger, size_t point)
{
    return (struct part *)merger->sums.data + point;
}

static enum karst_status make_room(struct merger *merger, size_t points, struct karst_error *error)
{
    for (size_t point = 0; point < points; point++) {
        put_bytes(&merger->sums, &(struct part){0}, sizeof(struct part));
        if (merger->sums.failed || json_array_append_new(merger->points, json_object()) != 0)
            return fail_memory(error);
    }
    return KARST_OK;
}

/* Compares a part with another of its point, or failing that with any other in all but the plan. */
static enum karst_status check_belongs(const struct merger *merger, const struct part *part,
                                       struct karst_error *error)
{
    struct part model = *merger->model;
    if (part->points == model.points && sum_at(merger, part->point)->plan)
        model = *sum_at(merger, part->point);
    else
        model.plan = part->plan;
    if (part_belongs(part, &model, error) == KARST_OK)
        return KARST_OK;
    error_prefix(error, "it is of another experiment than %s", merger->model_path);
    return KARST_REFUSED;
}

/* Takes over the part's tally, if it is the first of its point. */
static enum karst_status add_part(struct merger *merger, struct part *part, const char *path,
                                  struct karst_error *error)
{
    enum karst_status status =
        merger->model ? check_belongs(merger, part, error) : make_room(merger, part->points, error);
    if (status != KARST_OK)
        return status;
    uint64_t share = part_end(part) - part_first(part);
    if (part->tally.count != share)
        return fail(error, KARST_REFUSED,
                    "shard %u/%u was stopped after %s of its %s; run it again",
                    (unsigned)part->shard, (unsigned)part->shards, GROUPED(part->tally.count),
                    GROUPED(share));
    json_t *sources = json_array_get(merger->points, part->point);
    json_t *twin = json_object_get(sources, GROUPED(part->shard));
    if (twin)
        return fail(error, KARST_REFUSED, "shard %u/%u is doubled: %s has it too",
                    (unsigned)part->shard, (unsigned)part->shards, json_string_value(twin));
    if (json_object_set_new(sources, GROUPED(part->shard), json_string(SAFE(path))) != 0)
        return fail_memory(error);

    struct part *sum = sum_at(merger, part->point);
    if (sum->plan) {
        tally_merge(&sum->tally, &part->tally);
        return sum->tally.failed ? fail_memory(error) : KARST_OK;
    }
    *sum = *part;
    part->tally = (struct tally){0};
    if (!merger->model) {
        merger->model = sum;
        merger->model_path = path;
    }
    return KARST_OK;
}

static enum karst_status add_file(struct merger *merger, const char *path,
                                  struct karst_error *error)
{
    size_t next = json_array_size(merger->parts);
    enum karst_status status = parts_read(path, merger->parts, error);
    for (; status == KARST_OK && next < json_array_size(merger->parts); next++) {
        struct part part;
        status = part_from_json(&part, json_array_get(merger->parts, next), error);
        if (status == KARST_OK)
            status = add_part(merger, &part, path, error);
        tally_close(&part.tally);
    }
    if (status != KARST_OK)
        error_prefix(error, "%s", path);
    return status;
}

static enum karst_status check_whole(const struct merger *merger, size_t point,
                                     struct karst_error *error)
{
    enum { MAX_LISTED = 12 };
    json_t *sources = json_array_get(merger->points, point);
    uint32_t shards = merger->model->shards;
    size_t missing = shards - json_object_size(sources), listed = 0;
    if (missing == 0)
        return KARST_OK;
    struct karst_text text = TEXT(error->message);
    karst_say(&text, "shard%s ", text_plural((int64_t)missing));
    for (uint32_t shard = 0; shard < shards && listed < MAX_LISTED; shard++) {
        if (!json_object_get(sources, GROUPED(shard))) {
            text_separate(&text, listed++, missing, "and");
            karst_say(&text, "%u/%u", (unsigned)shard, (unsigned)shards);
        }
    }
    if (missing > listed)
        karst_say(&text, " and %zu more", missing - listed);
    karst_say(&text, missing == 1 ? " is missing" : " are missing");
    if (point > 0)
        karst_say(&text, " from point %zu of the sweep", point);
    return KARST_REFUSED;
}

static enum karst_status show(const struct merger *merger, const struct args *args,
                              struct karst_error *error)
{
    const struct report *report = NULL;
    for (size_t i = 0; i < COUNT(reports); i++)
        if (strcmp(reports[i]->command, merger->model->command) == 0)
            report = reports[i];
    if (!report)
        return fail(error, KARST_UNSUPPORTED, "this karst has no command '%.32s'",
                    merger->model->command);
    json_t *lines = json_array();
    enum karst_status status = report_check(report, merger->model->plan, args, error);
    for (size_t point = 0; point < merger->model->points && status == KARST_OK; point++) {
        const struct part *sum = sum_at(merger, point);
        status = check_whole(merger, point, error);
        if (status == KARST_OK)
            status = report_add(report, sum->plan, &sum->tally, false, lines, error);
    }
    if (status == KARST_OK)
        status = report_show(report, lines, args, error);
    json_decref(lines);
    return status;
}

static enum karst_status merge(struct args *args, struct karst_error *error)
{
    struct merger merger = {json_array(), json_array(), .model = NULL};
    enum karst_status status = KARST_OK;
    for (int i = 0; i < args->operand_count && status == KARST_OK; i++)
        status = add_file(&merger, args->operands[i], error);
    if (status == KARST_OK && merger.model)
        status = show(&merger, args, error);
    for (size_t point = 0; point < merger.sums.size / sizeof(struct part); point++)
        tally_close(&sum_at(&merger, point)->tally);
    buffer_free(&merger.sums);
    json_decref(merger.points);
    json_decref(merger.parts);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .topic = TOPIC_SIMULATE,
    .summary = "put the shards of an experiment together",
    .usage = "FILE...",
    .about = "Reads what karst sim or karst radio printed with --shard I/N --json, in any order, "
             "and prints the very bytes that a single run would have. It refuses shards that are "
             "missing, doubled, unfinished or of another experiment. - is standard input.",
    .examples = "karst sim wumpus --games 1G --shard 0/2 --json > 0.json  # and 1/2 elsewhere\n"
                "karst merge 0.json 1.json\n"
                "karst merge shards/*.json --json --plot all.png",
    .flags = {report_flags, view_flags},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = merge,
};
