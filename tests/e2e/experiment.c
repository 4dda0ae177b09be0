/* What karst sim and karst radio share: shards, checkpoints, Ctrl-C and plots. */
#include <signal.h>

#include "sim/experiment/csv.h"
#include "sim/experiment/sweep.h"
#include "sim/plot/plot.h"
#include "tests/support/shell.h"

#define SIM "karst sim wumpus "
#define EXPERIMENT SIM "--games 2003 --bot nose --bot wild --sweep pits=1,3 --where 'turns>5' "

static void make_shards(const char *command, int count)
{
    for (int shard = 0; shard < count; shard++)
        sh_ok("%s --shard %d/%d --json > %d", command, shard, count, shard);
}

TEST(merged_shards_are_the_bytes_of_one_run)
{
    static const char *const forms[] = {"--json", "--csv", "", "--histogram all --show won"};
    make_shards(EXPERIMENT, 3);
    for (size_t i = 0; i < COUNT(forms); i++)
        assert_string_equal(sh_ok("karst merge 2 0 1 %s", forms[i]),
                            sh_ok(EXPERIMENT "%s", forms[i]));
    assert_string_equal(sh_ok("cat 1 2 0 | karst merge -"), sh_ok(EXPERIMENT));

    make_shards(SIM "--games 2", 4);
    assert_string_equal(sh_ok("karst merge 0 1 2 3 --json"), sh_ok(SIM "--games 2 --json"));
}

TEST(radio_shards_merge_too_but_not_with_others)
{
    const char *radio = "karst radio --runs 5 --sweep loss=0..0.2:0.2";
    make_shards(radio, 2);
    assert_string_equal(sh_ok("karst merge 1 0 --json"), sh_ok("%s --json", radio));
    assert_string_equal(sh_ok("karst merge 1 0"), sh_ok("%s", radio));
    sh_ok(SIM "--games 5 --shard 1/2 --json > 1");
    assert_contains(sh_trouble("karst merge 0 1"), "from karst sim, not karst radio");
}

TEST(shards_survive_being_saved_on_another_system)
{
    make_shards(EXPERIMENT, 3);
    sh_ok(
        "iconv -t UTF-16 < 0 > wide; { printf '\\357\\273\\277\\n'; sed 's/$/\\r/' 1; } > marked; "
        "printf %%s \"$(cat 2)\" > bare");
    assert_string_equal(sh_ok("karst merge wide marked bare"), sh_ok(EXPERIMENT));
}

TEST(merge_refuses_what_does_not_add_up)
{
    static const char *const cases[][2] = {
        {"cp 0 x", "shard 0/3 is doubled"},
        {"head -n 2 2 > x", "shard 2/3 is missing from point 1"},
        {"head -c 3000 2 > x", "line 1 is cut short"},
        {"sed 's/\"index\": 0/\"index\": 2/' 0 > x", "changed or damaged"},
        {"sed 's/\"format\": 1/\"format\": 2/' 2 > x", "format 2"},
        {": > x", "empty"},
        {"rm x", "No such file"},
        {EXPERIMENT "--json > x", "not made with --shard"},
        {EXPERIMENT "--shard 2/3 --json --seed 1 > x", "seed \"1\", not \"0\""},
        {EXPERIMENT "--shard 2/3 --json --set arrows=2 > x", "arrows 2, not 5"},
        {EXPERIMENT "--shard 2/3 --json --games 2004 > x", "2,004"},
        {EXPERIMENT "--shard 2/4 --json > x", "of 4, not of 3"},
        {SIM "--games 2003 --shard 2/3 --json > x", "1 point, not 2"},
    };
    make_shards(EXPERIMENT, 3);
    assert_contains(sh_trouble("karst merge 1"), "shards 0/3 and 2/3 are missing");
    for (size_t i = 0; i < COUNT(cases); i++) {
        sh_ok("%s", cases[i][0]);
        assert_contains(sh_trouble("karst merge 0 1 x"), cases[i][1]);
    }
}

/* Stops an endless run once `file` shows that it is under way, and returns its results. */
static json_t *interrupt(const char *flags, const char *file, const char *sign)
{
    pid_t run = sh_start("exec " SIM "--games 1e12 --json %s > out 2> err", flags);
    await_text(file, sign);
    kill(run, SIGINT);
    assert_int_equal(sh_wait(run), 130);
    json_t *line = sh_json("cat out");
    assert_true(json_is_true(json_at(line, "interrupted")));
    return line;
}

TEST(ctrl_c_prints_the_games_so_far_and_closes_the_recording)
{
    json_t *line = interrupt("--record part.karst", "part.karst", "KARST");
    json_t *verdict = sh_json("karst verify --json part.karst");
    assert_string_equal(json_text_at(verdict, "status"), "ok");
    assert_true(json_equal(json_at(verdict, "games"), json_at(line, "games")));
    json_object_set(line, "interrupted", json_false());
    assert_true(
        json_equal(line, sh_json(SIM "--json --games %.0f", json_number_at(line, "games"))));
}

TEST(a_checkpoint_goes_on_to_the_bytes_of_an_unbroken_run)
{
    sh_ok(SIM "--games 100 --checkpoint saved");
    json_t *line = interrupt("--checkpoint saved", "saved", "1000000000000");
    double games = json_number_at(line, "games") + 5000;
    struct ran resumed = sh(SIM "--games %.0f --checkpoint saved", games);
    assert_contains(resumed.err, "5,000 games in");
    assert_string_equal(resumed.out, sh_ok(SIM "--games %.0f", games));

    assert_contains(sh_trouble(SIM "--games 1e12 --checkpoint saved --set pits=1"),
                    "pits 2, not 1");
    assert_contains(sh_trouble(SIM "--games 9 --checkpoint saved"), "more than you ask for");
}

TEST(a_checkpoint_keeps_every_point_of_a_sweep)
{
    const char *first = sh_ok(SIM "--precision 2%% --sweep pits=0..2 --checkpoint saved");
    struct ran again = sh(SIM "--precision 2%% --sweep pits=0..2 --checkpoint saved");
    assert_string_equal(again.out, first);
    assert_int_equal(strncmp(again.err, "0 games in", strlen("0 games in")), 0);
}

TEST(gnuplot_draws_each_kind_with_labelled_axes)
{
    static const char *const cases[][3] = {
        {"", ">outcome<", ">out_of_arrows<"},
        {"--histogram walked", ">walked", "% of games"},
        {"--sweep wumpus_moves=0..1:1/4", ">wumpus_moves<", ">3/4<"},
        {"--sweep arrows=1..3 --sweep pits=0..2", ">pits<", ">won: % of games"},
        {"--bot nose --bot wild", ">bot<", ">wild<"},
        {"--bot nose --bot wild --sweep arrows=1,2 --show turns", ">arrows<", "turns, bot=wild"},
        {"--sweep arrows=1 --sweep pits=1 --show shot_self", ">arrows<", ">pits<"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct ran ran = sh(SIM "--games 300 %s --plot p.svg --force", cases[i][0]);
        assert_int_equal(ran.status, 0);
        assert_lacks(ran.err, "arning");
        assert_contains(file_text("p.svg"), cases[i][1]);
        assert_contains(file_text("p.svg"), cases[i][2]);
        assert_contains(file_text("p.svg"), "95% interval");
    }
    sh_ok(SIM "--games 300 --plot \"it's a plot.png\"");
    assert_memory_equal(file_text("it's a plot.png"), "\x89PNG", 4);
}

TEST(without_gnuplot_the_results_are_kept)
{
    struct ran ran = sh("PATH=\"$KARST_BUILD\" " SIM "--games 300 --plot p.svg");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.out, "300 games of wumpus");
    assert_contains(ran.err, "apt install gnuplot");
    assert_contains(sh_ok("gnuplot p.svg.gp"), "</svg>");
}

TEST(text_stays_text_in_a_plot_and_in_csv)
{
    const char *awkward = "=1+1 \"it's\", `touch ran` @x\n<b>_\\";
    file_put("script", test_format("set terminal svg noenhanced\nset title %s\nplot x\n",
                                   PLOT_TEXT(awkward)));
    assert_contains(sh_ok("gnuplot script && test ! -e ran"), "`touch ran` @x");

    FILE *out = fopen("field", "we");
    require(out);
    csv_text(out, awkward);
    fclose(out);
    assert_contains(file_text("field"), "\"'=1+1 \"\"it's\"\", `touch ran` @x");
    assert_lacks(file_text("field"), "\n");
}

TEST(outputs_that_are_one_file_are_refused_and_nothing_is_lost)
{
    static const char *const commands[] = {
        SIM "--record new --per-game new",
        SIM "--record new --per-game ./folder/../new",
        SIM "--record new --per-game dangling",
        SIM "--record old --per-game hard",
        SIM "--record soft --per-game old",
        SIM "--record new.svg --plot new.svg",
        SIM "--per-game new.svg.gp --plot new.svg",
        SIM "--checkpoint new.svg --plot new.svg",
        SIM "--record old >> old",
        SIM "--config old --per-game old",
        "karst radio --runs 1 --checkpoint new.svg --plot new.svg",
        "karst radio --runs 1 --save folder >> folder/seat1.karst",
        "karst merge old.svg --plot old.svg",
    };
    sh_ok("mkdir folder; echo '# kept' | tee old > old.svg; ln old hard; ln -s old soft; "
          "ln -s new dangling");
    for (size_t i = 0; i < COUNT(commands); i++) {
        assert_contains(sh_trouble("%s --force", commands[i]), "are the same file");
        assert_string_equal(sh_ok("cat old old.svg; find . -name 'new*'"), "# kept\n# kept\n");
    }
    sh_ok(SIM "--games 9 --record folder/new --per-game new");
    sh_ok(SIM "--games 9 --record /dev/null --per-game /dev/null --force");
}

static const char *values_of(const char *typed)
{
    struct sweep sweep = {0};
    const char *values = "";
    enum karst_status status = sweep_add(&sweep, typed, (const char *[]){NULL}, &test_error);
    for (size_t point = 0; status == KARST_OK && point < sweep_point_count(&sweep); point++)
        values = test_format("%s%s%s", values, point ? " " : "", sweep_value(&sweep, point, 0));
    sweep_close(&sweep);
    return status == KARST_OK ? values : test_error.message;
}

TEST(a_range_is_exact_however_small_or_large_its_values)
{
    static const char *const cases[][2] = {
        {"a=0..0.0001:0.00005", "0 0.00005 0.0001"},
        {"a=0..0.0002%:0.0001%", "0 0.000001 0.000002"},
        {"a=0..0.0000002:0.0000001", "0 1/10000000 1/5000000"},
        {"a=-0.5..0.5:0.25", "-0.5 -0.25 0 0.25 0.5"},
        {"a=0..1:1/3", "0 1/3 2/3 1"},
        {"a=5000.5..5001:0.5", "5000.5 5001"},
        {"a=3G..3000000002", "3000000000 3000000001 3000000002"},
        {"a=1e15..2e15:1e15", "1000000000000000 2000000000000000"},
        {"a=18446744073709551613..0xffffffffffffffff:2",
         "18446744073709551613 18446744073709551615"},
        {"a=-9223372036854775807..9223372036854775807:9223372036854775807",
         "-9223372036854775807 0 9223372036854775807"},
        {"a=0..18446744073709551615", "a sweep has at most 10000 points"},
        {"a=0..9223372036854775807:1/2", "those fractions are too fine; list the values"},
        {"a=one..two", "'one' is not a number; a range is A..B or A..B:STEP"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(values_of(cases[i][0]), cases[i][1]);

    assert_string_equal(sh_ok("karst radio --runs 1 --json --sweep loss=0..0.0001:0.00005"),
                        sh_ok("karst radio --runs 1 --json --sweep loss=0,0.00005,0.0001"));
    assert_string_equal(sh_ok(SIM "--games 9 --sweep seed=3000000000..3000000001"),
                        sh_ok(SIM "--games 9 --sweep seed=3000000000,3000000001"));
}

TEST(a_small_swept_value_is_labelled_as_it_was_typed)
{
    const char *table = sh_ok("karst radio --runs 1 --sweep loss=0.00005,0.1");
    assert_contains(table, "0.00005");
    assert_lacks(table, "e-05");
}
