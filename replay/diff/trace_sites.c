#include "replay/diff/trace_sites.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "replay/diff/trace_align.h"

enum { SLOTS = 2 * SITES_MAX };

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

enum karst_status trace_sites_open(struct trace_sites *sites, struct karst_error *error)
{
    *sites = (struct trace_sites){.list = calloc(SITES_MAX, sizeof *sites->list),
                                  .slots = calloc(SLOTS, sizeof *sites->slots)};
    if (sites->list && sites->slots)
        return KARST_OK;
    trace_sites_close(sites);
    return fail_memory(error);
}

void trace_sites_close(struct trace_sites *sites)
{
    free(sites->list);
    free(sites->slots);
    *sites = (struct trace_sites){0};
}

void trace_sites_clear(struct trace_sites *sites)
{
    memset(sites->slots, 0, SLOTS * sizeof *sites->slots);
    sites->count = 0;
}

struct trace_site *trace_sites_find(struct trace_sites *sites, struct slice function)
{
    size_t size = (size_t)min64((int64_t)function.size, SITE_NAME_MAX);
    uint32_t slot = short_hash(0, function.at, size) % SLOTS;
    for (; sites->slots[slot]; slot = (slot + 1) % SLOTS) {
        struct trace_site *site = &sites->list[sites->slots[slot] - 1];
        if (memcmp(site->function, function.at, size) == 0 && site->function[size] == '\0')
            return site;
    }
    if (sites->count == SITES_MAX) {
        struct trace_site *last = &sites->list[SITES_MAX - 1];
        memcpy(last->function, "(others)", sizeof "(others)");
        return last;
    }
    struct trace_site *site = &sites->list[sites->count];
    *site = (struct trace_site){.order = sites->count};
    memcpy(site->function, function.at, size);
    sites->slots[slot] = ++sites->count;
    return site;
}

static int by_faults(const void *left, const void *right)
{
    const struct trace_site *a = left, *b = right;
    int order = ORDER(faults_total(b->counts), faults_total(a->counts));
    return order ? order : ORDER(a->order, b->order);
}

void trace_sites_rank(struct trace_sites *sites)
{
    qsort(sites->list, sites->count, sizeof *sites->list, by_faults);
    while (sites->count > 0 && faults_total(sites->list[sites->count - 1].counts) == 0)
        sites->count--;
}

static int by_whole(const void *left, const void *right)
{
    const struct unpaired_draw *a = left, *b = right;
    return a->whole != b->whole ? ORDER(a->whole, b->whole) : ORDER(a->place, b->place);
}

static int by_call(const void *left, const void *right)
{
    const struct unpaired_draw *a = left, *b = right;
    return a->call != b->call ? ORDER(a->call, b->call) : ORDER(a->place, b->place);
}

/* A draw with an equal result may have moved up to ALIGN_REACH draws. One that matches only by its
 * call must also be in the same or a neighbouring turn. */
static bool within_reach(const struct unpaired_draw *early, const struct unpaired_draw *late,
                         bool with_result)
{
    if (late->index - early->index > ALIGN_REACH)
        return false;
    if (with_result)
        return early->whole == late->whole;
    return early->call == late->call && llabs(late->turn - early->turn) <= 1;
}

static void count_fault(const struct unpaired_draw *draw, enum fault_kind kind, int64_t *counts)
{
    counts[kind]++;
    draw->site->counts[kind]++;
}

/* Sorting puts matching draws together. Those that still lack a partner are then all extra, or all
 * missing. */
static void pair_off(struct unpaired_draw *unpaired, size_t count, bool with_result,
                     int64_t *counts)
{
    qsort(unpaired, count, sizeof *unpaired, with_result ? by_whole : by_call);
    struct unpaired_draw *waiting = unpaired;
    for (struct unpaired_draw *next = unpaired; next < unpaired + count; next++) {
        if (next->paired)
            continue;
        while (waiting < next && (waiting->paired || !within_reach(waiting, next, with_result)))
            waiting++;
        if (waiting->kind != next->kind) {
            waiting->paired = next->paired = true;
            count_fault(next, waiting->kind == FAULT_EXTRA ? FAULT_EARLY : FAULT_LATE, counts);
        }
    }
}

void unpaired_draws_count(struct unpaired_draw *unpaired, size_t count, int64_t counts[FAULT_KINDS])
{
    pair_off(unpaired, count, true, counts);
    pair_off(unpaired, count, false, counts);
    for (size_t i = 0; i < count; i++)
        if (!unpaired[i].paired)
            count_fault(&unpaired[i], unpaired[i].kind, counts);
}
