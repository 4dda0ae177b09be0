#include "replay/diff/search.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"

enum { MAX_STRAYS_FIRST = 64, MAX_STRAYS_LATER = 3, TRIAL_OVERHEAD = 100, BYTES_PER_UNIT = 128 };

/* Counters have millions of values. Once there is an answer, those further off are let be. */
enum { FAR_ENOUGH = 256 };

struct searcher {
    const struct search_goal *goal;
    struct search_result *result;
    struct run run;
    int64_t trials_left;

    /* Where each trial starts. Copying the state's bytes is much quicker than a snapshot. */
    struct run start;
    void *start_state;
    uint32_t *open_fields; /* those that have values still to try */
};

static void mark_start(struct searcher *s)
{
    s->start = s->run;
    memcpy(s->start_state, s->run.state, s->run.game->state_size);
}

static void return_to_start(struct searcher *s)
{
    s->run = s->start;
    memcpy(s->run.state, s->start_state, s->run.game->state_size);
}

static void judge(struct searcher *s, struct lead lead)
{
    struct search_result *result = s->result;
    result->tried++;
    if (run_hash(&s->run) != s->goal->hash)
        return;
    lead.draws = s->run.draws;
    result->found++;
    if (result->count < SEARCH_MAX_LEADS)
        result->leads[result->count++] = lead;
}

static void try_field(struct searcher *s, struct lead lead)
{
    const struct step *step = lead.kind == LEAD_BEFORE ? s->goal->step : NULL;
    s->trials_left--;
    if (run_set(&s->run, lead.field, lead.theirs, NULL) != KARST_OK)
        return;
    if (!step || run_apply(&s->run, step, NULL) == KARST_OK)
        judge(s, lead);
    return_to_start(s);
}

/* Tries a field at a distance either way, and says whether it has values further off. */
static bool try_distance(struct searcher *s, enum lead_kind kind, uint32_t index, uint64_t distance)
{
    struct field field = fields_at(&s->run.fields, index);
    struct lead lead = {.kind = kind, .field = index, .ours = field_get(field, s->start_state)};
    uint64_t above = (uint64_t)field.span->max - (uint64_t)lead.ours;
    uint64_t below = (uint64_t)lead.ours - (uint64_t)field.span->min;
    if (distance <= above) {
        lead.theirs = lead.ours + (int64_t)distance;
        try_field(s, lead);
    }
    if (distance <= below) {
        lead.theirs = lead.ours - (int64_t)distance;
        try_field(s, lead);
    }
    return distance < above || distance < below;
}

/* Every field at distance 1, then every field at distance 2, and so on. */
static void try_fields(struct searcher *s, enum lead_kind kind)
{
    uint32_t open = s->run.fields.count;
    for (uint32_t i = 0; i < open; i++)
        s->open_fields[i] = i;
    uint64_t reach = 0;
    for (; open > 0 && (reach < FAR_ENOUGH || s->result->found == 0); reach++) {
        uint32_t kept = 0, i = 0;
        for (; i < open && s->trials_left > 0; i++)
            if (try_distance(s, kind, s->open_fields[i], reach + 1))
                s->open_fields[kept++] = s->open_fields[i];
        if (i < open)
            break;
        open = kept;
    }
    if (open > 0 && (s->result->complete || reach < s->result->reach))
        s->result->reach = reach;
    s->result->complete &= open == 0;
}

/* Listens to a turn's dice, and throws them a few times more at one point. */
struct meddler {
    struct karst_dice dice;
    struct lead lead;
};

static void meddle(void *context, const struct draw *draw)
{
    (void)draw;
    struct meddler *meddler = context;
    if (meddler->dice.draws != meddler->lead.after_draws)
        return;
    meddler->dice.tracer = NULL;
    for (uint32_t i = 0; i < meddler->lead.strays; i++)
        karst_below(&meddler->dice, 2);
}

/* The driver has no door for this, so the turn is given its dice here. Its inputs are known to be
 * legal. */
static void try_strays(struct searcher *s, uint32_t strays, uint32_t after_draws)
{
    struct run *run = &s->run;
    struct meddler meddler = {dice_open(dice_key(run->setup.seed, DICE_RULES), run->turn + 1),
                              {.kind = LEAD_STRAY, .strays = strays, .after_draws = after_draws}};
    struct tracer tracer = {meddle, &meddler};
    meddler.dice.tracer = &tracer;
    meddle(&meddler, NULL);
    run->game->apply(run->state, s->goal->step->inputs, &meddler.dice, NULL);
    run->draws = meddler.dice.draws;
    judge(s, meddler.lead);
    return_to_start(s);
    s->trials_left--;
}

static void try_all_strays(struct searcher *s, uint32_t own_draws)
{
    for (uint32_t strays = 1; strays <= MAX_STRAYS_FIRST; strays++) {
        uint32_t places = strays <= MAX_STRAYS_LATER ? own_draws : 0;
        for (uint32_t place = 0; place <= places && s->trials_left > 0; place++)
            try_strays(s, strays, place);
    }
}

/* A change after the turn is the lesser explanation, since most changes before it carry over. It is
 * looked for only if there is no other, with a quarter of the budget. */
static void search(struct searcher *s)
{
    const struct step *step = s->goal->step;
    int64_t unit = s->run.fields.count + s->run.game->state_size / BYTES_PER_UNIT + TRIAL_OVERHEAD;
    int64_t trials = s->goal->budget / unit;
    s->trials_left = trials - trials / 4;
    mark_start(s);
    bool plays = step && run_apply(&s->run, step, NULL) == KARST_OK;
    uint32_t own_draws = s->run.draws;
    return_to_start(s);
    if (plays && step->kind == STEP_TURN)
        try_all_strays(s, own_draws);
    try_fields(s, s->goal->before.left > 0 ? LEAD_BEFORE : LEAD_AFTER);

    if (plays && s->result->found == 0 && run_apply(&s->run, step, NULL) == KARST_OK) {
        s->trials_left += trials / 4;
        mark_start(s);
        try_fields(s, LEAD_AFTER);
    }
}

enum karst_status search_hash(const struct karst_setup *setup, const struct search_goal *goal,
                              struct search_result *result, struct karst_error *error)
{
    *result = (struct search_result){.complete = true};
    struct searcher s = {.goal = goal, .result = result};
    enum karst_status status = run_open(&s.run, setup, RUN_QUIET, error);
    if (status != KARST_OK)
        return status;
    run_start(&s.run);
    s.start_state = malloc(setup->game->state_size);
    s.open_fields = calloc(s.run.fields.count + 1, sizeof *s.open_fields);
    if (!s.start_state || !s.open_fields)
        status = fail_memory(error);
    if (status == KARST_OK && goal->before.left > 0)
        status = run_restore(&s.run, goal->before.at, goal->before.left, error);
    result->unchanged = status == KARST_OK && !goal->step && run_hash(&s.run) == goal->hash;
    if (status == KARST_OK && !result->unchanged)
        search(&s);
    free(s.start_state);
    free(s.open_fields);
    run_close(&s.run);
    return status;
}
