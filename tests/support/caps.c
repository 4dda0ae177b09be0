#include "tests/support/caps.h"

#include <sys/resource.h>
#include <time.h>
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

struct uncapped {
    struct rlimit memory, cpu;
};

static void lift_caps(void *uncapped)
{
    setrlimit(RLIMIT_AS, &((struct uncapped *)uncapped)->memory);
    setrlimit(RLIMIT_CPU, &((struct uncapped *)uncapped)->cpu);
    alarm(0);
}

/* It lowers only the soft limits, since a hard one cannot be raised again. */
void cap_this_process(void)
{
    static struct uncapped was;
    require(getrlimit(RLIMIT_AS, &was.memory) == 0 && getrlimit(RLIMIT_CPU, &was.cpu) == 0);
    test_defer(lift_caps, &was);
    struct rlimit memory = {(rlim_t)MEMORY_MIB << 20, was.memory.rlim_max};
    struct rlimit cpu = {(rlim_t)(clock() / CLOCKS_PER_SEC) + CPU_S, was.cpu.rlim_max};
    require(TEST_SANITIZED || setrlimit(RLIMIT_AS, &memory) == 0);
    require(setrlimit(RLIMIT_CPU, &cpu) == 0);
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
