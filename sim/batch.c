#include "sim/batch.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/text.h"

/* A chunk is sized to take about this long: enough to hide the lock, and little enough to keep its
 * notes small. Nothing in the results depends on it. */
#define CHUNK_S 0.004

enum {
    CHUNK_MAX_TRIALS = 1 << 16,
    CHUNKS_A_THREAD = 8, /* how far the others may get ahead of a slow one */
    TICK_NS = 100000000,
    STACK_BYTES = 8 << 20, /* what Linux gives; other systems default to far less */
};

/* A run of trials, and what came of it. */
struct chunk {
    uint64_t first, end;
    bool ready;
    struct tally tally;
    struct buffer notes;
    enum karst_status status;
    struct karst_error error;
    char apart[64]; /* keeps the next thread's chunk out of this one's cache lines */
};

struct thread {
    struct batch *batch;
    pthread_t id;
    uint64_t appetite; /* trials in its next chunk */
    void *worker;
    int64_t *row;
};

struct batch {
    struct trials trials;
    struct watch watch;
    int thread_count;
    struct thread *threads;
    size_t ring_size;
    struct chunk *ring;

    pthread_mutex_t lock;
    pthread_cond_t room, idle;
    /* The lock guards the rest. Chunks are numbered as they are taken, and those from `gathered`
     * to `taken` - 1 are in the ring. */
    uint64_t next, end, counted;
    uint64_t taken, gathered;
    int running;
    bool gathering; /* some thread is; it alone touches the members below */
    bool cut;       /* a chunk fell short, so those after it do not count */
    struct tally *tally;
    enum karst_status status;
    struct karst_error *error;
};

double batch_clock_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A worker is opened on its own thread, whose allocations then lie apart from the others'. */
static enum karst_status open_worker(struct thread *thread, struct karst_error *error)
{
    const struct trials *trials = &thread->batch->trials;
    void *worker = calloc(1, trials->worker_size + 1);
    int64_t *row = calloc((size_t)trials->columns, sizeof *row);
    enum karst_status status = worker && row ? KARST_OK : fail_memory(error);
    if (status == KARST_OK && trials->open)
        status = trials->open(trials->context, worker, error);
    if (status != KARST_OK) {
        free(worker);
        free(row);
        return status;
    }
    thread->worker = worker;
    thread->row = row;
    return KARST_OK;
}

static enum karst_status play_chunk(struct thread *thread, struct chunk *chunk)
{
    const struct trials trials = thread->batch->trials;
    bool (*stop)(void) = thread->batch->watch.stop;
    tally_clear(&chunk->tally);
    chunk->notes.size = 0;
    enum karst_status status = thread->worker ? KARST_OK : open_worker(thread, &chunk->error);
    for (uint64_t index = chunk->first; index < chunk->end && status == KARST_OK; index++) {
        size_t noted = chunk->notes.size;
        status = trials.play(trials.context, thread->worker, index, thread->row, &chunk->notes,
                             &chunk->error);
        /* The signal that stops us may have upset this trial too, by killing a bot. */
        if (stop && stop()) {
            chunk->notes.size = noted;
            return KARST_OK;
        }
        if (status == KARST_OK)
            tally_add(&chunk->tally, thread->row, index);
    }
    return status;
}

static bool is_whole(const struct chunk *chunk)
{
    return chunk->tally.count == chunk->end - chunk->first;
}

/* Returns whether the batch can go on. */
static bool gather_chunk(struct batch *batch, const struct chunk *chunk)
{
    tally_merge(batch->tally, &chunk->tally);
    if (batch->tally->failed || chunk->notes.failed)
        batch->status = fail_memory(batch->error);
    else if (chunk->notes.size > 0)
        batch->status = batch->trials.keep(
            batch->trials.context, cursor_over(chunk->notes.data, chunk->notes.size), batch->error);
    if (batch->status == KARST_OK && chunk->status != KARST_OK)
        batch->status = fail(batch->error, chunk->status, "%s", chunk->error.message);
    return batch->status == KARST_OK && is_whole(chunk);
}

/* Gathers the chunks that are next in order, unless another thread is doing so. The lock is held
 * on entry and on return. */
static void gather(struct batch *batch)
{
    if (batch->gathering)
        return;
    batch->gathering = true;
    for (struct chunk *chunk; (chunk = &batch->ring[batch->gathered % batch->ring_size])->ready;) {
        if (!batch->cut) {
            pthread_mutex_unlock(&batch->lock);
            batch->cut = !gather_chunk(batch, chunk);
            pthread_mutex_lock(&batch->lock);
            batch->counted += chunk->tally.count;
        }
        if (batch->cut)
            batch->end = batch->next;
        chunk->ready = false;
        batch->gathered++;
        pthread_cond_broadcast(&batch->room);
    }
    batch->gathering = false;
}

/* The next chunk, or NULL when there is none. The lock is held. */
static struct chunk *take(struct batch *batch, uint64_t appetite)
{
    while (batch->next < batch->end && batch->taken - batch->gathered == batch->ring_size)
        pthread_cond_wait(&batch->room, &batch->lock);
    if (batch->next == batch->end)
        return NULL;
    uint64_t fair = (batch->end - batch->next - 1) / (uint64_t)batch->thread_count + 1;
    struct chunk *chunk = &batch->ring[batch->taken++ % batch->ring_size];
    chunk->first = batch->next;
    chunk->end = batch->next += appetite < fair ? appetite : fair;
    return chunk;
}

static void *work(void *argument)
{
    struct thread *thread = argument;
    struct batch *batch = thread->batch;
    pthread_mutex_lock(&batch->lock);
    for (struct chunk *chunk; (chunk = take(batch, thread->appetite));) {
        pthread_mutex_unlock(&batch->lock);
        double began_s = batch_clock_s();
        chunk->status = play_chunk(thread, chunk);
        if (batch_clock_s() - began_s > CHUNK_S)
            thread->appetite -= thread->appetite / 2;
        else if (chunk->tally.count == thread->appetite && thread->appetite < CHUNK_MAX_TRIALS)
            thread->appetite *= 2;

        pthread_mutex_lock(&batch->lock);
        chunk->ready = true;
        if (!is_whole(chunk))
            batch->end = batch->next;
        gather(batch);
    }
    batch->running--;
    pthread_cond_signal(&batch->idle);
    pthread_mutex_unlock(&batch->lock);
    return NULL;
}

/* The lock is held. */
static void await_threads(struct batch *batch)
{
    while (batch->running > 0) {
        struct timespec due;
        clock_gettime(CLOCK_REALTIME, &due);
        due.tv_sec += (due.tv_nsec + TICK_NS) / 1000000000;
        due.tv_nsec = (due.tv_nsec + TICK_NS) % 1000000000;
        if (pthread_cond_timedwait(&batch->idle, &batch->lock, &due) == ETIMEDOUT &&
            batch->watch.tick) {
            uint64_t counted = batch->counted;
            pthread_mutex_unlock(&batch->lock);
            batch->watch.tick(batch->watch.context, counted);
            pthread_mutex_lock(&batch->lock);
        }
    }
}

enum karst_status batch_run(struct batch *batch, uint64_t first, uint64_t end, struct tally *tally,
                            struct karst_error *error)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return fail_memory(error);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);

    pthread_mutex_lock(&batch->lock);
    batch->next = first;
    batch->end = end;
    batch->counted = 0;
    batch->cut = false;
    batch->tally = tally;
    batch->status = KARST_OK;
    batch->error = error;
    /* If the system allows fewer threads than were asked for, those do all the work. */
    int started = 0, refusal = 0;
    while (started < batch->thread_count && refusal == 0) {
        struct thread *thread = &batch->threads[started];
        refusal = pthread_create(&thread->id, &attributes, work, thread);
        started += refusal == 0;
    }
    batch->running = started;
    await_threads(batch);
    pthread_mutex_unlock(&batch->lock);

    for (int i = 0; i < started; i++)
        pthread_join(batch->threads[i].id, NULL);
    pthread_attr_destroy(&attributes);
    if (started == 0)
        return fail(error, KARST_SYSTEM, "cannot start a thread: %s", strerror(refusal));
    return batch->status;
}

enum karst_status batch_open(struct batch **opened, const struct trials *trials, int threads,
                             const struct watch *watch, struct karst_error *error)
{
    size_t ring_size = (size_t)threads * CHUNKS_A_THREAD;
    struct batch *batch = malloc(sizeof *batch);
    struct thread *crew = calloc((size_t)threads, sizeof *crew);
    struct chunk *ring = calloc(ring_size, sizeof *ring);
    *opened = NULL;
    if (!batch || !crew || !ring) {
        free(batch);
        free(crew);
        free(ring);
        return fail_memory(error);
    }
    *batch = (struct batch){
        *trials, watch ? *watch : (struct watch){0}, threads, crew, ring_size, .ring = ring};
    pthread_mutex_init(&batch->lock, NULL);
    pthread_cond_init(&batch->room, NULL);
    pthread_cond_init(&batch->idle, NULL);
    for (int i = 0; i < threads; i++)
        crew[i] = (struct thread){.batch = batch, .appetite = 1};
    for (size_t i = 0; i < ring_size; i++) {
        if (tally_open(&ring[i].tally, trials->columns, error) != KARST_OK) {
            batch_close(batch);
            return KARST_SYSTEM;
        }
    }
    *opened = batch;
    return KARST_OK;
}

void batch_close(struct batch *batch)
{
    if (!batch)
        return;
    for (int i = 0; i < batch->thread_count; i++) {
        if (batch->threads[i].worker && batch->trials.close)
            batch->trials.close(batch->threads[i].worker);
        free(batch->threads[i].worker);
        free(batch->threads[i].row);
    }
    for (size_t i = 0; i < batch->ring_size; i++) {
        tally_close(&batch->ring[i].tally);
        buffer_free(&batch->ring[i].notes);
    }
    pthread_mutex_destroy(&batch->lock);
    pthread_cond_destroy(&batch->room);
    pthread_cond_destroy(&batch->idle);
    free(batch->threads);
    free(batch->ring);
    free(batch);
}
