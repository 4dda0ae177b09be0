#include "sim/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/text.h"

enum {
    SHARES_A_THREAD = 4,   /* so that the others can make up for a slow one */
    STACK_BYTES = 8 << 20, /* what Linux gives; other systems default to far less */
};

struct pool {
    pid_t process; /* a child of fork() has the pool without its threads */
    pthread_mutex_t lock;
    pthread_cond_t has_work, is_done;
    /* The lock guards these. */
    pool_job *job;
    void *context;
    size_t next, done, count, share;
    int numbered; /* the helpers that have taken a number */
    bool is_closing;

    int helper_count;
    pthread_t helpers[];
};

/* The lock is held on entry and on return. */
static void take_shares(struct pool *pool, int thread)
{
    while (pool->next < pool->count) {
        size_t first = pool->next;
        size_t end = pool->next = (size_t)min64(first + pool->share, pool->count);
        pthread_mutex_unlock(&pool->lock);
        pool->job(pool->context, thread, first, end);
        pthread_mutex_lock(&pool->lock);
        if ((pool->done += end - first) == pool->count)
            pthread_cond_signal(&pool->is_done);
    }
}

static void *help(void *argument)
{
    struct pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    int thread = ++pool->numbered;
    for (take_shares(pool, thread); !pool->is_closing; take_shares(pool, thread))
        pthread_cond_wait(&pool->has_work, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool has_helpers(const struct pool *pool)
{
    return pool->helper_count > 0 && pool->process == getpid();
}

enum karst_status pool_open(struct pool **opened, int threads, struct karst_error *error)
{
    pthread_attr_t attributes;
    struct pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof *pool->helpers);
    *opened = NULL;
    if (!pool || pthread_attr_init(&attributes) != 0) {
        free(pool);
        return fail_memory(error);
    }
    pool->process = getpid();
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    pthread_cond_init(&pool->is_done, NULL);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (pool->helper_count < threads - 1 &&
           pthread_create(&pool->helpers[pool->helper_count], &attributes, help, pool) == 0)
        pool->helper_count++;
    pthread_attr_destroy(&attributes);
    *opened = pool;
    return KARST_OK;
}

void pool_close(struct pool *pool)
{
    if (pool && pool->process == getpid()) {
        pthread_mutex_lock(&pool->lock);
        pool->is_closing = true;
        pthread_cond_broadcast(&pool->has_work);
        pthread_mutex_unlock(&pool->lock);
        for (int i = 0; i < pool->helper_count; i++)
            pthread_join(pool->helpers[i], NULL);
        pthread_mutex_destroy(&pool->lock);
        pthread_cond_destroy(&pool->has_work);
        pthread_cond_destroy(&pool->is_done);
    }
    free(pool);
}

void pool_run(struct pool *pool, pool_job *job, void *context, size_t count)
{
    if (!has_helpers(pool)) {
        job(context, 0, 0, count);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->next = pool->done = 0;
    pool->count = count;
    pool->share = 1 + count / ((size_t)(pool->helper_count + 1) * SHARES_A_THREAD);
    pthread_cond_broadcast(&pool->has_work);
    take_shares(pool, 0);
    while (pool->done < count)
        pthread_cond_wait(&pool->is_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
