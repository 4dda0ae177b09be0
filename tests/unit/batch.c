/* Tallies, statistics and the batch runner. */
#include <stdatomic.h>

#include "core/dice.h"
#include "sim/batch.h"
#include "sim/stats.h"
#include "tests/support/test.h"

enum { COLUMNS = 3, ROWS = 5001 };

static void close_tally(void *tally)
{
    tally_close(tally);
    free(tally);
}

static struct tally *new_tally(int columns)
{
    struct tally *tally = test_defer(close_tally, calloc(1, sizeof *tally));
    assert_ok(tally_open(tally, columns, &test_error));
    return tally;
}

/* A small value, one that is kept exactly in the table, and one that has to be rounded. */
static void make_row(uint64_t index, int64_t *row)
{
    uint64_t bits = karst_dice_scramble(index);
    row[0] = (int64_t)(bits % 7);
    row[1] = (int64_t)(bits % 120001) - 60000;
    row[2] = (int64_t)(bits >> 20) - (INT64_C(1) << 42);
}

static struct tally *tally_of(uint64_t first, uint64_t end)
{
    struct tally *tally = new_tally(COLUMNS);
    for (uint64_t index = first; index < end; index++) {
        int64_t row[COLUMNS];
        make_row(index, row);
        require(tally->columns == COLUMNS && tally->sample_columns == 0);
        tally_add(tally, row, index);
    }
    return tally;
}

static void assert_same_tally(const struct tally *a, const struct tally *b)
{
    struct buffer first = {0}, second = {0};
    tally_encode(a, &first);
    tally_encode(b, &second);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
    buffer_free(&first);
    buffer_free(&second);
}

static int by_size(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

TEST(a_summary_agrees_with_sorting)
{
    struct tally *tally = tally_of(0, ROWS - 1);
    for (int column = 0; column < COLUMNS; column++) {
        static int64_t values[ROWS - 1];
        int64_t total = 0, row[COLUMNS];
        for (uint64_t index = 0; index < COUNT(values); index++) {
            make_row(index, row);
            total += values[index] = row[column];
        }
        struct statistics summary;
        assert_ok(statistics_open(&summary, tally, column, &test_error));
        assert_int_equal(values[summary.max.trial], summary.max.value);
        for (uint64_t index = 0; index < summary.max.trial; index++)
            require(values[index] < summary.max.value);

        qsort(values, COUNT(values), sizeof *values, by_size);
        assert_int_equal(tally_total(tally, column), total);
        assert_int_equal(summary.min.value, values[0]);
        assert_near(summary.mean.value, (double)total / (ROWS - 1), 1e-3);
        for (uint32_t percent = 1; percent < 100; percent++) {
            int64_t exact = values[COUNT(values) / 100 * percent - 1];
            assert_near((double)statistics_quantile(&summary, percent), (double)exact,
                        column < 2 ? 0 : (double)llabs(exact) / 32768);
        }
        struct histogram histogram = statistics_histogram(&summary);
        uint64_t counted = 0;
        for (int bar = 0; bar < histogram.bar_count; bar++)
            counted += histogram.bars[bar];
        assert_int_equal(counted, COUNT(values));
        statistics_close(&summary);
    }
}

TEST(the_widest_values_are_summarised)
{
    struct tally *tally = new_tally(1);
    for (uint64_t trial = 0; trial < 2; trial++) {
        require(tally->columns == 1);
        tally_add(tally, &(int64_t){trial == 0 ? INT64_MAX : INT64_MIN}, trial);
    }
    struct statistics summary;
    assert_ok(statistics_open(&summary, tally, 0, &test_error));
    assert_int_equal(statistics_quantile(&summary, 50), INT64_MIN);
    assert_int_equal(tally_total(tally, 0), -1);
    assert_int_equal(statistics_histogram(&summary).bars[0], 1);
    statistics_close(&summary);
}

TEST(tallies_merge_in_any_order)
{
    struct tally *merged = tally_of(3000, ROWS);
    tally_merge(merged, tally_of(0, 0));
    tally_merge(merged, tally_of(0, 17));
    tally_merge(merged, tally_of(17, 3000));
    assert_same_tally(merged, tally_of(0, ROWS));
    tally_clear(merged);
    tally_merge(merged, tally_of(5, 50));
    assert_same_tally(merged, tally_of(5, 50));
}

TEST(a_tally_is_decoded_from_any_bytes)
{
    struct buffer bytes = {0};
    tally_encode(tally_of(0, 12), &bytes);
    struct tally tally;
    struct cursor in = cursor_over(bytes.data, bytes.size);
    assert_ok(tally_decode(&tally, &in, &test_error));
    assert_same_tally(&tally, tally_of(0, 12));
    tally_close(&tally);

    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        in = cursor_over(bytes.data, bit / 8);
        assert_int_equal(tally_decode(&tally, &in, NULL), KARST_DAMAGED);
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        in = cursor_over(bytes.data, bytes.size);
        tally_decode(&tally, &in, NULL);
        for (int column = 0; column < tally.columns; column++) {
            struct statistics summary;
            assert_ok(statistics_open(&summary, &tally, column, &test_error));
            assert_true(statistics_histogram(&summary).bar_count > 0);
            statistics_close(&summary);
        }
        tally_close(&tally);
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    buffer_free(&bytes);
}

TEST(wilson_bounds_solve_the_score_equation)
{
    for (uint64_t count = 1; count < 263; count += 20) {
        struct estimate rate = stats_rate(count, 263);
        for (int side = 0; side < 2; side++) {
            double bound = side ? rate.high : rate.low, gap = rate.value - bound;
            assert_near(gap * gap * 263 / (bound * (1 - bound)), 3.841458820694, 1e-9);
        }
    }
    assert_near(stats_rate(0, 20).low, 0, 0);
    assert_near(stats_rate(20, 20).high, 1, 0);
}

TEST(paired_intervals_cover_the_true_difference)
{
    struct karst_dice dice = karst_dice_open(1, 0);
    int covered = 0;
    for (int batch = 0; batch < 2000; batch++) {
        uint64_t gained = 0, lost = 0;
        for (int trial = 0; trial < 300; trial++) {
            uint32_t percent = karst_below(&dice, 100);
            gained += percent < 15;
            lost += percent >= 95;
        }
        struct estimate difference = stats_paired(gained, lost, 300);
        covered += difference.low <= 0.1 && difference.high >= 0.1;
    }
    assert_in_range(covered, 1865, 1935);
}

/* Trials that note their own index, and fail from some index on. */
struct script {
    uint64_t fails_from, noted;
};

static atomic_bool stopping;

static bool stop(void)
{
    return stopping;
}

static enum karst_status play(void *context, void *worker, uint64_t index, int64_t *row,
                              struct buffer *notes, struct karst_error *error)
{
    (void)worker;
    make_row(index, row);
    put_u64(notes, index);
    if (index == 3000)
        stopping = true;
    if (index >= ((const struct script *)context)->fails_from)
        return fail(error, KARST_REFUSED, "trial %d", (int)index);
    return KARST_OK;
}

static enum karst_status keep(void *context, struct cursor notes, struct karst_error *error)
{
    while (notes.left > 0)
        if (get_u64(&notes) != ((struct script *)context)->noted++)
            return fail(error, KARST_DAMAGED, "out of order");
    return KARST_OK;
}

static enum karst_status run_script(struct script *script, int threads, const struct watch *watch,
                                    struct tally *tally)
{
    struct trials trials = {.columns = COLUMNS, .context = script, .play = play, .keep = keep};
    struct batch *batch;
    stopping = false;
    assert_ok(batch_open(&batch, &trials, threads, watch, &test_error));
    enum karst_status status = batch_run(batch, 0, 100, tally, &test_error);
    if (status == KARST_OK)
        status = batch_run(batch, 100, ROWS, tally, &test_error);
    batch_close(batch);
    return status;
}

TEST(any_number_of_threads_gives_the_same)
{
    for (int threads = 1; threads < 10; threads++) {
        struct script script = {.fails_from = ROWS};
        struct tally *tally = new_tally(COLUMNS);
        assert_ok(run_script(&script, threads, NULL, tally));
        assert_same_tally(tally, tally_of(0, ROWS));
        assert_int_equal(script.noted, ROWS);
    }
}

TEST(the_failure_reported_is_the_first)
{
    for (int threads = 1; threads < 10; threads++) {
        struct script script = {.fails_from = 1234};
        struct tally *tally = new_tally(COLUMNS);
        assert_int_equal(run_script(&script, threads, NULL, tally), KARST_REFUSED);
        assert_string_equal(test_error.message, "trial 1234");
        assert_same_tally(tally, tally_of(0, 1234));
        assert_int_equal(script.noted, 1235);
    }
}

TEST(a_stopped_batch_has_counted_a_beginning)
{
    for (int threads = 1; threads < 10; threads++) {
        struct script script = {.fails_from = ROWS};
        struct tally *tally = new_tally(COLUMNS);
        assert_ok(run_script(&script, threads, &(struct watch){.stop = stop}, tally));
        assert_in_range(tally->count, 100, 3000);
        assert_same_tally(tally, tally_of(0, tally->count));
        assert_int_equal(script.noted, tally->count);
    }
}

TEST(shares_are_even_and_cover_everything)
{
    uint64_t count = UINT64_C(999999999999999);
    assert_int_equal(batch_share(count, 1000000, 1000000), count);
    for (uint32_t part = 0; part < 7; part++)
        assert_in_range(batch_share(100, part + 1, 7) - batch_share(100, part, 7), 14, 15);
}
