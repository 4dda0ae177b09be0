/* Adds up the shards of an experiment, which may come in any order. */
#ifndef SIM_EXPERIMENT_MERGE_H
#define SIM_EXPERIMENT_MERGE_H

#include "sim/experiment/shard.h"

/* A zeroed merge is empty. */
struct merge {
    size_t point_count;
    struct merged_point {
        struct shard sum; /* has no plan until a shard of this point has been read */
        json_t *paths;    /* {INDEX: the file that had that shard} */
    } * points;
    const struct shard *model; /* the first shard that was read */
    const char *model_path;
    json_t *read; /* the JSON of every shard, from which the sums borrow */
};

/* Refuses a shard that is damaged, unfinished, doubled or of another experiment. */
enum karst_status merge_add_file(struct merge *merge, const char *path, struct karst_error *error);
/* Refuses a merge that lacks any shard, and lists those. */
enum karst_status merge_check_whole(const struct merge *merge, struct karst_error *error);
void merge_close(struct merge *merge);

#endif
