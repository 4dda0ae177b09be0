/* --checkpoint FILE: the part that has been counted at each point, saved every few seconds. */
#ifndef CLI_LAB_CHECKPOINT_H
#define CLI_LAB_CHECKPOINT_H

#include "cli/commands/flags/args.h"
#include "sim/experiment/shard.h"

/* A zeroed one keeps nothing, and every call on it succeeds. */
struct checkpoint {
    const char *path;
    struct args args; /* with --force: the file is ours to replace */
    json_t *parts;    /* indexed by point */
    double saved_s;
};

/* Reads the file if it exists. Close the checkpoint whatever happens. */
enum karst_status checkpoint_open(struct checkpoint *checkpoint, const struct args *args,
                                  struct karst_error *error);
void checkpoint_close(struct checkpoint *checkpoint);

/* Adds what was saved of this part to `tally`, or refuses a file from another experiment. */
enum karst_status checkpoint_recall(const struct checkpoint *checkpoint, const struct part *part,
                                    struct tally *tally, struct karst_error *error);
/* Remembers a part, and writes the file if that is `urgent` or some time has passed. */
enum karst_status checkpoint_keep(struct checkpoint *checkpoint, const struct part *part,
                                  bool urgent, struct karst_error *error);

#endif
