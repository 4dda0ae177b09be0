/* Experiments under a real mpirun. `make test-mpi` runs this. */
#include <signal.h>

#include "tests/support/shell.h"

/* Open MPI has to be told that root is fine, and more processes than cores. Others ignore this. */
#define MPIRUN                                                                                  \
    "env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "                            \
    "OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe " \
    "OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_btl=self,vader mpirun -n 3 "

static void assert_as_alone(const char *command)
{
    struct ran together = sh(MPIRUN "karst %s --threads 2", command);
    assert_contains(together.err, "on 3 processes of 2 threads");
    assert_int_equal(together.status, 0);
    assert_string_equal(together.out, sh_ok("karst %s --threads 1", command));
}

TEST(three_processes_print_what_one_does)
{
    assert_as_alone("sim wumpus --games 20001 --bot nose --bot wild --sweep pits=1,2 --json");
    assert_as_alone("sim wumpus --games 2");
    assert_as_alone("radio --runs 7 --loss 10% --json");
}

TEST(precision_stops_at_the_same_game)
{
    assert_as_alone("sim wumpus --precision 1% --json");
}

TEST(a_checkpoint_passes_between_one_process_and_many)
{
    sh_ok("karst sim wumpus --games 1000 --checkpoint saved");
    struct ran together = sh(MPIRUN "karst sim wumpus --games 5000 --checkpoint saved --json");
    assert_contains(together.err, "1,000 more from the checkpoint");
    assert_string_equal(together.out, sh_ok("karst sim wumpus --games 5000 --json"));
}

TEST(a_mistake_is_reported_once_and_ends_every_process)
{
    file_put("taken.png", "");
    struct ran ran = sh(MPIRUN "karst sim wumpus --plot taken.png");
    const char *message = strstr(ran.err, "taken.png exists already");
    assert_int_equal(ran.status, 2);
    require(message);
    assert_lacks(message + 1, "taken.png exists already");
    assert_contains(sh(MPIRUN "karst sim wumpus --record x").err, "does not work under mpirun");
}

TEST(a_checkpoint_outlives_a_killed_job)
{
    pid_t job =
        sh_start("exec " MPIRUN "karst sim wumpus --games 1e12 --checkpoint saved > out 2>&1");
    await_text("saved", "tally");
    kill(job, SIGTERM);
    sh_wait(job);
    assert_contains(sh_trouble("karst sim wumpus --seed 1 --checkpoint saved"),
                    "it has seed \"0\"");
}
