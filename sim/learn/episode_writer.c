#include "sim/learn/episode_writer.h"

#include <stdlib.h>

#include "core/text.h"
#include "recorder/block.h"

enum { MAX_WAITING_BYTES = 4 << 20 };

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_seed(const void *left, const void *right)
{
    const struct episode *a = left, *b = right;
    return a->seed != b->seed ? COMPARE(a->seed, b->seed) : COMPARE(a->order, b->order);
}

static int best_first(const void *left, const void *right)
{
    const struct episode *a = left, *b = right;
    return a->reward != b->reward ? COMPARE(b->reward, a->reward) : COMPARE(a->order, b->order);
}

/* Sorts the episodes that are waiting, and gives them. */
static struct episode *sorted(struct episode_writer *writer, size_t *count)
{
    struct episode *episodes = (void *)writer->waiting.data;
    *count = writer->waiting.size / sizeof *episodes;
    if (*count > 0)
        qsort(episodes, *count, sizeof *episodes,
              episode_writer_is_ranking(writer) ? best_first : by_seed);
    return episodes;
}

static void drop_all_but_extremes(struct episode_writer *writer)
{
    size_t count;
    struct episode *episodes = sorted(writer, &count);
    if (count <= writer->best + writer->worst)
        return;
    for (size_t i = writer->best; i < count - writer->worst; i++)
        buffer_free(&episodes[i].log);
    memmove(episodes + writer->best, episodes + count - writer->worst,
            writer->worst * sizeof *episodes);
    writer->waiting.size = (writer->best + writer->worst) * sizeof *episodes;
}

static void write_block(struct episode_writer *writer, struct block *block)
{
    if (block->count == 0)
        return;
    struct buffer payload = {0};
    block_encode(block, &payload);
    writer_record(&writer->file, RECORD_BLOCK, payload.data, payload.size);
    writer->file.pending.failed |= payload.failed;
    buffer_free(&payload);
}

/* After a failure the records are still pending, and go with the next that are written. */
static enum karst_status write_waiting(struct episode_writer *writer, struct karst_error *error)
{
    size_t count;
    struct block block = {0};
    for (struct episode *episode = sorted(writer, &count); count > 0; count--, episode++) {
        bool begins_batch = writer->written++ == 0 || episode->seed != writer->setup.seed;
        if (begins_batch || block_full(&block))
            write_block(writer, &block);
        writer->setup.seed = episode->seed;
        if (begins_batch)
            writer_batch(&writer->file, &writer->setup);
        block_add(&block, &(struct block_game){episode->index, episode->hash, episode->log.data,
                                               episode->log.size});
        buffer_free(&episode->log);
    }
    write_block(writer, &block);
    block_free(&block);
    writer->waiting.size = writer->waiting_bytes = 0;
    return writer_flush(&writer->file, error);
}

enum karst_status episode_writer_open(struct episode_writer *writer, const char *path,
                                      const struct karst_setup *setup, size_t best, size_t worst,
                                      struct karst_error *error)
{
    *writer = (struct episode_writer){.setup = *setup, .best = best, .worst = worst};
    return writer_create(&writer->file, path, false, error);
}

enum karst_status episode_writer_add(struct episode_writer *writer, const struct episode *episode,
                                     struct karst_error *error)
{
    struct episode copy = *episode;
    copy.log = (struct buffer){.failed = episode->log.failed};
    put_bytes(&copy.log, episode->log.data, episode->log.size);
    if (copy.log.failed || !buffer_reserve(&writer->waiting, sizeof copy)) {
        buffer_free(&copy.log);
        return fail_memory(error);
    }
    copy.order = writer->given++;
    put_bytes(&writer->waiting, &copy, sizeof copy);
    writer->waiting_bytes += sizeof copy + copy.log.capacity;
    if (!episode_writer_is_ranking(writer))
        return writer->waiting_bytes < MAX_WAITING_BYTES ? KARST_OK : write_waiting(writer, error);
    if (writer->waiting.size / sizeof *episode > 2 * (writer->best + writer->worst))
        drop_all_but_extremes(writer);
    return KARST_OK;
}

/* A recording that got no episode is removed. */
enum karst_status episode_writer_close(struct episode_writer *writer, struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    if (episode_writer_is_ranking(writer))
        drop_all_but_extremes(writer);
    if (writer->given > 0) {
        write_waiting(writer, NULL);
        writer_total(&writer->file, writer->written);
        status = writer_commit(&writer->file, error);
    }
    writer_close(&writer->file);
    buffer_free(&writer->waiting);
    *writer = (struct episode_writer){0};
    return status;
}
