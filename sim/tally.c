#include "sim/tally.h"

#include <stdlib.h>
#include <string.h>

#include "core/dice.h"
#include "core/text.h"

enum { KEPT_BITS = 16, MAX_COLUMNS = 1024, SAMPLE_COLUMN = 2048, FIRST_CAPACITY = 64 };

static bool is_near(int64_t value)
{
    return value >= -SPREAD_NEAR && value < SPREAD_NEAR;
}

/* Only the entries of `near` from near_first() to near_last() can be in use. */
static int64_t near_first(const struct spread *spread)
{
    return max64(spread->min.value, -SPREAD_NEAR);
}

static int64_t near_last(const struct spread *spread)
{
    return min64(spread->max.value, SPREAD_NEAR - 1);
}

/* Rounds towards zero. */
static int64_t rounded(int64_t value)
{
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    int extra_bits = 64 - __builtin_clzll(size | 1) - KEPT_BITS;
    return extra_bits > 0 ? value - value % (INT64_C(1) << extra_bits) : value;
}

/* The bin that holds a value, or the empty one where it belongs. */
static struct bin *probe(struct bin *table, size_t capacity, int64_t value)
{
    size_t at = (size_t)karst_dice_scramble((uint64_t)value) & (capacity - 1);
    while (table[at].count > 0 && table[at].value != value)
        at = (at + 1) & (capacity - 1);
    return &table[at];
}

static bool grow(struct spread *spread)
{
    size_t capacity = spread->far_capacity ? 2 * spread->far_capacity : FIRST_CAPACITY;
    struct bin *table = calloc(capacity, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < spread->far_capacity; i++)
        if (spread->far[i].count > 0)
            *probe(table, capacity, spread->far[i].value) = spread->far[i];
    free(spread->far);
    spread->far = table;
    spread->far_capacity = capacity;
    return true;
}

static void add_bin(struct tally *tally, struct spread *spread, struct bin added)
{
    if (is_near(added.value)) {
        spread->near[added.value + SPREAD_NEAR] += added.count;
    } else if (2 * spread->far_count < spread->far_capacity || grow(spread)) {
        struct bin *bin = probe(spread->far, spread->far_capacity, added.value);
        spread->far_count += bin->count == 0;
        *bin = (struct bin){added.value, bin->count + added.count};
    } else {
        tally->failed = true;
    }
}

static void widen(struct spread *spread, struct extreme min, struct extreme max)
{
    if (min.value == spread->min.value ? min.trial < spread->min.trial
                                       : min.value < spread->min.value)
        spread->min = min;
    if (max.value == spread->max.value ? max.trial < spread->max.trial
                                       : max.value > spread->max.value)
        spread->max = max;
}

static void forget_extremes(struct spread *spread)
{
    spread->min = (struct extreme){INT64_MAX, UINT64_MAX};
    spread->max = (struct extreme){INT64_MIN, UINT64_MAX};
}

enum karst_status tally_open(struct tally *tally, int columns, struct karst_error *error)
{
    *tally = (struct tally){.spreads = calloc((size_t)columns, sizeof *tally->spreads)};
    if (!tally->spreads)
        return fail_memory(error);
    tally->columns = columns;
    for (int column = 0; column < columns; column++)
        forget_extremes(&tally->spreads[column]);
    return KARST_OK;
}

enum karst_status tally_add_column(struct tally *tally, struct karst_error *error)
{
    struct spread *spreads = realloc(tally->spreads, (tally->columns + 1) * sizeof *spreads);
    if (!spreads)
        return fail_memory(error);
    tally->spreads = spreads;
    struct spread *added = &spreads[tally->columns++];
    *added = (struct spread){.near[SPREAD_NEAR] = tally->count};
    if (tally->count == 0)
        forget_extremes(added);
    return KARST_OK;
}

void tally_close(struct tally *tally)
{
    for (int column = 0; column < tally->columns; column++)
        free(tally->spreads[column].far);
    free(tally->spreads);
    *tally = (struct tally){0};
}

void tally_clear(struct tally *tally)
{
    for (int column = 0; column < tally->columns; column++) {
        struct spread *spread = &tally->spreads[column];
        for (int64_t value = near_first(spread); value <= near_last(spread); value++)
            spread->near[value + SPREAD_NEAR] = 0;
        if (spread->far_count > 0)
            memset(spread->far, 0, spread->far_capacity * sizeof *spread->far);
        spread->far_count = 0;
        spread->residue = 0;
        forget_extremes(spread);
    }
    tally->count = 0;
}

void tally_note(struct tally *tally, int column, int64_t value, uint64_t trial)
{
    struct spread *spread = &tally->spreads[column];
    struct bin bin = {rounded(value), 1};
    widen(spread, (struct extreme){value, trial}, (struct extreme){value, trial});
    spread->residue += (uint64_t)(value - bin.value);
    add_bin(tally, spread, bin);
}

/* Steps through the bins that are in use, in no order. `*position` starts at 0. */
static bool next_bin(const struct spread *spread, size_t *position, struct bin *bin)
{
    size_t near = near_first(spread) <= near_last(spread)
                      ? (size_t)(near_last(spread) - near_first(spread) + 1)
                      : 0;
    while (*position < near + spread->far_capacity) {
        size_t at = (*position)++;
        if (at < near) {
            bin->value = near_first(spread) + (int64_t)at;
            bin->count = spread->near[bin->value + SPREAD_NEAR];
        } else {
            *bin = spread->far[at - near];
        }
        if (bin->count > 0)
            return true;
    }
    return false;
}

void tally_merge(struct tally *into, const struct tally *from)
{
    for (int column = 0; column < from->columns; column++) {
        struct spread *sum = &into->spreads[into->columns - from->columns + column];
        const struct spread *part = &from->spreads[column];
        struct bin bin;
        for (size_t position = 0; next_bin(part, &position, &bin);)
            add_bin(into, sum, bin);
        widen(sum, part->min, part->max);
        sum->residue += part->residue;
    }
    into->count += from->count;
    into->failed |= from->failed;
}

uint64_t tally_count(const struct tally *tally, int column, int64_t value)
{
    const struct spread *spread = &tally->spreads[column];
    if (is_near(value))
        return spread->near[value + SPREAD_NEAR];
    return spread->far ? probe(spread->far, spread->far_capacity, rounded(value))->count : 0;
}

int64_t tally_total(const struct tally *tally, int column)
{
    uint64_t total = tally->spreads[column].residue;
    struct bin bin;
    for (size_t position = 0; next_bin(&tally->spreads[column], &position, &bin);)
        total += (uint64_t)bin.value * bin.count;
    return (int64_t)total;
}

static int by_value(const void *a, const void *b)
{
    const struct bin *first = a, *second = b;
    return (first->value > second->value) - (first->value < second->value);
}

struct bin *tally_bins(const struct tally *tally, int column, size_t *count)
{
    const struct spread *spread = &tally->spreads[column];
    struct bin *bins = malloc((COUNT(spread->near) + spread->far_count) * sizeof *bins);
    *count = 0;
    if (!bins)
        return NULL;
    struct bin bin;
    for (size_t position = 0; next_bin(spread, &position, &bin);)
        bins[(*count)++] = bin;
    qsort(bins, *count, sizeof *bins, by_value);
    return bins;
}

static void put_extreme(struct buffer *out, struct extreme extreme)
{
    put_signed(out, extreme.value);
    put_varint(out, extreme.trial);
}

static struct extreme get_extreme(struct cursor *in)
{
    int64_t value = get_signed(in);
    return (struct extreme){value, get_varint(in, UINT64_MAX)};
}

void tally_encode(const struct tally *tally, struct buffer *out)
{
    put_varint(out, tally->count);
    put_varint(out, (uint64_t)tally->columns + SAMPLE_COLUMN * (uint64_t)tally->sample_columns);
    for (int column = 0; column < tally->columns; column++) {
        const struct spread *spread = &tally->spreads[column];
        size_t count;
        struct bin *bins = tally_bins(tally, column, &count);
        put_extreme(out, spread->min);
        put_extreme(out, spread->max);
        put_varint(out, spread->residue);
        put_varint(out, count);
        for (size_t i = 0; i < count; i++) {
            put_signed(out, bins[i].value);
            put_varint(out, bins[i].count);
        }
        out->failed |= !bins || tally->failed;
        free(bins);
    }
}

static void decode_spread(struct tally *tally, struct spread *spread, struct cursor *in)
{
    bool has_samples = spread >= tally->spreads + tally->columns - tally->sample_columns;
    spread->min = get_extreme(in);
    spread->max = get_extreme(in);
    spread->residue = get_varint(in, UINT64_MAX);
    uint64_t uncounted = has_samples ? INT64_MAX : tally->count;
    for (uint64_t bins = get_varint(in, uncounted); bins > 0 && !in->failed; bins--) {
        struct bin bin = {.value = get_signed(in)};
        bin.count = get_varint(in, uncounted);
        uncounted -= bin.count;
        in->failed |= bin.count == 0 || bin.value != rounded(bin.value) ||
                      bin.value < rounded(spread->min.value) ||
                      bin.value > rounded(spread->max.value);
        if (!in->failed)
            add_bin(tally, spread, bin);
    }
    in->failed |= uncounted > 0 && !has_samples;
}

enum karst_status tally_decode(struct tally *tally, struct cursor *in, struct karst_error *error)
{
    *tally = (struct tally){0};
    uint64_t count = get_varint(in, INT64_MAX);
    int both = (int)get_varint(in, INT32_MAX), columns = both % SAMPLE_COLUMN;
    in->failed |= columns > MAX_COLUMNS || both / SAMPLE_COLUMN >= columns;
    if (!in->failed && tally_open(tally, columns, error) != KARST_OK)
        return KARST_SYSTEM;
    tally->count = count;
    tally->sample_columns = both / SAMPLE_COLUMN;
    for (int column = 0; column < tally->columns; column++)
        decode_spread(tally, &tally->spreads[column], in);
    if (!in->failed && !tally->failed)
        return KARST_OK;
    tally_close(tally);
    return in->failed ? fail(error, KARST_DAMAGED, "its tally cannot be read") : fail_memory(error);
}
