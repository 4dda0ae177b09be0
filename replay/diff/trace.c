/* Each trace is read through a window, and equal lines are skipped. At a difference, the draws up
 * to the next turn mark that both traces have are aligned. If the windows hold no such mark, all of
 * their draws are. */
#include "replay/diff/trace.h"

#include <stdlib.h>
#include <string.h>

#include "replay/diff/trace_align.h"

enum { A, B, UNPAIRED_MAX = 65536 };

/* After this many equal results in a row, the two engines' dice are taken to be in step again. */
enum { RESYNC_LENGTH = 32 };

/* The position of a turn mark. A turn number lower than the last begins another game. */
struct turn_place {
    int64_t game, turn;
};

/* A draw, or a turn mark if it has no site. */
struct trace_entry {
    struct token token;
    struct trace_site *site;
    struct turn_place place;
    int64_t index;
    uint64_t line;
};

struct window {
    const char *path;
    struct lines lines;
    bool ended;
    int64_t draws;
    struct turn_place place; /* of the last line read */

    /* Rings that hold entries `head` up to `tail`. Text is kept only while it may yet be shown. */
    uint64_t head, tail;
    struct trace_entry entries[ALIGN_WINDOW];
    char texts[ALIGN_WINDOW][TRACE_LINE_SHOWN + 1];
    struct token stretch[ALIGN_WINDOW];
};

struct trace_comparer {
    struct window windows[2];
    const char *const *ignored;
    struct trace_sites *sites;
    struct trace_diff *diff;
    struct aligner *aligner;

    int64_t place;   /* steps of the alignment so far */
    int64_t next_a;  /* the index in A after its last draw that was aligned */
    bool shifted;    /* some draw has had no partner */
    int resync_left; /* equal results still to come before a changed one is a fault of its own */
    struct unpaired_draw unpaired[UNPAIRED_MAX];
    size_t unpaired_count;
};

/* ---- Reading --------------------------------------------------------------------------------- */

static struct trace_entry *entry_at(struct window *window, uint64_t at)
{
    return &window->entries[at % ALIGN_WINDOW];
}

static bool is_ignored(const char *const *ignored, struct slice function)
{
    for (; ignored && *ignored; ignored++)
        if (strlen(*ignored) == function.size && memcmp(*ignored, function.at, function.size) == 0)
            return true;
    return false;
}

static void take_line(struct trace_comparer *c, struct window *window, const char *line)
{
    struct trace_entry *entry = entry_at(window, window->tail);
    struct draw_line draw;
    int64_t turn;
    if (line_is_mark(line, &turn)) {
        window->place.game += turn < window->place.turn;
        window->place.turn = turn;
        *entry = (struct trace_entry){.place = window->place};
        window->tail++;
    } else if (line_is_draw(line, &draw)) {
        int64_t index = window->draws++;
        if (is_ignored(c->ignored, draw.function))
            return;
        struct trace_site *site = trace_sites_find(c->sites, draw.function);
        uint64_t call = short_hash(site->order, draw.call.at, draw.call.size);
        struct token token = {call, short_hash(call, draw.result.at, draw.result.size)};
        *entry = (struct trace_entry){token, site, window->place, index, window->lines.number};
        if (c->diff->row_count < TRACE_ROWS) {
            char *text = window->texts[window->tail % ALIGN_WINDOW];
            size_t size = strnlen(line, TRACE_LINE_SHOWN);
            memcpy(text, line, size);
            text[size] = '\0';
        }
        window->tail++;
    }
}

static enum karst_status fill(struct trace_comparer *c, struct window *window, uint64_t wanted,
                              struct karst_error *error)
{
    while (!window->ended && window->tail - window->head < wanted) {
        char *line;
        enum karst_status status = line_read(&window->lines, window->path, &line, error);
        if (status != KARST_OK)
            return status;
        if (line)
            take_line(c, window, line);
        window->ended = !line;
    }
    return KARST_OK;
}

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
        struct window *window = &c->windows[side];
        if (kind == (side == A ? TRACE_EXTRA : TRACE_MISSING))
            continue;
        row->sides[side].line = entry_at(window, window->head)->line;
        memcpy(row->sides[side].text, window->texts[window->head % ALIGN_WINDOW],
               sizeof row->sides[side].text);
    }
}

static void count_unpaired(struct trace_comparer *c)
{
    unpaired_draws_count(c->unpaired, c->unpaired_count, c->diff->counts);
    c->unpaired_count = 0;
}

static void count_difference(struct trace_comparer *c, enum trace_row_kind kind,
                             const struct trace_entry *entry)
{
    struct trace_diff *diff = c->diff;
    int64_t index = kind == TRACE_EXTRA ? c->next_a : entry->index;
    if (diff->same) {
        diff->same = false;
        diff->first = index;
        diff->turn = entry->place.turn;
    }
    if (kind == TRACE_CHANGED) {
        diff->counts[FAULT_CHANGED]++;
        if (c->resync_left > 0)
            diff->knock_on++;
        else
            entry->site->counts[FAULT_CHANGED]++;
        c->resync_left = c->shifted ? RESYNC_LENGTH : 0;
        return;
    }
    if (c->unpaired_count == UNPAIRED_MAX)
        count_unpaired(c);
    c->unpaired[c->unpaired_count++] =
        (struct unpaired_draw){.call = entry->token.call,
                               .whole = entry->token.whole,
                               .place = c->place,
                               .index = index,
                               .turn = entry->place.turn,
                               .site = entry->site,
                               .kind = kind == TRACE_EXTRA ? FAULT_EXTRA : FAULT_MISSING};
    c->shifted = true;
    c->resync_left = RESYNC_LENGTH;
}

/* The next draw, after any turn marks that the other trace lacks. */
static const struct trace_entry *next_draw(struct window *window)
{
    while (!entry_at(window, window->head)->site)
        window->head++;
    return entry_at(window, window->head);
}

static void advance(struct trace_comparer *c, enum align_move move)
{
    struct window *windows = c->windows;
    const struct trace_entry *entry = next_draw(&windows[move == ALIGN_ONLY_B ? B : A]);
    enum trace_row_kind kind = move == ALIGN_ONLY_A ? TRACE_MISSING : TRACE_EXTRA;
    if (move == ALIGN_BOTH)
        kind =
            entry->token.whole == next_draw(&windows[B])->token.whole ? TRACE_EQUAL : TRACE_CHANGED;

    if (kind != TRACE_EQUAL)
        count_difference(c, kind, entry);
    else if (c->resync_left > 0)
        c->resync_left--;
    show_row(c, kind);
    c->place++;
    if (move != ALIGN_ONLY_B)
        c->next_a = entry->index + 1;
    windows[A].head += move != ALIGN_ONLY_B;
    windows[B].head += move != ALIGN_ONLY_A;
}

/* ---- Realigning ------------------------------------------------------------------------------ */

static int64_t place_order(struct turn_place a, struct turn_place b)
{
    return a.game != b.game ? a.game - b.game : a.turn - b.turn;
}

/* The first mark at or after `from` whose turn is `earliest` or later; or the window's tail. */
static uint64_t next_mark(struct window *window, uint64_t from, struct turn_place earliest)
{
    for (; from < window->tail; from++) {
        const struct trace_entry *entry = entry_at(window, from);
        if (!entry->site && place_order(entry->place, earliest) >= 0)
            break;
    }
    return from;
}

/* Finds the first mark that both windows hold. If there is none, a trace that is ahead ends at the
 * first mark that the other has not yet reached. */
static void find_ends(struct window *windows, uint64_t ends[2])
{
    struct turn_place wanted = {0, NO_TURN};
    ends[A] = windows[A].head;
    ends[B] = windows[B].head;
    for (int side = A, agreed = 0; agreed < 2; side = !side) {
        ends[side] = next_mark(&windows[side], ends[side], wanted);
        if (ends[side] == windows[side].tail)
            break;
        struct turn_place found = entry_at(&windows[side], ends[side])->place;
        agreed = place_order(found, wanted) == 0 ? agreed + 1 : 1;
        wanted = found;
        if (agreed == 2)
            return;
    }
    for (int side = A; side <= B; side++) {
        const struct window *other = &windows[!side];
        struct turn_place ahead = {other->place.game, other->place.turn + 1};
        bool waits = !other->ended && other->place.turn != NO_TURN;
        ends[side] =
            waits ? next_mark(&windows[side], windows[side].head, ahead) : windows[side].tail;
    }
}

static struct stretch stretch_until(struct window *window, uint64_t end)
{
    struct stretch stretch = {window->stretch, 0, end == window->tail && !window->ended};
    for (uint64_t at = window->head; at < end; at++)
        if (entry_at(window, at)->site)
            window->stretch[stretch.count++] = entry_at(window, at)->token;
    return stretch;
}

static void realign(struct trace_comparer *c)
{
    uint64_t ends[2];
    find_ends(c->windows, ends);
    struct stretch a = stretch_until(&c->windows[A], ends[A]);
    struct stretch b = stretch_until(&c->windows[B], ends[B]);
    const struct alignment *alignment = aligner_run(c->aligner, a, b);
    c->diff->rough |= !alignment->complete;
    for (int i = 0; i < alignment->count; i++) {
        enum align_move move = alignment->moves[i];
        advance(c, move);
        a.count -= move != ALIGN_ONLY_B;
        b.count -= move != ALIGN_ONLY_A;
    }
    if (a.count == 0)
        c->windows[A].head = ends[A];
    if (b.count == 0)
        c->windows[B].head = ends[B];
}

/* Skips the next line of each trace if the two agree. */
static bool pass_equal(struct trace_comparer *c)
{
    struct window *windows = c->windows;
    if (windows[A].head == windows[A].tail || windows[B].head == windows[B].tail)
        return false;
    const struct trace_entry *a = entry_at(&windows[A], windows[A].head);
    const struct trace_entry *b = entry_at(&windows[B], windows[B].head);
    if (a->site && b->site && a->token.whole == b->token.whole) {
        advance(c, ALIGN_BOTH);
        return true;
    }
    if (a->site || b->site || place_order(a->place, b->place) != 0)
        return false;
    windows[A].head++;
    windows[B].head++;
    return true;
}

static enum karst_status fill_both(struct trace_comparer *c, uint64_t wanted,
                                   struct karst_error *error)
{
    enum karst_status status = fill(c, &c->windows[A], wanted, error);
    return status == KARST_OK ? fill(c, &c->windows[B], wanted, error) : status;
}

static enum karst_status compare(struct trace_comparer *c, struct karst_error *error)
{
    struct window *windows = c->windows;
    enum karst_status status;
    while ((status = fill_both(c, 1, error)) == KARST_OK) {
        if (pass_equal(c))
            continue;
        if (windows[A].head == windows[A].tail && windows[B].head == windows[B].tail)
            break;
        if ((status = fill_both(c, ALIGN_WINDOW, error)) != KARST_OK)
            break;
        realign(c);
    }
    count_unpaired(c);
    return status;
}

/* Refuses a file with no draw and no turn mark, which is probably the wrong file. An empty file is
 * accepted unless both are empty. */
static enum karst_status check_is_trace(const struct window *window, const struct window *other,
                                        struct karst_error *error)
{
    if (window->draws > 0 || window->place.turn != NO_TURN ||
        (window->lines.number == 0 && other->lines.number > 0))
        return KARST_OK;
    return fail(error, KARST_REFUSED,
                "%s holds no draws. A draw is a line such as below(20)=7 @ deal(rules.c:41); "
                "`karst replay FILE --trace` prints them",
                window->path);
}

enum karst_status trace_compare(const char *path_a, const char *path_b, const char *const *ignored,
                                struct trace_sites *sites, struct trace_diff *diff,
                                struct karst_error *error)
{
    *diff = (struct trace_diff){.same = true, .turn = NO_TURN};
    struct trace_comparer *c = calloc(1, sizeof *c);
    if (!c)
        return fail_memory(error);
    c->ignored = ignored;
    c->sites = sites;
    c->diff = diff;
    c->aligner = aligner_new();

    enum karst_status status = c->aligner ? KARST_OK : fail_memory(error);
    for (int side = A; side <= B && status == KARST_OK; side++) {
        struct window *window = &c->windows[side];
        window->path = side == A ? path_a : path_b;
        window->place.turn = NO_TURN;
        status = lines_open(&window->lines, window->path, error);
    }
    if (status == KARST_OK)
        status = compare(c, error);
    for (int side = A; side <= B && status == KARST_OK; side++)
        status = check_is_trace(&c->windows[side], &c->windows[!side], error);

    for (int side = A; side <= B; side++) {
        diff->draws[side] = c->windows[side].draws;
        lines_close(&c->windows[side].lines);
    }
    aligner_free(c->aligner);
    free(c);
    return status;
}
