#include "tests/support/bench.h"

enum { SIZE = 1000000000, ROUNDS = 3 };

static void write_cpu_line(FILE *file, unsigned i)
{
    fprintf(file, "%04X  A9 %02X     LDA #$%02X       A:%02X X:%02X Y:00 P:24 SP:FD CYC:%u\n",
            i * 3 % 65536, i % 256, i % 256, i * 7 % 256, i / 5 % 256, i * 2);
}

static void write_report_lines(FILE *file, unsigned i)
{
    if (i % 100 == 0)
        fprintf(file, "frame: %u\n", i / 100);
    fprintf(file, "\tunitID: %u (name: tank)\n\t\tpos: <%u, 12, %u>\n\t\thealth: %u\n", i % 100,
            i % 4096, i / 7 % 4096, i % 900);
}

static double seconds_to_differ(const char *command)
{
    double began = cpu_s();
    assert_int_equal(sh("%s", command).status, 1);
    return cpu_s() - began;
}

static void measure(void (*write_lines)(FILE *file, unsigned i))
{
    FILE *file = fopen("a", "w");
    require(file);
    for (unsigned i = 0; i % 1024 != 0 || ftello(file) < SIZE; i++)
        write_lines(file, i);
    require(fclose(file) == 0);
    sh_ok("cp a b; printf 'end=1\\nlast\\n' >> a; printf 'end=2\\nlast\\n' >> b");
    assert_string_equal(json_text_at(sh_json("karst diff --logs a b --json"), "fields.0.path"),
                        "end");

    double by_cmp = 0, by_karst = 0;
    for (int round = 0; round < ROUNDS; round++) {
        by_cmp += seconds_to_differ("cmp a b");
        by_karst += seconds_to_differ("karst diff --logs a b");
    }
    report_figure("two logs of 1 GB, s", by_karst / ROUNDS);
    goal_at_most("that time over cmp's", by_karst / by_cmp, 3);
    goal_at_most("memory, MiB", peak_kib("karst diff --logs a b") / 1024, 64);

    sh_ok("head -c %d a > part; sed 's/CYC:/&1/; s/health: /&1/' part > b; echo end >> b",
          SIZE / 20);
    report_figure("MB a second, where a value to ignore always differs",
                  SIZE / 20e6 / seconds_to_differ("karst diff --logs part b --ignore CYC,health"));
    sh_ok("rm a b part");
}

TEST(a_cpu_trace)
{
    measure(write_cpu_line);
}

TEST(an_indented_report)
{
    measure(write_report_lines);
}
