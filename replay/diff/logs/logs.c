/* Lines that are equal byte for byte are passed over where they lie in the readers' buffers, and
 * only the others are split into values. */
#include "replay/diff/logs/logs.h"

#include "replay/diff/logs/overlap.h"

enum { INSERTION_REACH = 1000 };

struct logs_comparer {
    struct log_side sides[2];
    struct logs_diff *diff;
    bool other_columns; /* the logs are tables whose headers differ */
    bool overlapping;   /* some line has agreed that is not part of a preamble */
};

static void remember(struct logs_diff *diff, uint64_t number, struct slice line)
{
    memmove(diff->before, diff->before + 1, sizeof diff->before - sizeof diff->before[0]);
    shown_line_set(&diff->before[LOGS_CONTEXT - 1], number, line);
}

/* Returns false if the next lines are not equal, or not yet whole. */
static bool skip_equal_lines(struct logs_comparer *c)
{
    struct log_side *a = &c->sides[A], *b = &c->sides[B];
    struct slice text = log_peek(a->reader, LOG_SAMPLE), other = log_peek(b->reader, LOG_SAMPLE);
    struct slice last[LOGS_CONTEXT + 1];
    size_t size = 0;
    uint64_t count = 0;
    for (struct slice rest = text; rest.size > 0; count++) {
        struct slice line = slice_take_line(&rest);
        if (size + line.size >= other.size || memcmp(line.at, other.at + size, line.size + 1) != 0)
            break;
        blocks_take(&a->blocks, line);
        size += line.size + 1;
        line = slice_trim_end(line);
        c->diff->agreed += line.size > 0;
        last[count % COUNT(last)] = line;
    }
    if (count == 0)
        return false;
    for (uint64_t i = count > LOGS_CONTEXT ? count - LOGS_CONTEXT : 0; i < count; i++)
        if (last[i % COUNT(last)].size > 0)
            remember(c->diff, a->reader->number + i + 1, last[i % COUNT(last)]);
    b->blocks = a->blocks;
    log_skip(a->reader, size, count);
    log_skip(b->reader, size, count);
    return true;
}

/* ---- Lines that are not equal ---------------------------------------------------------------- */

static void add_value(struct logs_comparer *c, int side, size_t index, const char *blocks)
{
    const struct log_values *values = &c->sides[side].values, *others = &c->sides[!side].values;
    const struct log_value *value = &values->list[index];
    struct slice key = slice_of(value_key(values, index));
    if (value->label.size > 0 && index < others->count &&
        slice_equal(key, slice_of(value_key(others, index))) &&
        slice_equal(value->label, others->list[index].label))
        key = value->label;
    char path[BLOCK_PATH_SIZE + VALUE_KEY_MAX];
    karst_say((struct karst_text[]){TEXT(path)}, "%s%.*s", blocks, SLICE_ARGS(key));
    changes_add(&c->diff->changes, side, slice_of(path), value->text,
                c->sides[side].reader->number);
}

/* With `whole`, each line is one value, for a difference that is in none of their values. */
static void list_changes(struct logs_comparer *c, bool whole)
{
    struct value_changes *changes = &c->diff->changes;
    char blocks[BLOCK_PATH_SIZE + sizeof "line"];
    struct karst_text text = TEXT(blocks);
    /* A line that opens or closes a block in one log alone must not give the two other paths. */
    const struct log_blocks *a = &c->sides[A].blocks, *b = &c->sides[B].blocks;
    bool by_b = c->sides[A].ended || (!c->sides[B].ended && b->depth > a->depth);
    blocks_say_path(by_b ? b : a, &text);
    if (whole)
        karst_say(&text, "line");

    changes_clear(changes);
    for (int side = A; side <= B; side++) {
        const struct log_side *log = &c->sides[side];
        if (whole && !log->ended)
            changes_add(changes, side, slice_of(blocks), log->reader->line, log->reader->number);
        for (size_t i = 0; !whole && i < log->values.count; i++)
            add_value(c, side, i, blocks);
    }
    c->sides[A].out_of_memory |= !changes_match(changes);
}

/* Whether two texts have the same bytes in any order, spaces aside. */
static bool is_anagram(struct slice a, struct slice b)
{
    int surplus[256] = {0};
    for (size_t i = 0; i < a.size; i++)
        surplus[(uint8_t)a.at[i]]++;
    for (size_t i = 0; i < b.size; i++)
        surplus[(uint8_t)b.at[i]]--;
    for (size_t byte = 0; byte < COUNT(surplus); byte++)
        if (surplus[byte] != 0 && byte != ' ')
            return false;
    return true;
}

static bool split_lines_agree(struct logs_comparer *c)
{
    const struct log_values *a = &c->sides[A].values, *b = &c->sides[B].values;
    if (c->sides[A].ended || c->sides[B].ended)
        return false;
    bool by_name = a->is_unordered && b->is_unordered;
    if (!(by_name && c->other_columns) && slice_equal(values_essence(a), values_essence(b)))
        return true;
    if (!by_name || !is_anagram(values_essence(a), values_essence(b)))
        return false;
    list_changes(c, false);
    return c->diff->changes.count == 0;
}

static bool is_wholly_ignored(const struct log_side *side)
{
    return !side->ended && side->values.count == 0 && side->values.ignored_count > 0;
}

/* Moves a log on to where the other begins. Returns false if neither begins later. */
static bool find_overlap(struct logs_comparer *c)
{
    struct logs_diff *diff = c->diff;
    if (c->overlapping || c->sides[A].ended || c->sides[B].ended)
        return false;
    c->overlapping = true;
    struct log_overlap found = overlap_find(c->sides, UINT64_MAX);
    if (found.line == 0)
        return false;
    struct log_side *earlier = &c->sides[found.side];
    for (; !earlier->ended && earlier->reader->number < found.line; side_next(earlier))
        line_tally_add(&diff->earlier[found.side], earlier->reader->number);
    c->sides[!found.side].blocks = earlier->blocks;
    for (int side = A; side <= B; side++)
        diff->overlap[side] = c->sides[side].reader->number;
    return true;
}

/* Rows that are equal may not agree if they stand under different headers. */
static bool under_other_columns(const struct logs_comparer *c)
{
    const struct log_side *a = &c->sides[A], *b = &c->sides[B];
    return c->other_columns && side_at_row(a) && side_at_row(b) &&
           table_count_cells(a->reader->line, a->table.separator) > 1;
}

/* Whether the logs' present lines agree, or have both ended. Either log may be moved on first. */
static bool lines_agree(struct logs_comparer *c)
{
    struct log_side *a = &c->sides[A], *b = &c->sides[B];
    while (under_other_columns(c) || !slice_equal(a->reader->line, b->reader->line) ||
           a->reader->unfit != b->reader->unfit) {
        side_split(a);
        side_split(b);
        if (split_lines_agree(c)) {
            bool ignores = a->values.ignored_count + b->values.ignored_count > 0;
            if (!slice_equal(a->reader->line, b->reader->line))
                line_tally_add(ignores ? &c->diff->ignored[A] : &c->diff->respaced,
                               a->reader->number);
            c->overlapping |= !is_wholly_ignored(a) && !side_in_preamble(a);
            return true;
        }
        if (is_wholly_ignored(a) || is_wholly_ignored(b)) {
            int side = is_wholly_ignored(a) ? A : B;
            line_tally_add(&c->diff->ignored[side], c->sides[side].reader->number);
            side_next(&c->sides[side]);
        } else if (!find_overlap(c)) {
            return false;
        }
    }
    c->overlapping = c->overlapping || !side_in_preamble(a);
    return true;
}

static void describe_difference(struct logs_comparer *c)
{
    struct logs_diff *diff = c->diff;
    diff->same = false;
    for (int side = A; side <= B; side++) {
        const struct log_reader *reader = c->sides[side].reader;
        if (!c->sides[side].ended)
            shown_line_set(&diff->lines[side], reader->number, reader->line);
    }
    bool unfit = c->sides[A].reader->unfit || c->sides[B].reader->unfit;
    list_changes(c, unfit);
    if (diff->changes.count == 0)
        list_changes(c, true);
    changes_unquote(&diff->changes);
    if (c->sides[A].ended || c->sides[B].ended)
        return;
    struct log_overlap found = overlap_find(c->sides, INSERTION_REACH);
    uint64_t first = diff->lines[found.side].number;
    if (found.line > 0)
        diff->inserted[found.side] = (struct line_tally){(int64_t)(found.line - first), first};
}

static void compare(struct logs_comparer *c)
{
    struct log_side *a = &c->sides[A], *b = &c->sides[B];
    while (!a->out_of_memory && !b->out_of_memory) {
        while (c->overlapping && !c->other_columns && skip_equal_lines(c))
            continue;
        side_next(a);
        side_next(b);
        if (!lines_agree(c)) {
            describe_difference(c);
            return;
        }
        if (a->ended)
            return;
        remember(c->diff, a->reader->number, a->reader->line);
        c->diff->agreed++;
    }
}

enum karst_status logs_compare(struct log_reader readers[2], const char *const *ignored,
                               struct logs_diff *diff, struct karst_error *error)
{
    *diff = (struct logs_diff){.same = true};
    struct logs_comparer c = {.diff = diff};
    sides_begin(c.sides, readers, ignored);
    const struct buffer *a = &c.sides[A].table.header, *b = &c.sides[B].table.header;
    c.other_columns = a->size != b->size || (a->size > 0 && memcmp(a->data, b->data, a->size) != 0);
    compare(&c);
    side_free(&c.sides[A]);
    side_free(&c.sides[B]);
    if (c.sides[A].out_of_memory || c.sides[B].out_of_memory)
        return fail_memory(error);
    enum karst_status status = log_status(readers, 2, error);
    if (status == KARST_OK && diff->same && diff->agreed == 0)
        return fail(error, KARST_REFUSED, "%s and %s hold no lines to compare", readers[A].path,
                    readers[B].path);
    return status;
}

void logs_diff_free(struct logs_diff *diff)
{
    changes_free(&diff->changes);
}
