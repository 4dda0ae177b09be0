#include "sim/experiment/checkpoint.h"

#include <string.h>
#include <sys/stat.h>

#include "cli/base/output.h"
#include "sim/batch.h"

#define SAVE_EVERY_S 3.0

enum karst_status checkpoint_open(struct checkpoint *checkpoint, const struct args *args,
                                  struct karst_error *error)
{
    const char *path = args_text(args, "checkpoint");
    *checkpoint = (struct checkpoint){.path = path, .args = *args, .parts = json_array()};
    args_suggest(&checkpoint->args, "force", "");
    if (path && strcmp(path, "-") == 0)
        return fail(error, KARST_REFUSED, "--checkpoint takes the name of a file");
    struct stat file;
    if (!path || stat(path, &file) != 0 || file.st_size == 0)
        return KARST_OK;
    enum karst_status status = parts_read(path, checkpoint->parts, error);
    if (status != KARST_OK)
        error_prefix(error, "%s is not a checkpoint", path);
    return status;
}

void checkpoint_close(struct checkpoint *checkpoint)
{
    json_decref(checkpoint->parts);
}

static enum karst_status check_saved(struct part *saved, const struct part *part,
                                     struct karst_error *error)
{
    /* A run that is not a shard begins at trial 0, and so may be lengthened. */
    if (saved->shards == 1)
        saved->trials = part->trials;
    if (part_belongs(saved, part, error) != KARST_OK)
        return KARST_REFUSED;
    if (saved->shard != part->shard)
        return fail(error, KARST_REFUSED, "it is of shard %u, not %u", (unsigned)saved->shard,
                    (unsigned)part->shard);
    if (saved->tally.count > part_end(part) - part_first(part))
        return fail(error, KARST_REFUSED, "it has counted %s already, more than you ask for",
                    GROUPED(saved->tally.count));
    return KARST_OK;
}

enum karst_status checkpoint_recall(const struct checkpoint *checkpoint, const struct part *part,
                                    struct tally *tally, struct karst_error *error)
{
    json_t *json = json_array_get(checkpoint->parts, part->point);
    if (!json)
        return KARST_OK;
    struct part saved;
    enum karst_status status = part_from_json(&saved, json, error);
    if (status == KARST_OK)
        status = check_saved(&saved, part, error);
    if (status == KARST_OK)
        tally_merge(tally, &saved.tally);
    else
        error_prefix(error, "cannot go on from the checkpoint %s", checkpoint->path);
    tally_close(&saved.tally);
    return status;
}

enum karst_status checkpoint_keep(struct checkpoint *checkpoint, const struct part *part,
                                  bool urgent, struct karst_error *error)
{
    if (!checkpoint->path)
        return KARST_OK;
    json_t *parts = checkpoint->parts;
    if (part->point < json_array_size(parts)
            ? json_array_set_new(parts, part->point, part_json(part))
            : json_array_append_new(parts, part_json(part)))
        return fail_memory(error);
    if (!urgent && checkpoint->saved_s > 0 && batch_clock_s() < checkpoint->saved_s + SAVE_EVERY_S)
        return KARST_OK;

    struct output output;
    enum karst_status status =
        output_open(&output, checkpoint->path, args_has(&checkpoint->args, "force"), error);
    for (size_t i = 0; i < json_array_size(parts) && status == KARST_OK; i++)
        status =
            print_json(output.file, json_pack("{s:O}", "shard", json_array_get(parts, i)), error);
    checkpoint->saved_s = batch_clock_s();
    return output_close(&output, status, error);
}
