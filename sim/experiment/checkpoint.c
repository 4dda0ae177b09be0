#include "sim/experiment/checkpoint.h"

#include <sys/stat.h>

#include "core/text.h"
#include "sim/batch.h"

#define SAVE_EVERY_S 3.0

enum karst_status checkpoint_open(struct checkpoint *checkpoint, struct karst_error *error)
{
    checkpoint->shards = json_array();
    struct stat file;
    if (!checkpoint->path || stat(checkpoint->path, &file) != 0 || file.st_size == 0)
        return KARST_OK;
    enum karst_status status = shards_read(checkpoint->path, checkpoint->shards, error);
    if (status != KARST_OK)
        error_prefix(error, "%s is not a checkpoint", checkpoint->path);
    return status;
}

void checkpoint_close(struct checkpoint *checkpoint)
{
    json_decref(checkpoint->shards);
}

static enum karst_status check_saved(struct shard *saved, const struct shard *shard,
                                     struct karst_error *error)
{
    /* An experiment in one piece begins at trial 0, and so may be lengthened. */
    if (saved->count == 1)
        saved->trials = shard->trials;
    if (shard_belongs(saved, shard, error) != KARST_OK)
        return KARST_REFUSED;
    if (saved->index != shard->index)
        return fail(error, KARST_REFUSED, "it is of shard %u, not %u", (unsigned)saved->index,
                    (unsigned)shard->index);
    if (saved->tally.count > shard_size(shard))
        return fail(error, KARST_REFUSED, "it has counted %s already, more than you ask for",
                    GROUPED(saved->tally.count));
    return KARST_OK;
}

enum karst_status checkpoint_load(const struct checkpoint *checkpoint, const struct shard *shard,
                                  struct tally *tally, struct karst_error *error)
{
    json_t *json = json_array_get(checkpoint->shards, shard->point);
    if (!json)
        return KARST_OK;
    struct shard saved;
    enum karst_status status = shard_from_json(&saved, json, error);
    if (status == KARST_OK)
        status = check_saved(&saved, shard, error);
    if (status == KARST_OK)
        tally_merge(tally, &saved.tally);
    else
        error_prefix(error, "cannot go on from the checkpoint %s", checkpoint->path);
    tally_close(&saved.tally);
    return status;
}

enum karst_status checkpoint_save(struct checkpoint *checkpoint, const struct shard *shard,
                                  bool urgent, struct karst_error *error)
{
    if (!checkpoint->path)
        return KARST_OK;
    json_t *shards = checkpoint->shards;
    if (shard->point < json_array_size(shards)
            ? json_array_set_new(shards, shard->point, shard_json(shard))
            : json_array_append_new(shards, shard_json(shard)))
        return fail_memory(error);
    if (!urgent && checkpoint->saved_s > 0 && batch_clock_s() < checkpoint->saved_s + SAVE_EVERY_S)
        return KARST_OK;

    json_t *lines = json_array();
    for (size_t i = 0; i < json_array_size(shards); i++)
        json_array_append_new(lines, json_pack("{s:O}", "shard", json_array_get(shards, i)));
    enum karst_status status = json_array_size(lines) == json_array_size(shards)
                                   ? checkpoint->write(checkpoint->path, lines, error)
                                   : fail_memory(error);
    checkpoint->saved_s = batch_clock_s();
    json_decref(lines);
    return status;
}
