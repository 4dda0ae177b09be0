#include "core/dice.h"
#include "replay/diff/audit/audit.h"
#include "tests/support/shell.h"

/* A game that logs its draws as NetHack does. */
struct logger {
    FILE *file;
    struct karst_isaac64 generator;
    struct karst_dice dice;
    int draws;
};

static struct logger logger;

static void begin(uint64_t seed)
{
    logger = (struct logger){.file = fopen("trace", "w"), .dice = karst_dice_open(seed, 0)};
    require(logger.file);
    karst_isaac64_seed(&logger.generator, seed);
}

static int below(int bound)
{
    return (int)(karst_isaac64_next(&logger.generator) % (uint64_t)bound);
}

static void skip_outputs(int count)
{
    while (count-- > 0)
        below(1);
}

static void log_draw(const char *call, int result)
{
    fprintf(logger.file, "%s=%d @ play(game.c:%d)\n", call, result, logger.draws++);
}

static void log_rnl(int bound, int luck)
{
    int result = below(bound), decider = luck ? below(37 + abs(luck)) : 0;
    if (luck)
        log_draw(test_format("rn2(%d)", 37 + abs(luck)), decider);
    log_draw(test_format("rnl(%d)", bound),
             decider ? (int)max64(0, min64(bound - 1, result - luck)) : result);
}

static void play(int rolls)
{
    static const int bounds[] = {1, 2, 2, 3, 5, 8, 20, 40, 100};
    while (rolls-- > 0) {
        int bound = bounds[karst_below(&logger.dice, COUNT(bounds))];
        uint32_t kind = karst_below(&logger.dice, 12);
        if (kind == 0) {
            int first = below(bound);
            log_draw(test_format("d(2,%d)", bound), first + below(bound) + 2);
        } else if (kind == 1) {
            log_rnl(bound, 4 * ((int)karst_below(&logger.dice, 5) - 2));
        } else if (kind == 2) {
            log_draw("rne(3)", 1);
        } else {
            log_draw(test_format(kind == 3 ? "rnd(%d)" : "rn2(%d)", bound),
                     below(bound) + (kind == 3));
        }
    }
}

/* Logs a draw that cannot fit by chance, and returns its index. */
static int landmark(int error)
{
    log_draw("rn2(1000000)", below(1000000) + error);
    return logger.draws - 1;
}

static struct audit audit;

/* The faults, as "DRAW+SKIPPED" and "DRAW!". A seed of 0 is searched for. */
static const char *audited(uint64_t seed)
{
    fclose(logger.file);
    struct log_reader reader;
    struct audit_request request = {seed != 0, seed, 200, AUDIT_START_REACH, AUDIT_GAP_REACH};
    assert_ok(log_open(&reader, "trace", &test_error));
    assert_ok(audit_trace(&reader, &request, &audit, &test_error));
    const char *faults = "";
    for (size_t i = 0; i < audit.fault_count && i < 20; i++)
        faults = test_format(audit.faults[i].skipped ? "%s %d+%d" : "%s %d!", faults,
                             (int)audit.faults[i].draw, (int)audit.faults[i].skipped);
    log_close(&reader);
    audit_free(&audit);
    assert_int_equal(audit.totals.draws, logger.draws);
    return faults;
}

TEST(a_true_trace_passes_and_tells_its_seed)
{
    begin(150);
    play(3000);
    assert_string_equal(audited(0), "");
    assert_true(audit_ok(&audit));
    assert_int_equal(audit.seed, 150);
}

TEST(the_seed_is_found_despite_a_late_start_and_a_wrong_first_draw)
{
    begin(33);
    skip_outputs(257);
    landmark(1);
    play(200);
    assert_string_equal(audited(0), " 0+257 0!");
    assert_int_equal(audit.seed, 33);

    begin(200);
    play(200);
    audited(0);
    assert_int_equal(audit.finding, SEED_NOT_FOUND);
    assert_false(audit_ok(&audit));
}

TEST(the_longest_skips_are_counted_exactly)
{
    begin(5);
    skip_outputs(AUDIT_START_REACH);
    play(100);
    skip_outputs(AUDIT_GAP_REACH);
    int after = landmark(0);
    play(100);
    assert_string_equal(audited(5), test_format(" 0+1000000 %d+10000", after));
}

TEST(skips_wrong_results_and_stray_draws_are_told_apart)
{
    for (uint64_t seed = 1; seed <= 60; seed++) {
        begin(seed);
        int start = (int)karst_below(&logger.dice, 60);
        const char *faults = start ? test_format(" 0+%d", start) : "";
        skip_outputs(start);
        log_draw("rn2(2)", below(2));
        for (int fault = 0; fault < 6; fault++) {
            play(20);
            uint32_t kind = karst_below(&logger.dice, 4);
            int count = 1 + (int)karst_below(&logger.dice, kind == 0 ? 3 : 3000);
            skip_outputs(kind < 2 ? count : 0);
            if (kind == 3)
                log_draw("rn2(1000000)", count);
            int draw = kind == 3 ? logger.draws - 1 : landmark(kind == 2);
            faults = test_format(kind < 2 ? "%s %d+%d" : "%s %d!", faults, draw, count);
        }
        play(20);
        assert_string_equal(audited(seed), faults);
    }
}

TEST(a_wrong_last_result_is_not_explained_away_as_a_skip)
{
    for (uint64_t seed = 1; seed <= 50; seed++) {
        begin(seed);
        play(50);
        log_draw("rn2(20)", (below(20) + 1) % 20);
        assert_string_equal(audited(seed), test_format(" %d!", logger.draws - 1));
    }
}

TEST(a_trace_that_stops_fitting_says_where)
{
    begin(9);
    play(100);
    karst_isaac64_seed(&logger.generator, 10);
    int first = landmark(0);
    play(400);
    audited(9);
    assert_int_equal(audit.lost.index, first);
    assert_int_equal(audit.skips, 0);
}
