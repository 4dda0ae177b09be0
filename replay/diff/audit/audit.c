/* Rolls are checked against the outputs one by one. The first roll, and any that does not fit, is
 * explained by those after it: with a short reach, and with the full one if that leaves doubt. */
#include "replay/diff/audit/audit.h"

#include <stdlib.h>

#include "replay/diff/audit/explain.h"

enum { HORIZON_BITS = 160, SHORT_REACH = 64, DOUBTFUL_BITS = 6, OUTPUTS_KEPT = 1 << 16 };

/* After LOST_AFTER faults with no good explanation, only one in LOST_SEARCH_EVERY is searched,
 * until rolls of FOUND_BITS fit in a row. That bounds the time on a trace that never fits again. */
enum { LOST_AFTER = 64, LOST_SEARCH_EVERY = 256, FOUND_BITS = 48 };
/* A trace that ends with this many is said to have stopped fitting. */
enum { LOST_SAID = 8 };

struct auditor {
    const struct audit_request *request;
    struct audit *audit;
    struct roll_queue queue;
    struct karst_isaac64 generator;
    struct buffer outputs, scratch;
    size_t used; /* of those outputs */

    int64_t unexplained, fitting_bits;
    struct logged_draw first_unexplained;
};

/* At least the next `count` outputs, or NULL if memory ran out. */
static const uint64_t *next_outputs(struct auditor *a, size_t count)
{
    struct buffer *outputs = &a->outputs;
    if (a->used >= OUTPUTS_KEPT) {
        outputs->size -= a->used * sizeof(uint64_t);
        memmove(outputs->data, outputs->data + a->used * sizeof(uint64_t), outputs->size);
        a->used = 0;
    }
    while (outputs->size / sizeof(uint64_t) < a->used + count && !outputs->failed) {
        uint64_t output = karst_isaac64_next(&a->generator);
        put_bytes(outputs, &output, sizeof output);
    }
    return outputs->failed ? NULL : (const uint64_t *)(void *)outputs->data + a->used;
}

static void add_fault(struct audit *audit, struct shown_fault fault)
{
    audit->skipped += fault.skipped;
    audit->skips += fault.skipped > 0;
    audit->wrong += fault.skipped == 0;
    if (audit->fault_count < AUDIT_SHOWN_MAX)
        audit->shown[audit->fault_count] = fault;
    if (audit->fault_count == AUDIT_LISTED_MAX)
        return;
    struct audit_fault listed = {fault.draw.index, fault.skipped};
    put_bytes(&audit->storage, &listed, sizeof listed);
    audit->fault_count++;
}

static bool explain_within(struct auditor *a, const struct horizon *horizon, int reach,
                           struct explanation *found)
{
    const uint64_t *outputs = next_outputs(a, (size_t)reach + horizon->outputs);
    struct explanation_request request = {reach, a->audit->skips, a->audit->wrong};
    return outputs && explain(horizon, outputs, request, &a->scratch, found);
}

/* Leaves `found` zeroed if nothing explains the roll well. Returns false if memory ran out. */
static bool explain_roll(struct auditor *a, int reach, struct explanation *found)
{
    bool is_lost = a->unexplained >= LOST_AFTER;
    if (is_lost && a->unexplained++ % LOST_SEARCH_EVERY != 0)
        return true;
    struct horizon horizon;
    horizon_take(&horizon, &a->queue, 0, HORIZON_BITS);
    if (!explain_within(a, &horizon, SHORT_REACH, found))
        return false;
    if (found->score < horizon.bits * 3 / 4 && !explain_within(a, &horizon, reach, found))
        return false;
    if (found->score > (a->unexplained > 0 ? 0 : -DOUBTFUL_BITS)) {
        a->unexplained = 0;
        return true;
    }
    *found = (struct explanation){0};
    if (a->unexplained == 0)
        a->first_unexplained = horizon.rolls[0]->draws[0];
    a->unexplained += !is_lost;
    return true;
}

/* Returns false if memory ran out. */
static bool check_roll(struct auditor *a, const struct roll *roll)
{
    struct audit *audit = a->audit;
    const uint64_t *outputs = next_outputs(a, (size_t)roll->outputs);
    if (!outputs)
        return false;
    bool fits = roll_fits(roll, outputs), is_first = audit->checked == 0;
    a->fitting_bits = fits ? a->fitting_bits + roll->bits : 0;
    if (a->fitting_bits >= FOUND_BITS)
        a->unexplained = 0;
    struct explanation found = {0};
    if ((is_first || !fits) &&
        !explain_roll(a, is_first ? a->request->start_reach : a->request->gap_reach, &found))
        return false;
    if (found.skipped > 0)
        add_fault(audit, (struct shown_fault){.draw = roll->draws[0], .skipped = found.skipped});
    a->used += found.skipped;

    uint64_t results[2];
    roll_results(roll, (const uint64_t *)(void *)a->outputs.data + a->used, results);
    for (int i = 0; i < roll->count; i++)
        if (found.uses_none || results[i] != roll->draws[i].result)
            add_fault(audit, (struct shown_fault){roll->draws[i], 0, results[i], found.uses_none});
    a->used += found.uses_none ? 0 : roll->outputs;
    audit->checked += roll->count;
    return !audit->storage.failed;
}

static enum karst_status check_trace(struct auditor *a, struct karst_error *error)
{
    struct audit *audit = a->audit;
    const char *path = a->queue.reader->path;
    if (!rolls_peek(&a->queue, 0))
        return fail(error, KARST_REFUSED,
                    "%s holds no draws that can be checked: those are lines such as rn2(6)=2, with "
                    "rn2, rnd, rnl or d",
                    path);
    if (!a->request->has_seed)
        audit->finding = seed_search(&a->queue, a->request->seed_limit, &audit->seed);
    if (audit->finding == SEED_TOO_FEW_DRAWS)
        return fail(error, KARST_REFUSED, "%s has too few draws to tell its seed; give --seed",
                    path);
    karst_isaac64_seed(&a->generator, audit->seed);
    for (const struct roll *roll; (roll = rolls_peek(&a->queue, 0)); a->queue.head++)
        if (audit->finding == SEED_FOUND && !check_roll(a, roll))
            return fail_memory(error);
    if (a->unexplained >= LOST_SAID)
        audit->lost = a->first_unexplained;
    audit->faults = (const void *)audit->storage.data;
    return KARST_OK;
}

enum karst_status audit_trace(struct log_reader *reader, const struct audit_request *request,
                              struct audit *audit, struct karst_error *error)
{
    *audit = (struct audit){.seed = request->seed};
    struct auditor *a = calloc(1, sizeof *a);
    if (!a)
        return fail_memory(error);
    a->request = request;
    a->audit = audit;
    a->queue.reader = reader;
    a->queue.totals = &audit->totals;
    enum karst_status status = check_trace(a, error);
    buffer_free(&a->outputs);
    buffer_free(&a->scratch);
    free(a);
    enum karst_status read = log_status(reader, 1, error);
    return read != KARST_OK ? read : status;
}

void audit_free(struct audit *audit)
{
    buffer_free(&audit->storage);
}
