/* Estimates from tallies, each with its 95% interval. They use only operations that IEEE 754
 * rounds exactly, in a fixed order, so equal tallies give equal figures. */
#ifndef SIM_STATS_H
#define SIM_STATS_H

#include "sim/tally.h"

struct estimate {
    double value, low, high;
};

/* Gives half the width of the interval. */
double estimate_margin(struct estimate estimate);

/* Estimates how often something happens, with Wilson's interval. There must have been some trials.
 */
struct estimate stats_rate(uint64_t count, uint64_t trials);

/* The same, where each trial has so many tries, which may hang together, and a column counts its
 * successes. The interval is for as many independent tries as would vary as much, and never for
 * more than there were. */
struct estimate stats_clustered_rate(const struct tally *tally, int column, int tries);

/* Estimates how much more often it happens to one variant than to another, over trials that both
 * played: `gained` had it only in that variant, and `lost` only in the other. The interval is
 * Bonett and Price's, which keeps its coverage when the two hardly ever differ. */
struct estimate stats_paired(uint64_t gained, uint64_t lost, uint64_t trials);

/* One column of a tally. A column of samples may be empty, and then only `count` means anything. */
struct statistics {
    uint64_t count;
    struct estimate mean; /* with the normal interval */
    double deviation;     /* the sample's standard deviation */
    struct extreme min, max;
    struct bin *bins; /* rising */
    size_t bin_count;
};

enum karst_status statistics_open(struct statistics *statistics, const struct tally *tally,
                                  int column, struct karst_error *error);
void statistics_close(struct statistics *statistics);

/* Gives the least value that `percent` of the rows do not exceed, so that a median is the lower
 * one. */
int64_t statistics_quantile(const struct statistics *statistics, uint32_t percent);

enum { HISTOGRAM_MAX_BARS = 40 };

/* Bars of one round width, from the least value. The last also takes whatever lies beyond it, which
 * keeps a thin tail from squeezing the rest into one bar. */
struct histogram {
    int64_t from, width;
    int bar_count;
    uint64_t bars[HISTOGRAM_MAX_BARS];
};

struct histogram statistics_histogram(const struct statistics *statistics);

#endif
