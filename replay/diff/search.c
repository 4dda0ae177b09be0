#include "replay/diff/search.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "recorder/format.h"
#include "recorder/state_sum.h"

enum { MAX_STRAYS_FIRST = 64, MAX_STRAYS_LATER = 3 };

/* What things cost: a trial in the budget's units, and the playing of a sequel in trials. */
enum { TRIAL_OVERHEAD = 100, BYTES_PER_UNIT = 128, FIELDS_PER_SUM_UNIT = 64, SEQUEL_TRIALS = 16 };

/* A counter has millions of values. Once a candidate is found, values beyond this distance are not
 * tried. */
enum { FAR_ENOUGH = 256 };

/* A field is near a change if it lies within this many bytes of it, and so perhaps in its struct.
 */
enum { NEAR_BYTES = 16 };

/* A sum gives a wide field some change or other, so one beyond this size is looked at last. */
enum { LIKELY_GAIN = 1 << 16 };

struct searcher {
    const struct search_goal *goal;
    struct search_result *result;
    struct run run;
    int64_t trials_left;

    /* Where each trial starts. Copying the state's bytes is much quicker than a snapshot. */
    struct run start;
    void *start_state;
    uint32_t *open_fields; /* those that have values still to try */

    void *end_state; /* what the step makes of the start */
    struct state_sum sum;
    struct search_candidate rule_result; /* if its kind is CANDIDATE_AFTER */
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

static void keep(struct search_result *result, struct search_candidate candidate)
{
    result->found++;
    if (result->count < SEARCH_MAX_CANDIDATES)
        result->candidates[result->count++] = candidate;
}

/* Plays on from a state that has the right sum. The hash alone would not do, since a change may
 * have been overwritten by then. */
static bool gives_sequel(struct searcher *s)
{
    const struct search_sequel *sequel = &s->goal->sequel;
    s->trials_left -= SEQUEL_TRIALS;
    for (struct cursor in = sequel->steps; in.left > 0;) {
        struct step step;
        step_decode(&in, &step);
        if (run_apply(&s->run, &step, NULL) != KARST_OK ||
            state_sum_of(&s->sum, &s->run) != get_fixed(&in, SUM_SIZE))
            return false;
    }
    return !sequel->has_hash || run_hash(&s->run) == sequel->hash;
}

static void check_hash(struct searcher *s, struct search_candidate candidate)
{
    struct search_result *result = s->result;
    result->tried++;
    candidate.draws = s->run.draws;
    if (s->goal->has_sum ? state_sum_of(&s->sum, &s->run) != s->goal->sum || !gives_sequel(s)
                         : run_hash(&s->run) != s->goal->hash)
        return;
    keep(result, candidate);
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

static bool is_near_change(const struct searcher *s, struct field field)
{
    size_t at = field_offset(field), from = at > NEAR_BYTES ? at - NEAR_BYTES : 0;
    size_t to = (size_t)min64((int64_t)(at + field.span->size + NEAR_BYTES),
                              (int64_t)s->run.game->state_size);
    return memcmp((const uint8_t *)s->start_state + from, (const uint8_t *)s->end_state + from,
                  to - from) != 0;
}

/* All of them, if there are trials enough. Otherwise those that a turn is likely to read: the ones
 * that are in no array, and the neighbours of what it wrote. */
static uint32_t open_fields(struct searcher *s)
{
    bool are_few = s->run.fields.count < s->trials_left / 2;
    uint32_t open = 0;
    FOR_EACH_FIELD (field, &s->run.fields)
        if (are_few || !field.span->is_array || is_near_change(s, field))
            s->open_fields[open++] = field_number(field);
    if (open < s->run.fields.count) {
        s->result->nearby = open;
        s->result->complete = false;
    }
    return open;
}

/* Every field at distance 1, then every field at distance 2, and so on. */
static void try_fields(struct searcher *s, enum candidate_kind kind)
{
    uint32_t open = open_fields(s);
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
    if ((open > 0 || s->result->nearby) && (s->result->reach == 0 || reach < s->result->reach))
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
        karst_dice_open(karst_dice_key(run->setup.seed, DICE_RULES), run->turn + 1),
        {.kind = CANDIDATE_STRAY, .strays = strays, .after_draws = after_draws}};
    struct karst_tracer tracer = {inject_draws, &injector};
    injector.dice.tracer = &tracer;
    inject_draws(&injector, NULL);
    run->game->apply(run->state, s->goal->step->inputs, &injector.dice, NULL);
    run->turn++;
    run->draws = injector.dice.draws;
    check_hash(s, injector.candidate);
    return_to_start(s);
    s->trials_left--;
}

static void try_all_strays(struct searcher *s, uint32_t own_draws)
{
    int64_t kept = s->trials_left - s->trials_left / 4; /* for the fields */
    for (uint32_t strays = 1; strays <= MAX_STRAYS_FIRST; strays++) {
        uint32_t places = strays <= MAX_STRAYS_LATER ? own_draws : 0;
        for (uint32_t place = 0; place <= places && s->trials_left > kept; place++)
            try_strays(s, strays, place);
    }
}

/* ---- Working a change out from a sum --------------------------------------------------------- */

/* The change of a value that is `gain` when reduced: one bit flipped, or else the smallest. */
static uint64_t change_for(struct field field, int64_t value, uint32_t gain, bool *is_likely)
{
    for (int bit = 16; bit < 8 * field.span->size; bit++) {
        uint64_t flipped = (uint64_t)value ^ UINT64_C(1) << bit;
        *is_likely = state_sum_reduce((int64_t)state_sum_reduce((int64_t)flipped) -
                                      state_sum_reduce(value)) == gain;
        if (*is_likely)
            return flipped - (uint64_t)value;
    }
    int64_t change = gain > STATE_SUM_MODULUS / 2 ? gain - STATE_SUM_MODULUS : gain;
    *is_likely = change >= -LIKELY_GAIN && change <= LIKELY_GAIN;
    return (uint64_t)change;
}

/* A rule that gave another result may go on doing so, and then no one change gives the next hash.
 * So a likely change to a field that the turn wrote is kept on the word of the sum alone, if
 * nothing else is found. */
static void try_change(struct searcher *s, struct field field, uint64_t change, bool is_likely)
{
    int64_t before = field_get(field, s->start_state), after = field_get(field, s->end_state);
    struct search_candidate first = {CANDIDATE_BEFORE, field_number(field), before,
                                     .theirs = (int64_t)((uint64_t)before + change)};
    struct search_candidate last = {CANDIDATE_AFTER, field_number(field), after,
                                    .theirs = (int64_t)((uint64_t)after + change)};
    uint64_t found = s->result->found;
    if (last.theirs < field.span->min || last.theirs > field.span->max)
        return;
    try_field(s, first);
    if (s->result->found == found && is_likely && before != after)
        s->rule_result = last;
}

static void solve(struct searcher *s, uint32_t own_sum, bool wants_likely)
{
    s->result->solved = true;
    FOR_EACH_FIELD (field, &s->run.fields) {
        if (!wants_likely && (field.span->size < 4 || s->trials_left <= 0))
            continue;
        bool is_likely;
        uint32_t gain = state_sum_gain(field_number(field), own_sum, s->goal->sum);
        uint64_t change = change_for(field, field_get(field, s->end_state), gain, &is_likely);
        if (is_likely == wants_likely)
            try_change(s, field, change, is_likely);
    }
}

/* ---- The whole search ------------------------------------------------------------------------ */

/* Most changes before the turn are still there after it, so a change after the turn is a weaker
 * explanation. It is searched for only if nothing else was found, with a quarter of the budget. */
static void search(struct searcher *s)
{
    const struct step *step = s->goal->step;
    int64_t unit = s->run.fields.count / (s->goal->has_sum ? FIELDS_PER_SUM_UNIT : 1) +
                   s->run.game->state_size / BYTES_PER_UNIT + TRIAL_OVERHEAD;
    int64_t trials = s->goal->budget / unit;
    s->trials_left = trials - trials / 4;
    mark_start(s);
    bool plays = step && run_apply(&s->run, step, NULL) == KARST_OK;
    uint32_t own_draws = s->run.draws;
    uint32_t own_sum = s->goal->has_sum ? state_sum_of(&s->sum, &s->run) : 0;
    memcpy(s->end_state, s->run.state, s->run.game->state_size);
    return_to_start(s);
    if (plays && s->goal->has_sum)
        solve(s, own_sum, true);
    if (s->result->found > 0)
        return;
    if (plays && step->kind == STEP_TURN)
        try_all_strays(s, own_draws);
    try_fields(s, s->goal->before.left > 0 ? CANDIDATE_BEFORE : CANDIDATE_AFTER);
    if (!plays || s->result->found > 0)
        return;

    s->trials_left += trials / 4;
    if (s->goal->has_sum) {
        solve(s, own_sum, false);
        if (s->result->found == 0 && s->rule_result.kind == CANDIDATE_AFTER)
            keep(s->result, s->rule_result);
    } else if (run_apply(&s->run, step, NULL) == KARST_OK) {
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
    s.end_state = malloc(setup->game->state_size);
    if (!s.start_state || !s.end_state || !s.open_fields ||
        (goal->has_sum && !state_sum_open(&s.sum, &s.run)))
        status = fail_memory(error);
    if (status == KARST_OK && goal->before.left > 0)
        status = run_restore(&s.run, goal->before.at, goal->before.left, error);
    result->unchanged = status == KARST_OK && !goal->step && run_hash(&s.run) == goal->hash;
    if (status == KARST_OK && !result->unchanged)
        search(&s);
    free(s.start_state);
    free(s.end_state);
    state_sum_close(&s.sum);
    free(s.open_fields);
    run_close(&s.run);
    return status;
}
