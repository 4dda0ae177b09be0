#include "sim/experiment/merge.h"

#include <stdlib.h>

#include "core/text.h"
#include "replay/text/json.h"

static enum karst_status open_points(struct merge *merge, size_t count, struct karst_error *error)
{
    if (!(merge->points = calloc(count, sizeof *merge->points)))
        return fail_memory(error);
    for (; merge->point_count < count; merge->point_count++)
        merge->points[merge->point_count].paths = json_object();
    return KARST_OK;
}

/* Compares a shard with another of its point, or failing that with any in all but the plan. */
static enum karst_status check_belongs(const struct merge *merge, const struct shard *shard,
                                       struct karst_error *error)
{
    struct shard model = *merge->model;
    if (shard->points == model.points && merge->points[shard->point].sum.plan)
        model = merge->points[shard->point].sum;
    else
        model.plan = shard->plan;
    if (shard_belongs(shard, &model, error) == KARST_OK)
        return KARST_OK;
    error_prefix(error, "it is of another experiment than %s", merge->model_path);
    return KARST_REFUSED;
}

/* Takes over the shard's tally, if it is the first of its point. */
static enum karst_status add_shard(struct merge *merge, struct shard *shard, const char *path,
                                   struct karst_error *error)
{
    enum karst_status status = merge->model ? check_belongs(merge, shard, error)
                                            : open_points(merge, shard->points, error);
    if (status != KARST_OK)
        return status;
    if (shard->tally.count != shard_size(shard))
        return fail(error, KARST_REFUSED,
                    "shard %u/%u was stopped after %s of its %s; run it again",
                    (unsigned)shard->index, (unsigned)shard->count, GROUPED(shard->tally.count),
                    GROUPED(shard_size(shard)));
    struct merged_point *point = &merge->points[shard->point];
    json_t *other = json_object_get(point->paths, GROUPED(shard->index));
    if (other)
        return fail(error, KARST_REFUSED, "shard %u/%u is doubled: %s has it too",
                    (unsigned)shard->index, (unsigned)shard->count, json_string_value(other));
    if (json_object_set_new(point->paths, GROUPED(shard->index), json_of_text(path)) != 0)
        return fail_memory(error);

    if (point->sum.plan) {
        tally_merge(&point->sum.tally, &shard->tally);
        return point->sum.tally.failed ? fail_memory(error) : KARST_OK;
    }
    point->sum = *shard;
    shard->tally = (struct tally){0};
    if (!merge->model) {
        merge->model = &point->sum;
        merge->model_path = path;
    }
    return KARST_OK;
}

enum karst_status merge_add_file(struct merge *merge, const char *path, struct karst_error *error)
{
    if (!merge->read && !(merge->read = json_array()))
        return fail_memory(error);
    size_t next = json_array_size(merge->read);
    enum karst_status status = shards_read(path, merge->read, error);
    for (; status == KARST_OK && next < json_array_size(merge->read); next++) {
        struct shard shard;
        status = shard_from_json(&shard, json_array_get(merge->read, next), error);
        if (status == KARST_OK)
            status = add_shard(merge, &shard, path, error);
        tally_close(&shard.tally);
    }
    if (status != KARST_OK)
        error_prefix(error, "%s", path);
    return status;
}

static void say_missing(struct karst_text *text, const json_t *paths, uint32_t count)
{
    enum { MAX_LISTED = 12 };
    size_t missing = count - json_object_size(paths), listed = 0;
    karst_say(text, "shard%s ", text_plural((int64_t)missing));
    for (uint32_t index = 0; index < count && listed < MAX_LISTED; index++) {
        if (!json_object_get(paths, GROUPED(index))) {
            text_separate(text, listed++, missing, "and");
            karst_say(text, "%u/%u", (unsigned)index, (unsigned)count);
        }
    }
    if (missing > listed)
        karst_say(text, " and %zu more", missing - listed);
    karst_say(text, missing == 1 ? " is missing" : " are missing");
}

enum karst_status merge_check_whole(const struct merge *merge, struct karst_error *error)
{
    for (size_t point = 0; point < merge->point_count; point++) {
        if (json_object_size(merge->points[point].paths) == merge->model->count)
            continue;
        char message[sizeof error->message];
        struct karst_text text = TEXT(message);
        say_missing(&text, merge->points[point].paths, merge->model->count);
        if (point > 0)
            karst_say(&text, " from point %zu of the sweep", point);
        return fail(error, KARST_REFUSED, "%s", message);
    }
    return KARST_OK;
}

void merge_close(struct merge *merge)
{
    for (size_t point = 0; point < merge->point_count; point++) {
        tally_close(&merge->points[point].sum.tally);
        json_decref(merge->points[point].paths);
    }
    free(merge->points);
    json_decref(merge->read);
}
