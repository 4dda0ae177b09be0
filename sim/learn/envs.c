/* karst.h: many environments, stepped together.
 *
 * Threads touch only their own environments and rows. The episodes that have ended are recorded
 * afterwards, in the order of the environments, so that no result depends on the threads. */
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "core/game.h"
#include "core/text.h"
#include "sim/catalog.h"
#include "sim/learn/env.h"
#include "sim/pool.h"

enum { MAX_ENVS = 1 << 20, MAX_THREADS = 1024, MAX_RANKED = 1000000 };
enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

struct karst_envs {
    struct karst_session *model;
    struct env_rules rules;
    uint8_t *states;
    struct env_driver *drivers; /* one a thread */
    int threads;
    struct episode_writer writer;
    struct pool *pool;
    bool is_ready; /* they have been reset, and nothing has failed since */
    int count;
    struct env list[];
};

/* One reset or step. */
struct env_round {
    struct karst_envs *envs;
    const int64_t *actions; /* NULL for a reset */
    const struct karst_rows *rows;

    pthread_mutex_t lock; /* guards the rest, which is of the first environment that failed */
    size_t failed;
    enum karst_status status;
    struct karst_error *error;
};

/* ---- Opening --------------------------------------------------------------------------------- */

static enum karst_status read_options(const struct karst_envs_options *given,
                                      struct karst_envs_options *options,
                                      struct karst_options *game_options,
                                      struct karst_learner *learner, struct karst_error *error)
{
    *game_options = (struct karst_options){.size = sizeof *game_options};
    if (table_adopt(given, options, sizeof *options, "karst_envs_options", error) ||
        (options->game_options && table_adopt(options->game_options, game_options,
                                              sizeof *game_options, "karst_options", error)) ||
        learner_adopt(options->learner, learner, error))
        return KARST_REFUSED;
    options->count += options->count == 0;
    options->threads += options->threads == 0;
    if (options->count < 1 || options->count > MAX_ENVS)
        return fail(error, KARST_REFUSED, "there can be 1 to %s environments", GROUPED(MAX_ENVS));
    if (options->threads < 1 || options->threads > MAX_THREADS)
        return fail(error, KARST_REFUSED, "there can be 1 to %s threads", GROUPED(MAX_THREADS));
    if (options->best > MAX_RANKED || options->worst > MAX_RANKED)
        return fail(error, KARST_REFUSED, "at most the %s best and worst episodes can be kept",
                    GROUPED(MAX_RANKED));
    if ((options->best || options->worst) && !game_options->path)
        return fail(error, KARST_REFUSED, "the best and worst episodes need a file to record to");
    return KARST_OK;
}

static enum karst_status create_model(struct karst_session **session, const struct karst_game *game,
                                      struct karst_options options, int learner_seat,
                                      struct karst_error *error)
{
    const struct karst_bot *bots[KARST_MAX_SEATS] = {0};
    int seats = options.seats ? options.seats : game->min_seats;
    for (int seat = 0; seat < min64(seats, KARST_MAX_SEATS); seat++) {
        const struct karst_bot *chosen = options.bots ? options.bots[seat] : NULL;
        if (seat != learner_seat)
            bots[seat] = chosen ? chosen : catalog_default_bot(game);
    }
    options.bots = bots;
    options.path = NULL;
    enum karst_status status = karst_create(game, &options, session, error);
    if (status == KARST_OK && !seats_include((*session)->run->seated, learner_seat))
        return fail(error, KARST_REFUSED, "seat %d is not taken", learner_seat);
    if (status == KARST_OK && karst_action_count(*session) == 0)
        return fail(error, KARST_REFUSED,
                    "%s has no numbered actions: its table needs .action_count and .action",
                    game->name);
    return status;
}

static enum karst_status open_learner(struct karst_envs *envs, const struct karst_learner *asked,
                                      struct karst_error *error)
{
    const struct karst_setup *setup = karst_setup_of(envs->model);
    struct karst_fields fields = {0};
    enum karst_status status = fields_open_view(&fields, setup, error);
    if (status == KARST_OK)
        status = learner_open(&envs->rules.learner, asked, setup, &fields, error);
    fields_close(&fields);
    return status;
}

/* Gives zeroed memory. A step reads a little of every state, so on pages of the usual size most of
 * its time would go to translating addresses. */
static uint8_t *allocate_states(size_t size)
{
    size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    void *states;
    if (posix_memalign(&states, alignment, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (alignment == HUGE_PAGE)
        madvise(states, size, MADV_HUGEPAGE);
#endif
    return memset(states, 0, size);
}

/* States lie an odd number of cache lines apart, which spreads them evenly over the cache. */
static enum karst_status open_list(struct karst_envs *envs, int threads, struct karst_error *error)
{
    size_t stride = ((envs->model->run->game->state_size / CACHE_LINE + 1) | 1) * CACHE_LINE;
    if (stride > SIZE_MAX / (size_t)envs->count ||
        !(envs->states = allocate_states(stride * envs->count)) ||
        !(envs->drivers = calloc((size_t)threads, sizeof *envs->drivers)))
        return fail_memory(error);
    envs->threads = threads;
    enum karst_status status = pool_open(&envs->pool, threads, error);
    for (int i = 0; i < threads && status == KARST_OK; i++)
        status = env_driver_open(&envs->drivers[i], &envs->rules, error);
    for (int i = 0; i < envs->count && status == KARST_OK; i++)
        status = env_open(&envs->list[i], &envs->rules, envs->states + i * stride, error);
    return status;
}

enum karst_status karst_envs_open(const struct karst_game *game,
                                  const struct karst_envs_options *given,
                                  struct karst_envs **opened, struct karst_error *error)
{
    struct karst_envs_options options;
    struct karst_options game_options;
    struct karst_learner learner;
    *opened = NULL;
    if (!game)
        return fail(error, KARST_REFUSED, "there is no game to create: its table is NULL");
    if (read_options(given, &options, &game_options, &learner, error) != KARST_OK)
        return KARST_REFUSED;
    struct karst_envs *envs = calloc(1, sizeof *envs + (size_t)options.count * sizeof *envs->list);
    if (!envs)
        return fail_memory(error);
    envs->count = options.count;
    enum karst_status status = create_model(&envs->model, game, game_options, learner.seat, error);
    envs->rules = (struct env_rules){envs->model, .max_steps = options.max_steps,
                                     .is_recorded = game_options.path != NULL};
    if (status == KARST_OK)
        status = open_learner(envs, &learner, error);
    if (status == KARST_OK)
        status = open_list(envs, (int)min64(options.threads, envs->count), error);
    if (status == KARST_OK && game_options.path)
        status = episode_writer_open(&envs->writer, game_options.path, karst_setup_of(envs->model),
                                     options.best, options.worst, error);
    if (status == KARST_OK)
        *opened = envs;
    else
        karst_envs_close(envs, NULL);
    return status;
}

enum karst_status karst_envs_session(struct karst_envs *envs, int index,
                                     struct karst_session **session, struct karst_error *error)
{
    *session = NULL;
    if (index < 0 || index >= envs->count)
        return fail(error, KARST_REFUSED, "there are %d environments, counted from 0", envs->count);
    enum karst_status status = env_update_session(&envs->list[index], &envs->rules, error);
    *session = status == KARST_OK ? envs->list[index].session : NULL;
    return status;
}

/* ---- Recording ------------------------------------------------------------------------------- */

/* Records the episodes that have ended, or with `all` those that have not, too. An episode in which
 * the learner has taken no step is passed over. */
static enum karst_status record(struct karst_envs *envs, bool all, struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    for (struct env *env = envs->list; envs->rules.is_recorded && env < envs->list + envs->count;
         env++) {
        if (env->steps == 0 || !(all || env->has_ended))
            continue;
        if (!env->has_ended)
            env_hash(env, &envs->drivers[0]);
        env->steps = 0;
        enum karst_status added =
            episode_writer_add(&envs->writer, &env->episode, status ? NULL : error);
        status = status ? status : added;
    }
    return status;
}

/* Episodes that are merely under way would crowd the worst out, so they are not ranked. */
enum karst_status karst_envs_close(struct karst_envs *envs, struct karst_error *error)
{
    if (!envs)
        return KARST_OK;
    enum karst_status status = record(envs, !episode_writer_is_ranking(&envs->writer), error);
    enum karst_status closed = episode_writer_close(&envs->writer, status ? NULL : error);
    pool_close(envs->pool);
    for (int i = 0; i < envs->count; i++)
        env_close(&envs->list[i]);
    for (int i = 0; i < envs->threads; i++)
        env_driver_close(&envs->drivers[i]);
    free(envs->drivers);
    free(envs->states);
    karst_close(envs->model);
    learner_close(&envs->rules.learner);
    free(envs);
    return status ? status : closed;
}

/* ---- Stepping -------------------------------------------------------------------------------- */

static void note_failure(struct env_round *round, size_t index, enum karst_status status,
                         const struct karst_error *error)
{
    pthread_mutex_lock(&round->lock);
    if (round->status == KARST_OK || index < round->failed) {
        round->failed = index;
        round->status = fail(round->error, status, "environment %zu: %s", index, error->message);
    }
    pthread_mutex_unlock(&round->lock);
}

/* The start of a state is likely to be read, and unlikely to be in the cache still. */
static void prefetch(const struct env *env)
{
    enum { LINES = 3 };
    for (size_t line = 0; line < LINES; line++)
        __builtin_prefetch((const uint8_t *)env->state + line * CACHE_LINE);
    __builtin_prefetch(env->episode.log.data);
}

static void play_share(void *context, int thread, size_t first, size_t end)
{
    struct env_round *round = context;
    struct env_driver *driver = &round->envs->drivers[thread];
    for (size_t i = first; i < end; i++) {
        struct env *env = &round->envs->list[i];
        if (i + 2 < end)
            prefetch(env + 2);
        struct karst_error error;
        enum karst_status status =
            !round->actions || env->has_ended
                ? env_begin(env, driver, round->rows, i, &error)
                : env_step(env, driver, (int)round->actions[i], round->rows, i, &error);
        if (status != KARST_OK)
            note_failure(round, i, status, &error);
    }
}

static enum karst_status play_round(struct karst_envs *envs, const int64_t *actions,
                                    const struct karst_rows *rows, struct karst_error *error)
{
    struct env_round round = {envs, actions, rows, PTHREAD_MUTEX_INITIALIZER, .error = error};
    pool_run(envs->pool, play_share, &round, (size_t)envs->count);
    enum karst_status recorded = record(envs, false, round.status ? NULL : error);
    enum karst_status status = round.status ? round.status : recorded;
    envs->is_ready = status == KARST_OK;
    return status;
}

enum karst_status karst_envs_reset(struct karst_envs *envs, const uint64_t *seeds,
                                   const struct karst_rows *given, struct karst_error *error)
{
    struct karst_rows rows;
    enum karst_status status = learner_adopt_rows(given, &rows, error);
    if (status != KARST_OK)
        return status;
    envs->is_ready = false;
    status = record(envs, true, error);
    for (int i = 0; seeds && i < envs->count; i++) {
        envs->list[i].episode.seed = seeds[i];
        envs->list[i].next_index = 0;
    }
    return status == KARST_OK ? play_round(envs, NULL, &rows, error) : status;
}

enum karst_status karst_envs_step(struct karst_envs *envs, const int64_t *actions,
                                  const struct karst_rows *given, struct karst_error *error)
{
    struct karst_rows rows;
    enum karst_status status = learner_adopt_rows(given, &rows, error);
    if (status != KARST_OK)
        return status;
    int count = envs->rules.learner.action_count;
    if (!envs->is_ready)
        return fail(error, KARST_REFUSED, "the environments must be reset before they are stepped");
    for (int i = 0; i < envs->count; i++)
        if (actions[i] < 0 || actions[i] >= count)
            return fail(error, KARST_REFUSED,
                        "there is no action %" PRId64 ": %s has %d, counted from 0", actions[i],
                        envs->model->run->game->name, count);
    return play_round(envs, actions, &rows, error);
}
