/* What a learner is told of a game: its observation, its legal actions and its reward. Environments
 * and datasets both come through here, so a recorded episode reads back as it was played. */
#ifndef SIM_LEARN_LEARNER_H
#define SIM_LEARN_LEARNER_H

#include "core/run.h"

/* A zeroed one may be closed. Threads may share one that is open. */
struct learner {
    int seat, action_count;
    size_t value_size, observation_size;
    struct buffer runs; /* of struct field_run: the fields that it observes, in order */
};

/* `fields` is the list of the set-up's views. `asked` has been brought up to our size. */
enum karst_status learner_open(struct learner *learner, const struct karst_learner *asked,
                               const struct karst_setup *setup, const struct karst_fields *fields,
                               struct karst_error *error);
void learner_close(struct learner *learner);

/* Copies somebody's struct, which may be older and so shorter than ours. */
enum karst_status learner_adopt(const struct karst_learner *given, struct karst_learner *asked,
                                struct karst_error *error);
/* The same for the arrays that are to be filled. */
enum karst_status learner_adopt_rows(const struct karst_rows *given, struct karst_rows *rows,
                                     struct karst_error *error);

/* Writes one row's observation and legal actions, and returns the view that they came from. */
const void *learner_observe(const struct learner *learner, const struct run *run,
                            const struct karst_rows *rows, size_t row);
/* A step's reward is how much this grew: the seat's first score, signed so that more is better. */
int64_t learner_score(const struct learner *learner, const struct run *run);

#endif
