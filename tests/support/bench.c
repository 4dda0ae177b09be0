#include "tests/support/bench.h"

#include <math.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double cpu_s(void)
{
    double total = 0;
    for (int i = 0; i < 2; i++) {
        struct rusage use;
        getrusage(i ? RUSAGE_CHILDREN : RUSAGE_SELF, &use);
        total += (double)(use.ru_utime.tv_sec + use.ru_stime.tv_sec) +
                 (double)(use.ru_utime.tv_usec + use.ru_stime.tv_usec) / 1e6;
    }
    return total;
}

double wall_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double peak_kib(const char *format, ...)
{
    char command[4096];
    struct karst_text text = TEXT(command);
    TEXT_SAY_REST(&text, format);
    int status;
    struct rusage use;
    require(wait4(sh_start("exec > /dev/null; %s", command), &status, 0, &use) > 0);
    require(WIFEXITED(status) && WEXITSTATUS(status) < 2);
    return (double)use.ru_maxrss;
}

double scaled_rate(double (*work)(void *context), void *context)
{
    double reference = 0, rate = 0;
    for (int i = 0; i < BENCH_ROUNDS; i++) {
        reference =
            fmax(reference, json_number_at(sh_json("nose_loop 5000000"), "games_per_second"));
        double began = cpu_s(), done = work(context);
        rate = fmax(rate, done / (cpu_s() - began));
    }
    return rate * REFERENCE_HUNTS_PER_S / reference;
}

static void print_figure(const char *what, double figure)
{
    printf(figure >= 1000 ? "    %-56s %10.0f" : "    %-56s %10.3f", what, figure);
}

void report_figure(const char *what, double figure)
{
    print_figure(what, figure);
    printf("\n");
}

static void judge(const char *what, double figure, const char *sense, double goal, bool met)
{
    print_figure(what, figure);
    printf("  (%s %.10g)\n", sense, goal);
    if (!met)
        fail_msg("missed the goal");
}

void goal_at_least(const char *what, double figure, double goal)
{
    judge(what, figure, "at least", goal, figure >= goal);
}

void goal_at_most(const char *what, double figure, double goal)
{
    judge(what, figure, "at most", goal, figure <= goal);
}
