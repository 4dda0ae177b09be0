/* A tally summarises many trials. Each gives a row of integers, and it keeps the spread of each
 * column. Everything in it is an exact integer, so tallies merge to the same result in any order.
 *
 * A value is counted by its 16 leading bits, which bounds the memory however many rows there are.
 * Totals and extremes are always exact, and so are quantiles below 65,536. */
#ifndef SIM_TALLY_H
#define SIM_TALLY_H

#include "core/bytes.h"

enum { SPREAD_NEAR = 512 };

struct bin {
    int64_t value;
    uint64_t count;
};

/* A value, and the first trial that gave it. */
struct extreme {
    int64_t value;
    uint64_t trial;
};

struct spread {
    struct extreme min, max;
    uint64_t residue; /* the sum of what was rounded off, in two's complement */
    struct bin *far;  /* a hash table of the values that `near` has no place for */
    size_t far_count, far_capacity;
    uint64_t near[2 * SPREAD_NEAR]; /* counts of the values from -SPREAD_NEAR up */
};

/* A zeroed tally may be closed. */
struct tally {
    uint64_t count;
    int columns;
    int sample_columns; /* the last so many, to which a trial gives any number of values */
    bool failed;        /* memory ran out */
    struct spread *spreads;
};

enum karst_status tally_open(struct tally *tally, int columns, struct karst_error *error);
/* Adds a column in which every row so far is 0. */
enum karst_status tally_add_column(struct tally *tally, struct karst_error *error);
void tally_close(struct tally *tally);
void tally_clear(struct tally *tally);

/* tally_add() calls this for a value that is new or large. */
void tally_note(struct tally *tally, int column, int64_t value, uint64_t trial);

/* Adds the rows of trials `first` and on, which lie `stride` values apart. Trials are added in
 * rising order, so a value that was seen before cannot be a new extreme. */
static inline void tally_add_many(struct tally *tally, const int64_t *rows, size_t stride,
                                  size_t count, uint64_t first)
{
    int columns = tally->columns - tally->sample_columns;
    for (int column = 0; column < columns; column++) {
        struct spread *spread = &tally->spreads[column];
        for (size_t i = 0; i < count; i++) {
            int64_t value = rows[i * stride + (size_t)column];
            uint64_t at = (uint64_t)value + SPREAD_NEAR;
            if (__builtin_expect(at < COUNT(spread->near) && spread->near[at] > 0, 1))
                spread->near[at]++;
            else
                tally_note(tally, column, value, first + i);
        }
    }
    tally->count += count;
}

static inline void tally_add(struct tally *tally, const int64_t *row, uint64_t trial)
{
    tally_add_many(tally, row, 0, 1, trial);
}

/* `from` may have fewer columns, and then they go into the last ones. */
void tally_merge(struct tally *into, const struct tally *from);

/* Gives how many rows had this value in a column. */
uint64_t tally_count(const struct tally *tally, int column, int64_t value);
int64_t tally_total(const struct tally *tally, int column);
/* Gives a column's values in rising order, for the caller to free; NULL if memory ran out. */
struct bin *tally_bins(const struct tally *tally, int column, size_t *count);

/* The encoding, the same for equal tallies, is: varint rows, varint columns plus 2,048 for each
 * that is of samples, and for each column
 *     signed min, varint its trial, signed max, varint its trial, varint residue,
 *     varint bins, then that many of: signed value, varint count */
void tally_encode(const struct tally *tally, struct buffer *out);
/* Opens a tally from any bytes, or gives KARST_DAMAGED. */
enum karst_status tally_decode(struct tally *tally, struct cursor *in, struct karst_error *error);

#endif
