/* Benchmarks judge a speed by its ratio to tests/reference/nose_loop.c, run turn about with it, so
 * that the verdict holds on a faster, slower or busier machine. A goal of so many a second is meant
 * for a machine on which nose_loop plays ten million hunts a second, and is scaled to this one. */
#ifndef TESTS_SUPPORT_BENCH_H
#define TESTS_SUPPORT_BENCH_H

#include "tests/support/shell.h"

#define REFERENCE_HUNTS_PER_S 10e6
enum { BENCH_ROUNDS = 9 };

/* Processor time used so far, by this process and the commands that it has waited for. */
double cpu_s(void);
double wall_s(void);
/* The most memory that a shell command held at once, in KiB. */
double peak_kib(const char *format, ...) KARST_PRINTF(1, 2);

/* Calls `work`, which returns how many things it did, nine times between runs of nose_loop, and
 * returns things a processor second, scaled to the reference machine. Each counts its best run,
 * since a machine's other load can only slow one. */
double scaled_rate(double (*work)(void *context), void *context);

/* Print a figure beside its goal; one that misses fails the benchmark. */
void goal_at_least(const char *what, double figure, double goal);
void goal_at_most(const char *what, double figure, double goal);
void report_figure(const char *what, double figure);

#endif
