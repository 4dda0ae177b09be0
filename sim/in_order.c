#include "sim/in_order.h"

#include "core/text.h"

void trials_attempt(const struct trials *trials, uint64_t end, int threads)
{
    struct tally tally = {0};
    struct batch *batch = NULL;
    if (trials_open_tally(trials, &tally, NULL) == KARST_OK &&
        batch_open(&batch, trials, threads, NULL, NULL) == KARST_OK)
        batch_run(batch, 0, end, &tally, NULL);
    batch_close(batch);
    tally_close(&tally);
}

struct job_queue {
    const struct jobs *jobs;
    size_t delivered;
};

/* A job's note is its result. */
static enum karst_status do_job(void *context, void *worker, uint64_t index, int64_t *row,
                                struct buffer *notes, struct karst_error *error)
{
    (void)worker;
    const struct jobs *jobs = ((const struct job_queue *)context)->jobs;
    void *result = buffer_reserve(notes, jobs->result_size);
    if (!result)
        return fail_memory(error);
    jobs->work(jobs->context, (size_t)index, memset(result, 0, jobs->result_size));
    notes->size += jobs->result_size;
    *row = 0;
    return KARST_OK;
}

static enum karst_status deliver(void *context, struct cursor notes, struct karst_error *error)
{
    (void)error;
    struct job_queue *queue = context;
    const struct jobs *jobs = queue->jobs;
    while (notes.left > 0)
        jobs->deliver(jobs->context, queue->delivered++, get_span(&notes, jobs->result_size));
    return KARST_OK;
}

enum karst_status jobs_run(const struct jobs *jobs, int threads, struct karst_error *error)
{
    struct job_queue queue = {jobs, 0};
    const struct trials trials = {.columns = 1, .context = &queue, .play = do_job, .keep = deliver};
    if (threads > 1 && jobs->count > 1)
        trials_attempt(&trials, jobs->count, (int)min64(threads, (int64_t)jobs->count));

    struct buffer result = {0};
    enum karst_status status = KARST_OK;
    while (queue.delivered < jobs->count && status == KARST_OK) {
        status = do_job(&queue, NULL, queue.delivered, &(int64_t){0}, &result, error);
        deliver(&queue, cursor_over(result.data, result.size), error);
        result.size = 0;
    }
    buffer_free(&result);
    return status;
}
