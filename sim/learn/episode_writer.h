/* Records environments' episodes as the games of batches: all of them, or the best and the worst.
 *
 * An episode is game `index` of the batch that has its environment's seed, and a recording needs a
 * header wherever that seed changes. So episodes wait in memory until there are many, and are then
 * written seed by seed. */
#ifndef SIM_LEARN_EPISODE_WRITER_H
#define SIM_LEARN_EPISODE_WRITER_H

#include "recorder/writer.h"

struct episode {
    uint64_t seed, index; /* of its batch, and in it */
    uint64_t hash;        /* its last */
    int64_t reward;       /* in all */
    struct buffer log;    /* each turn's inputs_encode() */
    uint64_t order;       /* the writer's own: how many episodes it was given before this one */
};

/* A zeroed one records nothing, and may be closed. */
struct episode_writer {
    struct writer file;
    struct karst_setup setup; /* with the seed of the latest batch in the file */
    size_t best, worst;
    struct buffer waiting; /* of struct episode */
    size_t waiting_bytes;
    uint64_t given, written;
};

static inline bool episode_writer_is_ranking(const struct episode_writer *writer)
{
    return writer->best + writer->worst > 0;
}

/* What the set-up points to must outlast the writer. */
enum karst_status episode_writer_open(struct episode_writer *writer, const char *path,
                                      const struct karst_setup *setup, size_t best, size_t worst,
                                      struct karst_error *error);
enum karst_status episode_writer_add(struct episode_writer *writer, const struct episode *episode,
                                     struct karst_error *error);
/* Writes all that is waiting, and the end of the recording. */
enum karst_status episode_writer_close(struct episode_writer *writer, struct karst_error *error);

#endif
