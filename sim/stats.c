#include "sim/stats.h"

#include <math.h>
#include <stdlib.h>

#include "core/text.h"

/* The normal distribution has 95% of its weight within this many deviations of its mean. */
#define Z 1.959963984540054

double estimate_margin(struct estimate estimate)
{
    return (estimate.high - estimate.low) / 2;
}

/* `count` and `n` need not be whole. */
static struct estimate wilson(double rate, double count, double n)
{
    double centre = (count + Z * Z / 2) / (n + Z * Z);
    double margin = Z * sqrt(n * rate * (1 - rate) + Z * Z / 4) / (n + Z * Z);
    return (struct estimate){rate, rate == 0 ? 0 : centre - margin,
                             rate == 1 ? 1 : centre + margin};
}

struct estimate stats_rate(uint64_t count, uint64_t trials)
{
    return wilson((double)count / (double)trials, (double)count, (double)trials);
}

struct estimate stats_clustered_rate(const struct tally *tally, int column, int tries)
{
    double trials = (double)tally->count, variance = 0;
    double rate = (double)tally_total(tally, column) / (trials * tries);
    for (int count = 0; count <= tries; count++) {
        double distance = (double)count / tries - rate;
        variance += distance * distance * (double)tally_count(tally, column, count) / trials;
    }
    double worth = variance > 0 ? fmin(rate * (1 - rate) / variance, tries) : 1;
    return wilson(rate, rate * trials * worth, trials * worth);
}

struct estimate stats_paired(uint64_t gained, uint64_t lost, uint64_t trials)
{
    double n = (double)trials + 2;
    double gain = ((double)gained + 1) / n, loss = ((double)lost + 1) / n, centre = gain - loss;
    double margin = Z * sqrt((gain + loss - centre * centre) / n);
    return (struct estimate){((double)gained - (double)lost) / (double)trials,
                             fmax(centre - margin, -1), fmin(centre + margin, 1)};
}

enum karst_status statistics_open(struct statistics *statistics, const struct tally *tally,
                                  int column, struct karst_error *error)
{
    const struct spread *spread = &tally->spreads[column];
    *statistics = (struct statistics){.min = spread->min, .max = spread->max};
    const struct bin *bins = statistics->bins = tally_bins(tally, column, &statistics->bin_count);
    if (!bins)
        return fail_memory(error);

    for (size_t i = 0; i < statistics->bin_count; i++)
        statistics->count += bins[i].count;
    double n = (double)statistics->count, total = 0, squares = 0;
    for (size_t i = 0; i < statistics->bin_count; i++)
        total += (double)bins[i].value * (double)bins[i].count;
    for (size_t i = 0; i < statistics->bin_count; i++) {
        double distance = (double)bins[i].value - total / n;
        squares += distance * distance * (double)bins[i].count;
    }
    statistics->deviation = statistics->count > 1 ? sqrt(squares / (n - 1)) : 0;
    double mean = (total + (double)(int64_t)spread->residue) / n;
    double margin = Z * statistics->deviation / sqrt(n);
    statistics->mean = (struct estimate){mean, mean - margin, mean + margin};
    return KARST_OK;
}

void statistics_close(struct statistics *statistics)
{
    free(statistics->bins);
    *statistics = (struct statistics){0};
}

/* The value of row `rank`, counting from 1, if the rows were sorted. */
static int64_t ranked(const struct statistics *statistics, uint64_t rank)
{
    const struct bin *bin = statistics->bins;
    for (; rank > bin->count; bin++)
        rank -= bin->count;
    return min64(max64(bin->value, statistics->min.value), statistics->max.value);
}

int64_t statistics_quantile(const struct statistics *statistics, uint32_t percent)
{
    uint64_t count = statistics->count;
    return ranked(statistics, count / 100 * percent + (count % 100 * percent + 99) / 100);
}

/* The least of 1, 2, 5, 10, 20 ... that covers a span. */
static int64_t bar_width(uint64_t span)
{
    static const int64_t steps[] = {1, 2, 5};
    for (int64_t power = 1;; power *= 10)
        for (size_t i = 0; i < COUNT(steps); i++)
            if (span / (uint64_t)(steps[i] * power) < HISTOGRAM_MAX_BARS)
                return steps[i] * power;
}

struct histogram statistics_histogram(const struct statistics *statistics)
{
    int64_t min = statistics->min.value,
            top = ranked(statistics, statistics->count - statistics->count / 200);
    struct histogram histogram = {.from = min, .width = bar_width((uint64_t)top - (uint64_t)min)};
    for (size_t i = 0; i < statistics->bin_count; i++) {
        int64_t value = min64(max64(statistics->bins[i].value, min), top);
        uint64_t bar = ((uint64_t)value - (uint64_t)min) / (uint64_t)histogram.width;
        histogram.bars[bar] += statistics->bins[i].count;
        histogram.bar_count = (int)bar + 1;
    }
    return histogram;
}
