#include "cli/io/cluster.h"

#include <stdlib.h>
#include <string.h>

#include "cli/base/output.h"

/* Open MPI says so in the first, and MPICH and its kin in the second. */
static bool launched_with_others(void)
{
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    if (!size)
        size = getenv("PMI_SIZE");
    return size && strcmp(size, "1") != 0;
}

#ifdef WITH_MPI
#include <mpi.h>

static bool joined;

/* MPI is slow to start, so it is left alone unless a launcher is in sight. */
struct cluster cluster_join(void)
{
    int rank = 0, size = 1, threading;
    joined = launched_with_others() || getenv("PMIX_RANK");
    if (joined) {
        /* mpirun gives us a terminal for stdout, wherever it sends what we print. */
        setenv("NO_COLOR", "1", 1);
        MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &size);
    }
    return (struct cluster){(uint32_t)rank, (uint32_t)size};
}

void cluster_leave(void)
{
    if (joined)
        MPI_Finalize();
}

/* Replaces our message with everybody's, end to end. MPI's own errors end the job, and so must
 * ours: the others would wait for ever. */
static void exchange(struct buffer *message)
{
    if (!joined)
        return;
    int ranks, mine = (int)message->size;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int *sizes = calloc(2 * (size_t)ranks, sizeof *sizes);
    if (!sizes || message->failed)
        abort();
    MPI_Allgather(&mine, 1, MPI_INT, sizes, 1, MPI_INT, MPI_COMM_WORLD);
    int *starts = sizes + ranks;
    size_t size = 0;
    for (int rank = 0; rank < ranks; rank++) {
        starts[rank] = (int)size;
        size += (size_t)sizes[rank];
    }
    struct buffer all = {0};
    if (size > INT32_MAX || !buffer_reserve(&all, size))
        abort();
    MPI_Allgatherv(message->data, mine, MPI_BYTE, all.data, sizes, starts, MPI_BYTE,
                   MPI_COMM_WORLD);
    all.size = size;
    free(sizes);
    buffer_free(message);
    *message = all;
}

#else

struct cluster cluster_join(void)
{
    if (launched_with_others())
        notify("This karst was built without MPI, so each process works alone: see make MPI=1.");
    return (struct cluster){0, 1};
}

void cluster_leave(void)
{
}

static void exchange(struct buffer *message)
{
    (void)message;
}

#endif

struct round cluster_pool(struct round mine, const struct tally *share, struct tally *total,
                          struct karst_error *error)
{
    struct buffer message = {0};
    put_u8(&message, mine.status);
    put_u8(&message, mine.cut);
    put_u8(&message, mine.slow);
    put_bytes(&message, error, sizeof *error);
    tally_encode(share, &message);
    exchange(&message);

    struct round all = {.status = message.failed ? fail_memory(error) : KARST_OK};
    struct cursor in = cursor_over(message.data, message.size);
    while (in.left > 0 && all.status == KARST_OK && !all.cut) {
        all.status = get_u8(&in);
        all.cut = get_u8(&in);
        all.slow |= get_u8(&in) != 0;
        get_bytes(&in, error, sizeof *error);
        struct tally theirs;
        if (tally_decode(&theirs, &in, NULL) == KARST_OK && theirs.columns == total->columns)
            tally_merge(total, &theirs);
        else if (all.status == KARST_OK)
            all.status = fail(error, KARST_SYSTEM, "the processes are not running the same thing");
        tally_close(&theirs);
    }
    buffer_free(&message);
    return all;
}
