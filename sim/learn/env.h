/* One environment: a session in which a learner plays episodes, with bots in the other seats. */
#ifndef SIM_LEARN_ENV_H
#define SIM_LEARN_ENV_H

#include "core/session.h"
#include "sim/learn/episode_writer.h"
#include "sim/learn/learner.h"

/* What all the environments of a set have in common. */
struct env_rules {
    struct learner learner;
    uint32_t max_steps; /* or 0 */
    bool is_logged;     /* episodes keep their inputs */
};

struct env {
    struct karst_session *session;
    struct episode episode; /* the latest; it has its hash once it has ended */
    uint64_t next_index;
    int64_t score; /* after the latest step */
    uint32_t steps;
    bool has_ended; /* the episode is over or truncated */
};

/* Begins the next episode in which the learner gets a turn, and plays up to that turn. */
enum karst_status env_begin(struct env *env, const struct env_rules *rules,
                            struct karst_transition *transition, struct karst_error *error);
/* `action` is in the game's list. */
enum karst_status env_step(struct env *env, const struct env_rules *rules, int action,
                           struct karst_transition *transition, struct karst_error *error);

#endif
