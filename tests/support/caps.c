#include "tests/support/caps.h"

#include <sys/resource.h>
#include <unistd.h>

enum { MEMORY_MIB = 250, CPU_S = TEST_SANITIZED ? 120 : 20, WALL_S = 3 * CPU_S };

struct ran sh_capped(struct caps caps, const char *command)
{
    int memory_kib = 1024 * (caps.memory_mib ? caps.memory_mib : MEMORY_MIB);
    file_put(".capped", command);
    return sh("%s ulimit -t %d && timeout -s KILL %d sh .capped < /dev/null",
              TEST_SANITIZED ? "" : test_format("ulimit -v %d &&", memory_kib),
              caps.cpu_s ? caps.cpu_s : CPU_S, caps.wall_s ? caps.wall_s : WALL_S);
}

void cap_this_process(void)
{
    rlim_t bytes = (rlim_t)MEMORY_MIB << 20;
    require(TEST_SANITIZED || setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0);
    require(setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_S, CPU_S}) == 0);
    alarm(WALL_S);
}

void assert_capped(struct caps caps, const char *command, int status, const char *words)
{
    struct ran ran = sh_capped(caps, command);
    if (ran.status != status ||
        !(strstr(ran.err, words) || (status != 2 && strstr(ran.out, words))))
        fail_msg("`%s` should give %d and \"%s\", and gave %d:\n%.500s%.2000s", command, status,
                 words, ran.status, ran.out, ran.err);
}

bool tries_slow_edges(void)
{
    return getenv("SLOW_EDGES") != NULL;
}
