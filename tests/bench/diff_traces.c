#include "tests/support/bench.h"
#include "tests/support/traces.h"

enum { BLOCK = 100000, GAP = 300 };

/* The same long trace over and over. In "b", each copy lacks a run of draws. */
static int write_pair(struct trace_text trace, int copies)
{
    FILE *a = fopen("a", "w"), *b = fopen("b", "w");
    require(a && b);
    int missing = 0;
    for (int copy = 0; copy < copies; copy++) {
        int from = 1000 + copy * 900;
        missing += trace_write(a, trace, 0, trace.count);
        missing -= trace_write(b, trace, 0, from) + trace_write(b, trace, from + GAP, trace.count);
    }
    require(fclose(a) == 0 && fclose(b) == 0);
    return missing;
}

static double seconds_for(struct trace_text trace, int copies)
{
    int missing = write_pair(trace, copies);
    double began = cpu_s();
    json_t *json = sh_json("karst diff --traces a b --json");
    double took = cpu_s() - began;
    assert_int_equal(json_number_at(json, "missing"), missing);
    assert_int_equal(json_number_at(json, "extra") + json_number_at(json, "changed"), 0);
    return took;
}

static void measure(bool marked)
{
    struct trace_text trace = trace_of_delve(BLOCK, marked);
    double million = seconds_for(trace, 10), ten_million = seconds_for(trace, 100);
    report_figure("ten million draws, s", ten_million);
    goal_at_most("that time over the time for one million", ten_million / million, 15);
    goal_at_most("memory, MiB", peak_kib("karst diff --traces a b") / 1024, 100);
}

TEST(traces_with_turn_marks)
{
    measure(true);
}

TEST(traces_without)
{
    measure(false);
}

/* The worst case, in which every search runs to its limit. */
TEST(traces_with_nothing_in_common)
{
    write_pair(trace_of_delve(BLOCK, false), 10);
    sh_ok("sed 's/^/x/' a > b");
    double began = cpu_s();
    goal_at_most("memory, MiB", peak_kib("karst diff --traces a b") / 1024, 100);
    report_figure("a million draws, s", cpu_s() - began);
}
