/* The simulator's speed, scaling, memory and accuracy, all through the real program. */
#include "tests/support/bench.h"
#include "tests/support/exact.h"

enum { HUNTS = 5000000, PONDS = 200000, SCALING_ROUNDS = 5 };

static double hunt(void *bot)
{
    sh_ok("karst sim wumpus --bot %s --threads 1 --games %d", (const char *)bot, HUNTS);
    return HUNTS;
}

TEST(nose_on_one_thread)
{
    goal_at_least("nose on one thread, as a share of nose_loop",
                  scaled_rate(hunt, test_format("nose")) / REFERENCE_HUNTS_PER_S, 0.6);
}

static double frogs(void *library)
{
    sh_ok("karst --load %s sim frogs --threads 1 --games %d", (const char *)library, PONDS);
    return PONDS;
}

TEST(the_example_game_with_and_without_its_loop)
{
    const char *compile = "cc -O2 -w -shared -fPIC -I\"$KARST_SOURCE/core\" -x c -";
    const char *source = source_path("examples/frogs.c");
    sh_ok("%s -o with.so < %s", compile, source);
    sh_ok("sed '/karst_loop.h/d; /^KARST_LOOP/d; s/, .loop = hungry_loop//' %s | %s -o without.so",
          source, compile);
    double without = scaled_rate(frogs, test_format("without.so"));
    report_figure("games of Frogs a second without karst_loop.h", without);
    goal_at_least("and how many times faster with it",
                  scaled_rate(frogs, test_format("with.so")) / without, 1.1);
}

static void keep_quickest(double *quickest_s, const char *command)
{
    double began_s = wall_s();
    sh_ok("%s", command);
    double took_s = wall_s() - began_s;
    if (*quickest_s == 0 || took_s < *quickest_s)
        *quickest_s = took_s;
}

/* Only the clock on the wall can show this. Other work can only slow a run, so the best counts. */
TEST(two_threads_gain_what_two_processes_do)
{
    double one_loop_s = 0, two_loops_s = 0, one_thread_s = 0, two_threads_s = 0;
    for (int round = 0; round < SCALING_ROUNDS; round++) {
        keep_quickest(&one_loop_s, "nose_loop 10000000");
        keep_quickest(&one_thread_s, "karst sim wumpus --threads 1 --games 4M");
        keep_quickest(&two_loops_s, "nose_loop 10000000 & nose_loop 10000000; wait");
        keep_quickest(&two_threads_s, "karst sim wumpus --threads 2 --games 8M");
    }
    report_figure("gain from a second nose_loop", 2 * one_loop_s / two_loops_s);
    report_figure("gain from a second thread", 2 * one_thread_s / two_threads_s);
    goal_at_least("the second gain as a share of the first",
                  one_thread_s / two_threads_s / (one_loop_s / two_loops_s), 0.9);
}

TEST(ten_million_hunts_agree_with_the_exact_table)
{
    static const char *const bots[] = {"blind", "nose", "wild"};
    for (size_t i = 0; i < COUNT(bots); i++)
        goal_at_most(
            test_format("%s: worst figure of 10M hunts, in standard errors", bots[i]),
            exact_worst_error(sh_json("karst sim wumpus --bot %s --games 10M --json", bots[i])),
            3.5);
}

TEST(intervals_cover_the_exact_figures)
{
    double coverage = exact_coverage("nose", 1000, 10000);
    goal_at_least("share of intervals that cover, in 1,000 batches", coverage, 0.935);
    goal_at_most("the same", coverage, 0.965);
}

/* A billion takes minutes, so it is asked for: KARST_BENCH_HUNTS=1G make bench ONLY=bench/sim */
TEST(memory_does_not_grow)
{
    const char *hunts = getenv("KARST_BENCH_HUNTS") ? getenv("KARST_BENCH_HUNTS") : "30M";
    double few_kib = peak_kib("exec karst sim wumpus --games 1M 2> log");
    double many_kib = peak_kib("exec karst sim wumpus --games %s --json > many 2> log", hunts);
    report_figure("KiB for 1M hunts", few_kib);
    goal_at_most(test_format("KiB for %s hunts", hunts), many_kib, few_kib + 512);
    goal_at_most("their worst figure, in standard errors", exact_worst_error(sh_json("cat many")),
                 3.5);
}

TEST(a_recorded_hunt_is_small)
{
    sh_ok("karst sim wumpus --games 1M --record hunts.karst");
    goal_at_most("bytes for a recorded nose hunt", (double)file_read("hunts.karst").size / 1e6, 24);
}
