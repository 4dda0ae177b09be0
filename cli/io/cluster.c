#include "cli/io/cluster.h"

#include <stdlib.h>
#include <string.h>

#include "cli/base/output.h"

/* Open MPI sets the first of these variables, and MPICH the second. */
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

/* MPI's own errors end the job, and so must a lack of memory, or the other processes
 * would wait for ever. */
static void exchange(struct buffer *message)
{
    int ranks, own = (int)message->size;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int *sizes = calloc(2 * (size_t)ranks, sizeof *sizes);
    if (!sizes || message->failed)
        abort();
    MPI_Allgather(&own, 1, MPI_INT, sizes, 1, MPI_INT, MPI_COMM_WORLD);
    int *starts = sizes + ranks;
    size_t size = 0;
    for (int rank = 0; rank < ranks; rank++) {
        starts[rank] = (int)size;
        size += (size_t)sizes[rank];
    }
    struct buffer all = {0};
    if (size > INT32_MAX || !buffer_reserve(&all, size))
        abort();
    MPI_Allgatherv(message->data, own, MPI_BYTE, all.data, sizes, starts, MPI_BYTE, MPI_COMM_WORLD);
    all.size = size;
    free(sizes);
    buffer_free(message);
    *message = all;
}

/* MPI is slow to start, so it is used only under a launcher. */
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
    return (struct cluster){(uint32_t)rank, (uint32_t)size, joined ? exchange : NULL};
}

void cluster_leave(void)
{
    if (joined)
        MPI_Finalize();
}

#else

struct cluster cluster_join(void)
{
    if (launched_with_others())
        notify("This karst was built without MPI, so each process works alone: see make MPI=1.");
    return (struct cluster){.size = 1};
}

void cluster_leave(void)
{
}

#endif
