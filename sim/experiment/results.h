/* The results of an experiment: structs for tables and plots, and the same as lines of JSON. */
#ifndef SIM_EXPERIMENT_RESULTS_H
#define SIM_EXPERIMENT_RESULTS_H

#include "core/text.h"
#include "sim/experiment/shard.h"

/* The first member of each kind of result. */
struct result {
    json_t *plan;  /* from which the result may borrow */
    json_t *sweep; /* {KEY: VALUE} for whatever sets this result apart, or null */
};

struct results;

/* Appends a point's results and their lines, for a tally that has some rows. The plan and the tally
 * may come from a file, so they must be checked against each other. */
typedef enum karst_status results_summariser(struct results *results, json_t *plan,
                                             const struct tally *tally, struct karst_error *error);

/* The caller sets the first two members, and zeroes the rest. */
struct results {
    results_summariser *summarise;
    bool with_shards; /* the first line of each point gets its shard */
    struct result **list;
    size_t count;
    json_t *lines;
};

enum karst_status results_add_shard(struct results *results, const struct shard *shard,
                                    bool interrupted, struct karst_error *error);
void results_close(struct results *results);

/* A summariser calls these two. The first gives a zeroed result of `size` bytes, or NULL, and the
 * second takes over the line of the latest result. */
void *results_add(struct results *results, size_t size, json_t *plan);
enum karst_status results_add_line(struct results *results, json_t *line,
                                   struct karst_error *error);
/* Bots that are compared count as one more key of the sweep. */
void results_sweep_over_bot(struct result *result, const char *bot);

/* Gives a value as a person would type it, until the end of the enclosing block; "" for null. */
#define SPELLED(value) spelled_value((char[TEXT_MAX_LINE]){0}, TEXT_MAX_LINE, value)
const char *spelled_value(char *room, size_t size, const json_t *value);
/* Writes a place in a sweep as "arrows=3 pits=2", without the key `except`, which may be NULL. */
void results_say_point(struct karst_text *text, json_t *sweep, const char *except);

#endif
