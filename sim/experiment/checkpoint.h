/* A checkpoint is a file with a line {"shard": SHARD} for each point that has been begun. */
#ifndef SIM_EXPERIMENT_CHECKPOINT_H
#define SIM_EXPERIMENT_CHECKPOINT_H

#include "sim/experiment/shard.h"

/* The caller sets the first two members. With no path, it keeps nothing and every call succeeds. */
struct checkpoint {
    const char *path;
    /* Replaces the file with these lines of JSON, all at once. */
    enum karst_status (*write)(const char *path, json_t *lines, struct karst_error *error);
    json_t *shards; /* indexed by point */
    double saved_s;
};

/* Reads the file if it exists. The caller closes the checkpoint whatever happens. */
enum karst_status checkpoint_open(struct checkpoint *checkpoint, struct karst_error *error);
void checkpoint_close(struct checkpoint *checkpoint);

/* Adds what was saved of this shard to `tally`, or refuses a file from another experiment. */
enum karst_status checkpoint_load(const struct checkpoint *checkpoint, const struct shard *shard,
                                  struct tally *tally, struct karst_error *error);
/* Remembers a shard, and writes the file if that is `urgent` or a few seconds have passed. */
enum karst_status checkpoint_save(struct checkpoint *checkpoint, const struct shard *shard,
                                  bool urgent, struct karst_error *error);

#endif
