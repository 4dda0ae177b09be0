/* Each trace is read through a window, and equal draws are skipped, whatever their turns. At a
 * difference, the draws are aligned in the first of these ways that works:
 *
 * 1. Up to the next turn mark that both traces have, if the draws after that agree.
 * 2. All through the windows, with no regard to marks, if most results then agree.
 * 3. Up to that mark all the same. If the windows hold no such mark, all of their draws are.
 *
 * Two marks are taken to be the same if their numbers differ as those of equal draws last did. */
#include "replay/diff/trace.h"

#include <stdlib.h>

enum { UNPAIRED_MAX = 65536, SHORT_WINDOWS = 4000 };

/* After this many equal results in a row, the two engines' dice are taken to be in step again. */
enum { RESYNC_LENGTH = 32 };
/* This many equal draws confirm a turn mark, or a shift of the turns' numbers. */
enum { CONFIRMING_DRAWS = 16 };

/* How far a comparison has got. */
struct trace_progress {
    int64_t place;   /* steps of the alignment so far */
    int64_t next_a;  /* the index in A after its last draw that was aligned */
    bool shifted;    /* some draw has had no partner */
    int resync_left; /* equal results still to come before a changed one is a fault of its own */

    struct turn_place shift;      /* B's turns less A's */
    struct turn_place last_shift; /* the same for the last equal draws */
    int64_t last_shift_run;       /* for how many in a row it has held */
    int64_t unmarked_from;        /* the place before which way 2 is not tried again */
};

struct trace_comparer {
    const char *const *ignored;
    struct trace_sites *sites;
    struct aligner *aligner;
    struct trace_diff *diff;
    struct trace_progress at;
    struct trace_window windows[2];
    struct unpaired_draw unpaired[UNPAIRED_MAX];
    size_t unpaired_count;
};

/* ---- Counting -------------------------------------------------------------------------------- */

/* Until the first difference the rows are the last few that agreed; then they fill up. */
static void show_row(struct trace_comparer *c, enum trace_row_kind kind)
{
    struct trace_diff *diff = c->diff;
    if (diff->row_count == TRACE_ROWS)
        return;
    if (diff->same && diff->row_count == TRACE_CONTEXT)
        memmove(diff->rows, diff->rows + 1, (size_t)--diff->row_count * sizeof diff->rows[0]);
    struct trace_row *row = &diff->rows[diff->row_count++];
    *row = (struct trace_row){.kind = kind};
    for (int side = A; side <= B; side++) {
        struct trace_window *window = &c->windows[side];
        if (kind == (side == A ? TRACE_EXTRA : TRACE_MISSING))
            continue;
        row->sides[side].line = window_at(window, window->head)->line;
        memcpy(row->sides[side].text, window->texts[window->head % ALIGN_WINDOW],
               sizeof row->sides[side].text);
    }
    c->windows[A].keeps_text = c->windows[B].keeps_text = diff->row_count < TRACE_ROWS;
}

static void count_unpaired(struct trace_comparer *c)
{
    unpaired_draws_count(c->unpaired, c->unpaired_count, c->diff->counts);
    c->unpaired_count = 0;
}

static void count_difference(struct trace_comparer *c, enum trace_row_kind kind,
                             const struct trace_entry *entry, struct trace_site *site)
{
    struct trace_diff *diff = c->diff;
    int64_t index = kind == TRACE_EXTRA ? c->at.next_a : entry->index;
    if (diff->same) {
        diff->same = false;
        diff->first = index;
        diff->turn = entry->mark;
    }
    if (kind == TRACE_CHANGED) {
        diff->counts[FAULT_CHANGED]++;
        if (c->at.resync_left > 0)
            diff->knock_on++;
        else
            site->counts[FAULT_CHANGED]++;
        c->at.resync_left = c->at.shifted ? RESYNC_LENGTH : 0;
        return;
    }
    if (c->unpaired_count == UNPAIRED_MAX)
        count_unpaired(c);
    c->unpaired[c->unpaired_count++] =
        (struct unpaired_draw){.call = draw_token(entry).call,
                               .whole = draw_token(entry).whole,
                               .place = c->at.place,
                               .index = index,
                               .turn = entry->place.turn,
                               .site = site,
                               .kind = kind == TRACE_EXTRA ? FAULT_EXTRA : FAULT_MISSING};
    c->at.shifted = true;
    c->at.resync_left = RESYNC_LENGTH;
}

static int64_t place_order(struct turn_place a, struct turn_place b)
{
    return a.game != b.game ? a.game - b.game : a.turn - b.turn;
}

static void follow_shift(struct trace_progress *at, struct turn_place a, struct turn_place b)
{
    if (a.turn == NO_TURN || b.turn == NO_TURN)
        return;
    struct turn_place shift = {b.game - a.game, b.turn - a.turn};
    bool is_first = at->place == 0;
    at->last_shift_run = place_order(shift, at->last_shift) == 0 ? at->last_shift_run + 1 : 1;
    at->last_shift = shift;
    if (is_first || at->last_shift_run >= CONFIRMING_DRAWS)
        at->shift = shift;
}

static void count_equal(struct trace_comparer *c, const struct trace_entry *a,
                        const struct trace_entry *b)
{
    struct trace_diff *diff = c->diff;
    if (c->at.resync_left > 0)
        c->at.resync_left--;
    follow_shift(&c->at, a->place, b->place);
    if (!diff->same)
        return;
    if (a->line_hash != b->line_hash)
        line_tally_add(&diff->reworded, a->line);
    if (strcmp(a->mark.text, b->mark.text) == 0)
        return;
    if (diff->renumbered.count == 0) {
        diff->renumbered_turns[A] = a->mark;
        diff->renumbered_turns[B] = b->mark;
    }
    line_tally_add(&diff->renumbered, a->line);
}

static void advance(struct trace_comparer *c, enum align_move move)
{
    struct trace_window *windows = c->windows;
    const struct trace_entry *a = NULL, *b = NULL;
    if (move != ALIGN_ONLY_B)
        a = window_draw(&windows[A], &windows[A].head);
    if (move != ALIGN_ONLY_A)
        b = window_draw(&windows[B], &windows[B].head);

    enum trace_row_kind kind = a ? TRACE_MISSING : TRACE_EXTRA;
    if (a && b)
        kind = draws_equal(a, b) ? TRACE_EQUAL : TRACE_CHANGED;
    if (kind == TRACE_EQUAL)
        count_equal(c, a, b);
    else if (a || b)
        count_difference(c, kind, a ? a : b, b && (!a || !a->has_function) ? b->site : a->site);
    show_row(c, kind);
    c->at.place++;
    if (a)
        c->at.next_a = a->index + 1;
    windows[A].head += a != NULL;
    windows[B].head += b != NULL;
}

/* ---- Realigning ------------------------------------------------------------------------------ */

/* A side's turn, as A would number it. */
static struct turn_place as_in_a(const struct trace_comparer *c, int side, struct turn_place place)
{
    struct turn_place shift = side == B ? c->at.shift : (struct turn_place){0};
    return (struct turn_place){place.game - shift.game, place.turn - shift.turn};
}

/* The first mark at or after `from` whose turn is `earliest` or later; or the window's tail. */
static uint64_t next_mark(struct trace_comparer *c, int side, uint64_t from,
                          struct turn_place earliest)
{
    struct trace_window *window = &c->windows[side];
    for (; from < window->tail; from++) {
        const struct trace_entry *entry = window_at(window, from);
        if (!entry->site && place_order(as_in_a(c, side, entry->place), earliest) >= 0)
            break;
    }
    return from;
}

/* Finds the first mark that both windows hold. If there is none this returns false, and a trace
 * that is ahead ends at the first mark that the other has not yet reached. */
static bool find_ends(struct trace_comparer *c, uint64_t ends[2])
{
    struct trace_window *windows = c->windows;
    struct turn_place wanted = {INT32_MIN, NO_TURN};
    ends[A] = windows[A].head;
    ends[B] = windows[B].head;
    for (int side = A, agreed = 0;; side = !side) {
        ends[side] = next_mark(c, side, ends[side], wanted);
        if (ends[side] == windows[side].tail)
            break;
        struct turn_place found = as_in_a(c, side, window_at(&windows[side], ends[side])->place);
        agreed = place_order(found, wanted) == 0 ? agreed + 1 : 1;
        wanted = found;
        if (agreed == 2)
            return true;
    }
    for (int side = A; side <= B; side++) {
        const struct trace_window *other = &windows[!side];
        struct turn_place ahead = as_in_a(c, !side, other->place);
        ahead.turn++;
        bool waits = !other->ended && other->place.turn != NO_TURN;
        ends[side] = waits ? next_mark(c, side, windows[side].head, ahead) : windows[side].tail;
    }
    return false;
}

static bool agree_after(struct trace_comparer *c, const uint64_t ends[2])
{
    uint64_t at[2] = {ends[A], ends[B]};
    for (int count = 0; count < CONFIRMING_DRAWS; count++, at[A]++, at[B]++) {
        const struct trace_entry *a = window_draw(&c->windows[A], &at[A]);
        const struct trace_entry *b = window_draw(&c->windows[B], &at[B]);
        if (!a || !b)
            return count > 0 && !a && !b;
        if (!draws_equal(a, b))
            return false;
    }
    return true;
}

/* An alignment of the draws before `ends`. */
struct trace_plan {
    uint64_t ends[2];
    int draws[2];
    const struct alignment *alignment;
};

static void align(struct trace_comparer *c, struct trace_plan *plan)
{
    struct trace_window *a = &c->windows[A], *b = &c->windows[B];
    bool named = window_has_functions(a, plan->ends[A]) && window_has_functions(b, plan->ends[B]);
    struct stretch in_a = window_stretch(a, plan->ends[A], named);
    struct stretch in_b = window_stretch(b, plan->ends[B], named);
    plan->draws[A] = in_a.count;
    plan->draws[B] = in_b.count;
    plan->alignment = aligner_run(c->aligner, in_a, in_b);
}

/* Whether B's window has any of a few runs of A's draws. That is far quicker to learn than that a
 * search finds nothing. Short windows are searched anyway. */
static bool may_share_draws(struct trace_comparer *c)
{
    struct stretch a = window_stretch(&c->windows[A], c->windows[A].tail, false);
    struct stretch b = window_stretch(&c->windows[B], c->windows[B].tail, false);
    for (int x = 1; x + CONFIRMING_DRAWS <= a.count; x += x / 2 + 1)
        for (int y = 0; y + CONFIRMING_DRAWS <= b.count; y++)
            if (a.tokens[x].whole == b.tokens[y].whole &&
                memcmp(&a.tokens[x], &b.tokens[y], CONFIRMING_DRAWS * sizeof *a.tokens) == 0)
                return true;
    return a.count + b.count < SHORT_WINDOWS;
}

static bool results_mostly_agree(const struct trace_comparer *c, const struct trace_plan *plan)
{
    const struct alignment *found = plan->alignment;
    bool closed = c->windows[A].ended && c->windows[B].ended;
    int needless = found->unpaired - (closed ? abs(plan->draws[A] - plan->draws[B]) : 0);
    return found->complete && found->equal > 0 && found->equal >= found->changed + needless;
}

static bool align_unmarked(struct trace_comparer *c, struct trace_plan *plan)
{
    if (c->at.place < c->at.unmarked_from)
        return false;
    *plan = (struct trace_plan){.ends = {c->windows[A].tail, c->windows[B].tail}};
    if (may_share_draws(c)) {
        align(c, plan);
        if (results_mostly_agree(c, plan))
            return true;
    }
    c->at.unmarked_from = c->at.place + ALIGN_WINDOW / 2;
    return false;
}

static void realign(struct trace_comparer *c)
{
    struct trace_plan plan, unmarked;
    window_fill(&c->windows[A]);
    window_fill(&c->windows[B]);
    bool shares_mark = find_ends(c, plan.ends);
    bool uses_marks = plan.ends[A] < c->windows[A].tail || plan.ends[B] < c->windows[B].tail;
    if (uses_marks && !(shares_mark && agree_after(c, plan.ends)) && align_unmarked(c, &unmarked))
        plan = unmarked;
    else
        align(c, &plan);

    c->diff->rough |= !plan.alignment->complete;
    for (int i = 0; i < plan.alignment->count; i++) {
        enum align_move move = plan.alignment->moves[i];
        advance(c, move);
        plan.draws[A] -= move != ALIGN_ONLY_B;
        plan.draws[B] -= move != ALIGN_ONLY_A;
    }
    for (int side = A; side <= B; side++)
        if (plan.draws[side] == 0)
            c->windows[side].head = plan.ends[side];
}

/* ---- Comparing ------------------------------------------------------------------------------- */

/* The next draw, or NULL at the end. The marks before it stay, unless they fill the window. */
static const struct trace_entry *peek_draw(struct trace_window *window)
{
    for (uint64_t at = window->head;; window->head = at) {
        const struct trace_entry *draw = window_draw(window, &at);
        if (draw || window->ended)
            return draw;
    }
}

static void pass_shared_marks(struct trace_comparer *c)
{
    struct trace_window *a = &c->windows[A], *b = &c->windows[B];
    for (; a->head < a->tail && b->head < b->tail; a->head++, b->head++) {
        const struct trace_entry *in_a = window_at(a, a->head), *in_b = window_at(b, b->head);
        if (in_a->site || in_b->site || place_order(in_a->place, as_in_a(c, B, in_b->place)) != 0)
            break;
    }
}

static void compare(struct trace_comparer *c)
{
    for (;;) {
        const struct trace_entry *a = peek_draw(&c->windows[A]), *b = peek_draw(&c->windows[B]);
        if (!a && !b)
            break;
        if (a && b && draws_equal(a, b)) {
            advance(c, ALIGN_BOTH);
        } else {
            pass_shared_marks(c);
            realign(c);
        }
    }
    count_unpaired(c);
}

enum karst_status trace_refuse(const char *path, struct karst_error *error)
{
    return fail(error, KARST_REFUSED,
                "%s holds no draws. A draw is a line such as below(20)=7 @ deal(rules.c:41); "
                "`karst replay FILE --trace` prints them, and --logs compares any text",
                path);
}

enum karst_status trace_compare(struct trace_comparer *c, struct log_reader readers[2],
                                struct trace_diff *diff, struct karst_error *error)
{
    *diff = (struct trace_diff){.same = true};
    c->diff = diff;
    c->at = (struct trace_progress){0};
    aligner_reset(c->aligner);
    for (int side = A; side <= B; side++)
        window_begin(&c->windows[side], (struct trace_input){&readers[side], c->ignored, c->sites,
                                                             &diff->totals[side]});
    compare(c);

    /* Text with no draw and no turn mark is probably the wrong file. */
    enum karst_status status = log_status(readers, 2, error);
    for (int side = A; side <= B && status == KARST_OK; side++)
        if (diff->totals[side].draws == 0 && diff->totals[side].unread.count > 0 &&
            c->windows[side].place.turn == NO_TURN)
            status = trace_refuse(readers[side].path, error);
    return status;
}

struct trace_comparer *trace_comparer_new(const char *const *ignored, struct trace_sites *sites)
{
    struct trace_comparer *comparer = calloc(1, sizeof *comparer);
    if (!comparer || !(comparer->aligner = aligner_new())) {
        free(comparer);
        return NULL;
    }
    comparer->ignored = ignored;
    comparer->sites = sites;
    return comparer;
}

void trace_comparer_free(struct trace_comparer *comparer)
{
    if (comparer)
        aligner_free(comparer->aligner);
    free(comparer);
}
