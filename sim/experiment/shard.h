/* A part of an experiment: what one shard has counted at one point. It is the "shard" member of a
 * line that --shard --json prints, and a checkpoint is a file of such lines.
 *
 *     {"format", "command", "index", "of", "point", "points", "trials", "plan", "tally", "check"}
 *
 * "tally" is tally_encode() in base64, and "check" is the short_hash() of the other members as
 * compact JSON with sorted keys. A tally always begins at its shard's first trial. */
#ifndef CLI_LAB_PART_H
#define CLI_LAB_PART_H

#include <jansson.h>

#include "sim/tally.h"

enum { PART_MAX_SHARDS = 1000000 };

struct part {
    const char *command;
    uint32_t shard, shards;
    size_t point, points;
    uint64_t trials; /* of all the shards together */
    json_t *plan;
    struct tally tally;
};

uint64_t part_first(const struct part *part);
uint64_t part_end(const struct part *part);

json_t *part_json(const struct part *part);
/* The part borrows from `json`. Close its tally. */
enum karst_status part_from_json(struct part *part, json_t *json, struct karst_error *error);
/* Appends the JSON of each part in a file to a list. "-" is standard input. */
enum karst_status parts_read(const char *path, json_t *list, struct karst_error *error);

/* Refuses a part of another experiment than `model`, saying how it differs. */
enum karst_status part_belongs(const struct part *part, const struct part *model,
                               struct karst_error *error);

#endif
