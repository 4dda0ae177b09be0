#include "replay/diff/search.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"

enum { MAX_STRAYS_FIRST = 64, MAX_STRAYS_LATER = 3, TRIAL_OVERHEAD = 100, BYTES_PER_UNIT = 128 };

/* A counter has millions of values. Once a candidate is found, values beyond this distance are not
 * tried. */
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

static void check_hash(struct searcher *s, struct search_candidate candidate)
{
    struct search_result *result = s->result;
    result->tried++;
    if (run_hash(&s->run) != s->goal->hash)
        return;
    candidate.draws = s->run.draws;
    result->found++;
    if (result->count < SEARCH_MAX_CANDIDATES)
        result->candidates[result->count++] = candidate;
}

static void try_field(struct searcher *s, struct search_candidate candidate)
{
    const struct step *step = candidate.kind == CANDIDATE_BEFORE ? s->goal->step : NULL;
    s->trials_left--;
    if (run_set(&s->run, candidate.field, candidate.theirs, NULL) != KARST_OK)
        return;
    if (!step || run_apply(&s->run, step, NULL) == KARST_OK)
        check_hash(s, candidate);
    return_to_start(s);
}

/* Tries a field at a distance either way, and says whether it has values further off. */
static bool try_distance(struct searcher *s, enum candidate_kind kind, uint32_t index,
                         uint64_t distance)
{
    struct field field = fields_at(&s->run.fields, index);
    struct search_candidate candidate = {
        .kind = kind, .field = index, .ours = field_get(field, s->start_state)};
    uint64_t above = (uint64_t)field.span->max - (uint64_t)candidate.ours;
    uint64_t below = (uint64_t)candidate.ours - (uint64_t)field.span->min;
    if (distance <= above) {
        candidate.theirs = candidate.ours + (int64_t)distance;
        try_field(s, candidate);
    }
    if (distance <= below) {
        candidate.theirs = candidate.ours - (int64_t)distance;
        try_field(s, candidate);
    }
    return distance < above || distance < below;
}

/* Every field at distance 1, then every field at distance 2, and so on. */
static void try_fields(struct searcher *s, enum candidate_kind kind)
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

/* Counts a turn's draws through a tracer, and adds the candidate's stray draws at its position. */
struct draw_injector {
    struct karst_dice dice;
    struct search_candidate candidate;
};

static void inject_draws(void *context, const struct draw *draw)
{
    (void)draw;
    struct draw_injector *injector = context;
    if (injector->dice.draws != injector->candidate.after_draws)
        return;
    injector->dice.tracer = NULL;
    for (uint32_t i = 0; i < injector->candidate.strays; i++)
        karst_below(&injector->dice, 2);
}

/* run_apply() cannot inject draws, so this calls the game's apply() directly, with its own dice.
 * The inputs are already known to be legal. */
static void try_strays(struct searcher *s, uint32_t strays, uint32_t after_draws)
{
    struct run *run = &s->run;
    struct draw_injector injector = {
        dice_open(dice_key(run->setup.seed, DICE_RULES), run->turn + 1),
        {.kind = CANDIDATE_STRAY, .strays = strays, .after_draws = after_draws}};
    struct tracer tracer = {inject_draws, &injector};
    injector.dice.tracer = &tracer;
    inject_draws(&injector, NULL);
    run->game->apply(run->state, s->goal->step->inputs, &injector.dice, NULL);
    run->draws = injector.dice.draws;
    check_hash(s, injector.candidate);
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

/* Most changes before the turn are still there after it, so a change after the turn is a weaker
 * explanation. It is searched for only if nothing else was found, with a quarter of the budget. */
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
    try_fields(s, s->goal->before.left > 0 ? CANDIDATE_BEFORE : CANDIDATE_AFTER);

    if (plays && s->result->found == 0 && run_apply(&s->run, step, NULL) == KARST_OK) {
        s->trials_left += trials / 4;
        mark_start(s);
        try_fields(s, CANDIDATE_AFTER);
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
