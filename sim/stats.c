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

enum karst_status summary_open(struct summary *summary, const struct tally *tally, int column,
                               struct karst_error *error)
{
    const struct spread *spread = &tally->spreads[column];
    *summary = (struct summary){.min = spread->min, .max = spread->max};
    const struct bin *bins = summary->bins = tally_bins(tally, column, &summary->bin_count);
    if (!bins)
        return fail_memory(error);

    for (size_t i = 0; i < summary->bin_count; i++)
        summary->count += bins[i].count;
    double n = (double)summary->count, total = 0, squares = 0;
    for (size_t i = 0; i < summary->bin_count; i++)
        total += (double)bins[i].value * (double)bins[i].count;
    for (size_t i = 0; i < summary->bin_count; i++) {
        double distance = (double)bins[i].value - total / n;
        squares += distance * distance * (double)bins[i].count;
    }
    summary->deviation = summary->count > 1 ? sqrt(squares / (n - 1)) : 0;
    double mean = (total + (double)(int64_t)spread->residue) / n;
    double margin = Z * summary->deviation / sqrt(n);
    summary->mean = (struct estimate){mean, mean - margin, mean + margin};
    return KARST_OK;
}

void summary_close(struct summary *summary)
{
    free(summary->bins);
    *summary = (struct summary){0};
}

/* The value of row `rank`, counting from 1, if the rows were sorted. */
static int64_t ranked(const struct summary *summary, uint64_t rank)
{
    const struct bin *bin = summary->bins;
    for (; rank > bin->count; bin++)
        rank -= bin->count;
    return min64(max64(bin->value, summary->min.value), summary->max.value);
}

int64_t summary_quantile(const struct summary *summary, uint32_t percent)
{
    uint64_t count = summary->count;
    return ranked(summary, count / 100 * percent + (count % 100 * percent + 99) / 100);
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

struct histogram summary_histogram(const struct summary *summary)
{
    int64_t min = summary->min.value, top = ranked(summary, summary->count - summary->count / 200);
    struct histogram histogram = {.from = min, .width = bar_width((uint64_t)top - (uint64_t)min)};
    for (size_t i = 0; i < summary->bin_count; i++) {
        int64_t value = min64(max64(summary->bins[i].value, min), top);
        uint64_t bar = ((uint64_t)value - (uint64_t)min) / (uint64_t)histogram.width;
        histogram.bars[bar] += summary->bins[i].count;
        histogram.bar_count = (int)bar + 1;
    }
    return histogram;
}
