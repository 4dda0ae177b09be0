#include "cli/base/summaries.h"

#include "cli/base/catalog.h"
#include "sim/in_order.h"

void summary_task_open(struct summary_task *task, const char *path,
                       const struct karst_game *const *games)
{
    *task = (struct summary_task){.is_open = true};
    cache_slot_find(&task->slot, path);
    task->is_whole = cache_slot_read(&task->slot, games, &task->summary);
    if (!task->is_whole)
        summary_begin(&task->summary, &task->playback, path, games);
}

bool summary_task_continue(struct summary_task *task, uint64_t max_records)
{
    if (!task->is_whole && summary_continue(&task->summary, &task->playback, max_records)) {
        task->is_whole = true;
        cache_slot_write(&task->slot, &task->summary);
    }
    return task->is_whole;
}

void summary_task_close(struct summary_task *task)
{
    playback_close(&task->playback, NULL);
    *task = (struct summary_task){0};
}

struct summary_order {
    const struct listing *listing;
    summary_taker *take;
    void *context;
};

static void summarise(void *context, size_t index, void *result)
{
    const struct summary_order *order = context;
    struct summary_task task;
    summary_task_open(&task, order->listing->files[index].path, catalog_games());
    summary_task_continue(&task, UINT64_MAX);
    *(struct summary *)result = task.summary;
    summary_task_close(&task);
}

static void hand_over(void *context, size_t index, const void *result)
{
    const struct summary_order *order = context;
    order->take(order->context, &order->listing->files[index], result);
}

enum karst_status summaries_each(const struct listing *listing, int threads, summary_taker *take,
                                 void *context, struct karst_error *error)
{
    struct summary_order order = {listing, take, context};
    const struct jobs jobs = {listing->count, sizeof(struct summary), &order, summarise, hand_over};
    return jobs_run(&jobs, threads, error);
}
