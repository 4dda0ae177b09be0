/* A shard is one share of an experiment's trials, and this struct holds what it has counted at one
 * point. As JSON it is the "shard" member of a line that --shard --json prints:
 *
 *     {"format", "command", "index", "of", "point", "points", "trials", "plan", "tally", "check"}
 *
 * The plan is a JSON object with everything on which the point's results depend, apart from the
 * number of trials. Shards belong together if their plans are equal. "tally" is tally_encode() in
 * base64, and always begins at the shard's first trial. "check" is the short_hash() of the other
 * members as compact JSON with sorted keys. */
#ifndef SIM_EXPERIMENT_SHARD_H
#define SIM_EXPERIMENT_SHARD_H

#include <jansson.h>

#include "sim/tally.h"

enum { MAX_SHARDS = 1000000 };

struct shard {
    const char *command; /* names the kind of experiment: "sim" or "net", say */
    uint32_t index, count;
    size_t point, points;
    uint64_t trials; /* of all the shards together */
    json_t *plan;
    struct tally tally;
};

/* These give the number of the shard's first trial, and how many it has to play. */
uint64_t shard_first(const struct shard *shard);
uint64_t shard_size(const struct shard *shard);

json_t *shard_json(const struct shard *shard);
/* The shard borrows from `json`. The caller closes its tally. */
enum karst_status shard_from_json(struct shard *shard, json_t *json, struct karst_error *error);
/* Appends the JSON of each shard in a file to a list. "-" is standard input. */
enum karst_status shards_read(const char *path, json_t *list, struct karst_error *error);

/* Refuses a shard of another experiment than `model`'s, and says how it differs. */
enum karst_status shard_belongs(const struct shard *shard, const struct shard *model,
                                struct karst_error *error);

#endif
