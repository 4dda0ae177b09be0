/* From two accounts that disagree to the fields and draws that made them. */
#include <stdlib.h>
#include <string.h>

#include "replay/diff/parts.h"

/* Line numbers are left out, since the two sides may be different builds. */
static bool same_call(const struct draw *a, const struct draw *b)
{
    return a->bound == b->bound && strcmp(a->function, b->function) == 0;
}

static uint32_t count_draws(struct cursor draws)
{
    struct evidence_draw next;
    uint32_t count = 0;
    while (evidence_next_draw(&draws, &next))
        count++;
    return count;
}

static bool comes_later(struct cursor draws, const struct draw *call)
{
    struct evidence_draw next;
    while (evidence_next_draw(&draws, &next))
        if (same_call(&next.draw, call))
            return true;
    return false;
}

/* Where two lists part, either the suspect makes a draw too many or leaves one out. Later draws may
 * differ for either reason, so the one to name is the one that the other side never gets to. */
static void find_parting(struct diff *diff, int suspect)
{
    struct parting *parting = &diff->parting;
    struct cursor draws[2] = {diff->known[0]->draws, diff->known[1]->draws};
    struct evidence_draw next[2];
    bool has[2];
    parting->counted = true;
    parting->counts[0] = count_draws(draws[0]);
    parting->counts[1] = count_draws(draws[1]);
    for (;; parting->index++) {
        has[0] = evidence_next_draw(&draws[0], &next[0]);
        has[1] = evidence_next_draw(&draws[1], &next[1]);
        if (!has[0] || !has[1] || !same_call(&next[0].draw, &next[1].draw) ||
            next[0].draw.result != next[1].draw.result)
            break;
    }
    parting->found = has[0] || has[1];
    if (!parting->found)
        return;

    int side = parting->counts[suspect] >= parting->counts[!suspect] ? suspect : !suspect;
    if (has[0] && has[1] && !comes_later(draws[!suspect], &next[suspect].draw))
        side = suspect;
    else if (has[0] && has[1] && !comes_later(draws[suspect], &next[!suspect].draw))
        side = !suspect;
    parting->site = next[side];
    parting->site.draw.function = parting->site.function;
    parting->site.draw.file = parting->site.file;
}

static void add_change(struct diff *diff, struct change change)
{
    put_bytes(&diff->change_storage, &change, sizeof change);
    diff->changes = (void *)diff->change_storage.data;
    diff->change_count = diff->change_storage.size / sizeof change;
}

static bool is_listed(const struct diff *diff, size_t among, uint32_t field)
{
    for (size_t i = 0; i < among; i++)
        if (diff->changes[i].field == field)
            return true;
    return false;
}

/* `values` has room for both sides' fields. */
static void list_changes(struct diff *diff, int64_t *values, bool before, bool root)
{
    uint32_t count = diff->run.fields.count;
    size_t earlier = diff->change_count;
    for (int side = 0; side < 2; side++) {
        const struct evidence *known = diff->known[side];
        if (!snapshot_values(before ? known->before : known->after, values + side * count, count))
            return;
    }
    for (uint32_t i = 0; i < count; i++) {
        struct change change = {i, {values[i], values[count + i]}, before, root};
        if (values[i] != values[count + i] && !is_listed(diff, earlier, i))
            add_change(diff, change);
    }
}

static enum karst_status compare_evidence(struct diff *diff, struct karst_error *error)
{
    int64_t *values = calloc(2 * (size_t)diff->run.fields.count + 1, sizeof *values);
    if (!values)
        return fail_memory(error);
    list_changes(diff, values, true, true);
    bool both_played = diff->known[0]->after.left > 0 && diff->known[1]->after.left > 0;
    if (both_played)
        find_parting(diff, diff->sides[1]->stance == STANCE_DISSENTS);
    if (diff->change_count == 0 && diff->parting.found)
        diff->cause = CAUSE_DRAWS;
    else if (diff->change_count == 0 && !both_played)
        diff->cause = CAUSE_RULES;
    list_changes(diff, values, false, diff->change_count == 0 && !diff->parting.found);
    free(values);
    return KARST_OK;
}

static void adopt_leads(struct diff *diff, int known)
{
    struct parting *parting = &diff->parting;
    for (size_t i = 0; i < diff->search.count; i++) {
        const struct lead *lead = &diff->search.leads[i];
        struct change change = {lead->field, .before = lead->kind == LEAD_BEFORE, .root = true};
        change.values[known] = lead->ours;
        change.values[!known] = lead->theirs;
        if (lead->kind != LEAD_STRAY) {
            add_change(diff, change);
        } else if (!parting->counted) {
            diff->cause = CAUSE_DRAWS;
            parting->counted = true;
            parting->counts[known] = count_draws(diff->known[known]->draws);
            parting->counts[!known] = lead->draws;
            parting->index = lead->after_draws;
        }
    }
}

static enum karst_status search_other(struct diff *diff, int known, int64_t budget,
                                      struct karst_error *error)
{
    const struct account *other = diff->sides[!known];
    const struct evidence *start = diff->known[known];
    struct search_goal goal = {.before = start->before,
                               .step = start->has_step && !other->refused ? &start->step : NULL,
                               .hash = other->hash,
                               .budget = budget};
    enum karst_status status = search_hash(&diff->run.setup, &goal, &diff->search, error);
    diff->searched = status == KARST_OK && !diff->search.unchanged;
    if (diff->search.unchanged)
        diff->cause = CAUSE_RULES;
    adopt_leads(diff, known);
    /* A state that our rules cannot run gives nowhere to search from. */
    return status == KARST_DAMAGED ? KARST_OK : status;
}

enum karst_status diff_explain(struct diff *diff, int64_t budget, struct karst_error *error)
{
    for (int side = 0; side < 2; side++) {
        const struct account *account = diff->sides[side];
        diff->known[side] = account->evidence;
        if (account->stance == STANCE_AGREES && !(account->evidence && account->played))
            diff->known[side] = &diff->replayed;
    }
    if (diff->known[0] && diff->known[1])
        return compare_evidence(diff, error);
    int known = diff->known[1] != NULL;
    if (diff->known[known] && diff->sides[!known]->has_hash)
        return search_other(diff, known, budget, error);
    return KARST_OK;
}
