/* One environment: episodes in which a learner plays one seat, and bots the others.
 *
 * A thousand sessions would not fit in a processor's cache. So an environment is only a state, its
 * bots and a log, and it borrows a thread's driver to play, with no digest and with events only for
 * bots that need them. A session of its episode is made from the log when somebody asks. */
#ifndef SIM_LEARN_ENV_H
#define SIM_LEARN_ENV_H

#include "core/session.h"
#include "sim/learn/episode_writer.h"
#include "sim/learn/learner.h"

/* What all the environments of a set have in common. */
struct env_rules {
    const struct karst_session *model; /* it has their set-up and their bots, and is never played */
    struct learner learner;
    uint32_t max_steps; /* or 0 */
    bool is_recorded;
};

/* A zeroed one may be closed. */
struct env_driver {
    const struct env_rules *rules;
    struct run run; /* its state is that of the environment being played */
    void *own_state;
    struct step step;
};

/* A zeroed one may be closed. */
struct env {
    void *state;
    struct agent *agents; /* by seat; NULL if the learner plays alone */
    uint64_t seed;        /* of the game */
    uint32_t turn, draws;
    uint32_t steps;
    bool has_ended; /* the episode is over or truncated */
    int64_t score;  /* after the latest step */
    uint64_t next_index;
    struct episode episode; /* the latest */

    struct karst_session *session; /* NULL until it is asked for */
    bool is_session_stale;         /* it has an earlier episode */
    size_t session_log_size;       /* how much of the log it has played */
};

enum karst_status env_driver_open(struct env_driver *driver, const struct env_rules *rules,
                                  struct karst_error *error);
void env_driver_close(struct env_driver *driver);

/* `state` is zeroed room, which the caller frees. */
enum karst_status env_open(struct env *env, const struct env_rules *rules, void *state,
                           struct karst_error *error);
void env_close(struct env *env);

/* These two write one row. The first begins the next episode in which the learner gets a turn, and
 * plays up to that turn. The second takes an action that is in the game's list. */
enum karst_status env_begin(struct env *env, struct env_driver *driver,
                            const struct karst_rows *rows, size_t row, struct karst_error *error);
enum karst_status env_step(struct env *env, struct env_driver *driver, int action,
                           const struct karst_rows *rows, size_t row, struct karst_error *error);
/* Gives the episode its hash, which env_step() does for one that ends while it is recorded. */
void env_hash(struct env *env, struct env_driver *driver);
/* Brings `env->session` up to date. */
enum karst_status env_update_session(struct env *env, const struct env_rules *rules,
                                     struct karst_error *error);

#endif
