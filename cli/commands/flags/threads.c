#define _GNU_SOURCE /* NOLINT: the C library's own switch, for sched_getaffinity() */
#include "cli/commands/flags/threads.h"

#include <sched.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "core/builtin_list.h"

enum { MAX_THREADS = 1024 };

const struct flag thread_flags[] = {THREADS_FLAG, {0}};

/* A scheduler or mpirun often allows fewer cores than the machine has. */
static int64_t core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return min64(max64(sysconf(_SC_NPROCESSORS_ONLN), 1), MAX_THREADS);
}

enum karst_status read_threads(const struct args *args, int *threads, struct karst_error *error)
{
    int64_t count = core_count();
    enum karst_status status = args_whole(args, "threads", 1, MAX_THREADS, &count, error);
    *threads = (int)count;
    return status;
}

enum karst_status read_replay_threads(const struct args *args, int *threads,
                                      struct karst_error *error)
{
    enum karst_status status = read_threads(args, threads, error);
    for (const struct karst_game *const *game = catalog_games(); *game; game++)
        if (!builtin_is_table(*game))
            *threads = 1;
    return status;
}
