/* A probe is a run of rolls that is too unlikely to fit by chance. A seed is found if a probe fits
 * anywhere among its first outputs. There are several, since a fault may lie inside one. */
#include "replay/diff/audit/seed.h"

#include "replay/diff/audit/explain.h"

enum { PROBES = 3, PROBE_BITS = 44, LEAST_BITS = 20, OUTPUTS_MAX = 3 * ROLL_OUTPUTS_MAX };

static bool probe_fits(const struct horizon *probe, const uint64_t *outputs)
{
    for (int i = 0; i < probe->count; outputs += probe->rolls[i++]->outputs)
        if (!roll_fits(probe->rolls[i], outputs))
            return false;
    return true;
}

/* The roll that the fewest outputs fit is tried first. */
static bool probe_fits_within(const struct horizon *probe, const uint64_t *outputs, int reach)
{
    const struct roll *best = probe->rolls[0];
    int best_at = 0;
    for (int i = 0, at = 0; i < probe->count; at += probe->rolls[i++]->outputs) {
        if (probe->rolls[i]->outputs == 1 && probe->rolls[i]->bits > best->bits) {
            best = probe->rolls[i];
            best_at = at;
        }
    }
    for (int at = 0; at <= reach; at++)
        if (roll_fits(best, outputs + at + best_at) && probe_fits(probe, outputs + at))
            return true;
    return false;
}

static bool try_seeds(const struct horizon *probe, int reach, uint64_t limit, uint64_t *seed)
{
    uint64_t outputs[SEED_SEARCH_REACH + OUTPUTS_MAX] = {0};
    struct karst_isaac64 generator;
    for (*seed = 0; *seed < limit; ++*seed) {
        karst_isaac64_seed(&generator, *seed);
        for (int i = 0; i < reach + probe->outputs; i++)
            outputs[i] = karst_isaac64_next(&generator);
        if (probe_fits_within(probe, outputs, reach))
            return true;
    }
    return false;
}

enum seed_finding seed_search(struct roll_queue *queue, uint64_t limit, uint64_t *seed)
{
    struct horizon probe;
    horizon_take(&probe, queue, 0, PROBE_BITS);
    if (probe.bits < LEAST_BITS)
        return SEED_TOO_FEW_DRAWS;
    if (try_seeds(&probe, 0, limit, seed))
        return SEED_FOUND;
    for (int i = 0, first = 0; i < PROBES && probe.bits >= PROBE_BITS - 8; i++) {
        if (try_seeds(&probe, SEED_SEARCH_REACH, limit, seed))
            return SEED_FOUND;
        first += probe.count;
        horizon_take(&probe, queue, first, PROBE_BITS);
    }
    return SEED_NOT_FOUND;
}
