#include "replay/diff/cause.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"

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

/* At the first mismatch, the suspect has either made an extra draw or skipped one. Later draws
 * differ in both cases, so the draw to report is the one whose call the other side never makes. */
static void find_draw_mismatch(struct diff *diff, int suspect)
{
    struct draw_mismatch *mismatch = &diff->mismatch;
    struct cursor draws[2] = {diff->known[0]->draws, diff->known[1]->draws};
    struct evidence_draw next[2];
    bool has[2];
    mismatch->counted = true;
    mismatch->counts[0] = count_draws(draws[0]);
    mismatch->counts[1] = count_draws(draws[1]);
    for (;; mismatch->index++) {
        has[0] = evidence_next_draw(&draws[0], &next[0]);
        has[1] = evidence_next_draw(&draws[1], &next[1]);
        if (!has[0] || !has[1] || !same_call(&next[0].draw, &next[1].draw) ||
            next[0].draw.result != next[1].draw.result)
            break;
    }
    mismatch->found = has[0] || has[1];
    if (!mismatch->found)
        return;

    int side = mismatch->counts[suspect] >= mismatch->counts[!suspect] ? suspect : !suspect;
    if (has[0] && has[1] && !comes_later(draws[!suspect], &next[suspect].draw))
        side = suspect;
    else if (has[0] && has[1] && !comes_later(draws[suspect], &next[!suspect].draw))
        side = !suspect;
    mismatch->site = next[side];
    mismatch->site.draw.function = mismatch->site.function;
    mismatch->site.draw.file = mismatch->site.file;
}

static void add_change(struct diff *diff, struct field_change change)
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
        struct field_change change = {i, {values[i], values[count + i]}, before, root};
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
        find_draw_mismatch(diff, diff->sides[1]->agreement == AGREEMENT_NO);
    if (diff->change_count == 0 && diff->mismatch.found)
        diff->cause = CAUSE_DRAWS;
    else if (diff->change_count == 0 && !both_played)
        diff->cause = CAUSE_RULES;
    list_changes(diff, values, false, diff->change_count == 0 && !diff->mismatch.found);
    free(values);
    return KARST_OK;
}

static void add_candidates(struct diff *diff, int known)
{
    struct draw_mismatch *mismatch = &diff->mismatch;
    for (size_t i = 0; i < diff->search.count; i++) {
        const struct search_candidate *candidate = &diff->search.candidates[i];
        struct field_change change = {candidate->field,
                                      .before = candidate->kind == CANDIDATE_BEFORE, .root = true};
        change.values[known] = candidate->ours;
        change.values[!known] = candidate->theirs;
        if (candidate->kind != CANDIDATE_STRAY) {
            add_change(diff, change);
        } else if (!mismatch->counted) {
            diff->cause = CAUSE_DRAWS;
            mismatch->counted = true;
            mismatch->counts[known] = count_draws(diff->known[known]->draws);
            mismatch->counts[!known] = candidate->draws;
            mismatch->index = candidate->after_draws;
        }
    }
}

static enum karst_status search_other(struct diff *diff, int known, struct search_goal goal,
                                      struct karst_error *error)
{
    const struct diff_machine *other = diff->sides[!known];
    const struct evidence *start = diff->known[known];
    goal.before = start->before;
    goal.step = start->has_step && !other->refused ? &start->step : NULL;
    goal.hash = other->hash;
    goal.has_sum = other->has_sum;
    goal.sum = other->sum;
    enum karst_status status = search_hash(&diff->run.setup, &goal, &diff->search, error);
    diff->searched = status == KARST_OK && !diff->search.unchanged;
    if (diff->search.unchanged)
        diff->cause = CAUSE_RULES;
    add_candidates(diff, known);
    /* A snapshot that our rules cannot restore leaves no search to make, which is not an error. */
    return status == KARST_DAMAGED ? KARST_OK : status;
}

enum karst_status diff_explain(struct diff *diff, struct search_goal goal,
                               struct karst_error *error)
{
    for (int side = 0; side < 2; side++) {
        const struct diff_machine *machine = diff->sides[side];
        diff->known[side] = machine->evidence;
        if (machine->agreement == AGREEMENT_YES && !(machine->evidence && machine->played))
            diff->known[side] = &diff->replayed;
    }
    if (diff->known[0] && diff->known[1])
        return compare_evidence(diff, error);
    int known = diff->known[1] != NULL;
    if (diff->known[known] && (diff->sides[!known]->has_hash || diff->sides[!known]->has_sum))
        return search_other(diff, known, goal, error);
    return KARST_OK;
}
