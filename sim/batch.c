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
#define ISOLATED_CHUNK_S 0.03 /* hides the round trip to a subprocess as well */

enum {
    CHUNK_MAX_TRIALS = 1 << 16,
    CHUNKS_A_THREAD = 8, /* how far the others may get ahead of a slow one */
    TICK_NS = 100000000,
    STACK_BYTES = 8 << 20, /* what Linux gives; other systems default to far less */
};

/* A chunk is a run of trials, with its results. */
struct chunk {
    uint64_t first, end;
    bool ready;
    struct tally tally;
    struct buffer notes;
    enum karst_status status;
    struct karst_error error;
    const struct crash *crash; /* if set, the chunk counted nothing */
    char padding[64];          /* keeps the next thread's chunk out of this one's cache lines */
};

struct thread {
    struct batch *batch;
    pthread_t id;
    uint64_t chunk_size; /* trials in its next chunk */
    void *worker;
    int64_t *row;
    struct subprocess process; /* has the worker and the row, if the trials are isolated */
    struct buffer reply;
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
    bool gathering; /* The thread that set this alone touches the members below. */
    bool stopped;   /* a chunk fell short, so those after it do not count */
    struct tally *tally;
    enum karst_status status;
    struct karst_error *error;
    const struct crash *crash;
};

double batch_clock_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

enum karst_status trials_open_tally(const struct trials *trials, struct tally *tally,
                                    struct karst_error *error)
{
    enum karst_status status = tally_open(tally, trials->columns, error);
    tally->sample_columns = trials->sample_columns;
    return status;
}

/* A worker is opened on its own thread, whose allocations then lie apart from the others'. */
static enum karst_status open_worker(struct thread *thread, struct karst_error *error)
{
    const struct trials *trials = &thread->batch->trials;
    void *worker = calloc(1, trials->worker_size + 1);
    int64_t *row = calloc((size_t)trials->columns, sizeof *row);
    enum karst_status status = worker && row ? KARST_OK : fail_memory(error);
    if (status == KARST_OK && trials->open)
        status = trials->open(trials->context, worker, thread->process.activity, error);
    if (status != KARST_OK) {
        free(worker);
        free(row);
        return status;
    }
    thread->worker = worker;
    thread->row = row;
    return KARST_OK;
}

__attribute__((always_inline)) static inline enum karst_status
play_chunk(struct thread *thread, struct chunk *chunk, bool (*stop)(void))
{
    const struct trials trials = thread->batch->trials;
    tally_clear(&chunk->tally);
    chunk->notes.size = 0;
    enum karst_status status = thread->worker ? KARST_OK : open_worker(thread, &chunk->error);
    for (uint64_t index; (index = chunk->first + chunk->tally.count) < chunk->end && !status;) {
        if (trials.play_many && trials.play_many(trials.context, thread->worker, index, chunk->end,
                                                 thread->row, &chunk->tally)) {
            if (stop && stop())
                return KARST_OK;
            continue;
        }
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
        if (status == KARST_OK && trials.samples)
            tally_merge(&chunk->tally, trials.samples(thread->worker));
    }
    return status;
}

/* ---- Isolated trials ------------------------------------------------------------------------- */

/* A subprocess is asked for a chunk, and replies: u8 status, the error, varint size of the notes,
 * the notes, the tally. A request for no trials closes its worker. */
struct chunk_request {
    uint64_t first, end;
    int64_t shared;
};

static void serve_chunk(void *context, struct cursor in, struct buffer *reply,
                        volatile struct activity *activity)
{
    struct thread *thread = context;
    const struct trials *trials = &thread->batch->trials;
    struct chunk *chunk = &thread->batch->ring[0];
    struct chunk_request request;
    get_bytes(&in, &request, sizeof request);
    *activity = (struct activity){.game = request.first};
    if (trials->shared)
        *trials->shared = request.shared;
    chunk->first = request.first;
    chunk->end = request.end;
    put_u8(reply, play_chunk(thread, chunk, NULL));
    if (request.first == request.end && thread->worker && trials->close)
        trials->close(thread->worker);
    put_bytes(reply, &chunk->error, sizeof chunk->error);
    put_varint(reply, chunk->notes.size);
    put_bytes(reply, chunk->notes.data, chunk->notes.size);
    tally_encode(&chunk->tally, reply);
    reply->failed |= chunk->notes.failed;
}

static enum karst_status start_process(struct thread *thread, struct karst_error *error)
{
    if (!thread->batch->trials.crashed || thread->process.pid)
        return KARST_OK;
    return subprocess_start(&thread->process, serve_chunk, thread, thread->batch->watch.stop,
                            error);
}

static enum karst_status request_trials(struct thread *thread, uint64_t first, uint64_t end,
                                        struct time_limit limit, struct karst_error *error)
{
    _Atomic int64_t *shared = thread->batch->trials.shared;
    struct chunk_request request = {first, end, shared ? *shared : 0};
    return subprocess_call(&thread->process, &request, sizeof request, limit, &thread->reply,
                           error);
}

/* The worker is closed first, so that its bots can finish. */
static void stop_process(struct thread *thread)
{
    if (thread->process.pid)
        request_trials(thread, 0, 0, thread->batch->trials.limit, NULL);
    subprocess_stop(&thread->process);
}

static enum karst_status play_isolated(struct thread *thread, struct chunk *chunk)
{
    tally_clear(&chunk->tally);
    chunk->notes.size = 0;
    enum karst_status status = request_trials(thread, chunk->first, chunk->end,
                                              thread->batch->trials.limit, &chunk->error);
    struct crash *crash = &thread->process.crash;
    chunk->crash = status == KARST_DIVERGED ? crash : NULL;
    if (chunk->crash && (crash->at.game < chunk->first || crash->at.game >= chunk->end))
        crash->at.game = chunk->first; /* It died between two chunks. */
    if (status != KARST_OK)
        return status == KARST_SYSTEM ? status : KARST_OK;

    struct cursor in = cursor_over(thread->reply.data, thread->reply.size);
    status = get_u8(&in);
    get_bytes(&in, &chunk->error, sizeof chunk->error);
    size_t size = (size_t)get_varint(&in, in.left);
    const uint8_t *notes = get_span(&in, size);
    struct tally tally;
    if (tally_decode(&tally, &in, NULL) == KARST_OK && tally.columns == chunk->tally.columns) {
        tally_merge(&chunk->tally, &tally);
        put_bytes(&chunk->notes, notes, size);
    } else {
        status = fail(&chunk->error, KARST_DAMAGED, "the game has overwritten karst's memory");
    }
    tally_close(&tally);
    return status;
}

/* ---- Threads --------------------------------------------------------------------------------- */

static bool is_whole(const struct chunk *chunk)
{
    return chunk->tally.count == chunk->end - chunk->first;
}

/* Returns whether the batch can go on. */
static bool gather_chunk(struct batch *batch, const struct chunk *chunk)
{
    tally_merge(batch->tally, &chunk->tally);
    batch->crash = chunk->crash;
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
        if (!batch->stopped) {
            pthread_mutex_unlock(&batch->lock);
            batch->stopped = !gather_chunk(batch, chunk);
            pthread_mutex_lock(&batch->lock);
            batch->counted += chunk->tally.count;
        }
        if (batch->stopped)
            batch->end = batch->next;
        chunk->ready = false;
        batch->gathered++;
        pthread_cond_broadcast(&batch->room);
    }
    batch->gathering = false;
}

/* Gives the next chunk, or NULL when there is none. The lock is held. */
static struct chunk *take(struct batch *batch, uint64_t chunk_size)
{
    while (batch->next < batch->end && batch->taken - batch->gathered == batch->ring_size)
        pthread_cond_wait(&batch->room, &batch->lock);
    if (batch->next == batch->end)
        return NULL;
    uint64_t fair = (batch->end - batch->next - 1) / (uint64_t)batch->thread_count + 1;
    struct chunk *chunk = &batch->ring[batch->taken++ % batch->ring_size];
    chunk->first = batch->next;
    chunk->end = batch->next += chunk_size < fair ? chunk_size : fair;
    return chunk;
}

static void *work(void *argument)
{
    struct thread *thread = argument;
    struct batch *batch = thread->batch;
    bool isolated = batch->trials.crashed;
    pthread_mutex_lock(&batch->lock);
    for (struct chunk *chunk; (chunk = take(batch, thread->chunk_size));) {
        pthread_mutex_unlock(&batch->lock);
        double began_s = batch_clock_s();
        chunk->status =
            isolated ? play_isolated(thread, chunk) : play_chunk(thread, chunk, batch->watch.stop);
        if (batch_clock_s() - began_s > (isolated ? ISOLATED_CHUNK_S : CHUNK_S))
            thread->chunk_size -= thread->chunk_size / 2;
        else if (chunk->tally.count == thread->chunk_size && thread->chunk_size < CHUNK_MAX_TRIALS)
            thread->chunk_size *= 2;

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

/* If the system allows fewer threads or processes than were asked for, those do all the work. */
static enum karst_status run_threads(struct batch *batch, uint64_t first, uint64_t end,
                                     struct tally *tally, struct karst_error *error)
{
    batch->crash = NULL;
    enum karst_status status = start_process(&batch->threads[0], error);
    if (status != KARST_OK)
        return status;
    int wanted = 1;
    while (wanted < batch->thread_count && (uint64_t)wanted < end - first &&
           start_process(&batch->threads[wanted], NULL) == KARST_OK)
        wanted++;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return fail_memory(error);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);

    pthread_mutex_lock(&batch->lock);
    batch->next = first;
    batch->end = end;
    batch->counted = 0;
    batch->stopped = false;
    batch->tally = tally;
    batch->status = KARST_OK;
    batch->error = error;
    int started = 0, refusal = 0;
    while (started < wanted && refusal == 0) {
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

static bool crashes_alone(struct batch *batch, const struct crash *crash)
{
    struct thread *thread = &batch->threads[0];
    stop_process(thread);
    struct time_limit limit = crash_retry_limit(crash, batch->trials.limit);
    return start_process(thread, NULL) != KARST_OK ||
           request_trials(thread, crash->at.game, crash->at.game + 1, limit, NULL) != KARST_OK;
}

enum karst_status batch_run(struct batch *batch, uint64_t first, uint64_t end, struct tally *tally,
                            struct karst_error *error)
{
    uint64_t before = tally->count;
    enum karst_status status = run_threads(batch, first, end, tally, error);
    if (batch->crash && batch->crash->at.call == CALL_LOOP && batch->trials.avoid_loops) {
        batch->trials.avoid_loops(batch->trials.context);
        for (int i = 0; i < batch->thread_count; i++)
            stop_process(&batch->threads[i]);
        status = run_threads(batch, first + tally->count - before, end, tally, error);
    }
    if (!batch->crash)
        return status;

    /* A crash loses the trials of its chunk, so those before it are played again. */
    struct crash crash;
    do {
        crash = *batch->crash;
        status = run_threads(batch, first + tally->count - before, crash.at.game, tally, error);
    } while (batch->crash);
    if (status != KARST_OK)
        return status;
    return batch->trials.crashed(batch->trials.context, &crash, crashes_alone(batch, &crash),
                                 error);
}

enum karst_status batch_open(struct batch **opened, const struct trials *trials, int threads,
                             const struct watch *watch, struct karst_error *error)
{
    size_t ring_size = (size_t)threads * CHUNKS_A_THREAD;
    struct batch *batch = malloc(sizeof *batch);
    struct thread *thread_list = calloc((size_t)threads, sizeof *thread_list);
    struct chunk *ring = calloc(ring_size, sizeof *ring);
    *opened = NULL;
    if (!batch || !thread_list || !ring) {
        free(batch);
        free(thread_list);
        free(ring);
        return fail_memory(error);
    }
    *batch = (struct batch){
        *trials, watch ? *watch : (struct watch){0}, threads, thread_list, ring_size, .ring = ring};
    pthread_mutex_init(&batch->lock, NULL);
    pthread_cond_init(&batch->room, NULL);
    pthread_cond_init(&batch->idle, NULL);
    for (int i = 0; i < threads; i++)
        thread_list[i] = (struct thread){.batch = batch, .chunk_size = 1};
    for (size_t i = 0; i < ring_size; i++) {
        if (trials_open_tally(trials, &ring[i].tally, error) != KARST_OK) {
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
        stop_process(&batch->threads[i]);
        buffer_free(&batch->threads[i].reply);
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
