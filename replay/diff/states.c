/* Equal lines are skipped. From the first line that differs, the rest of that turn is read from
 * both dumps and matched by path. A line that is no field counts as a field with an empty path, so
 * such lines are compared too, in their order. */
#include "replay/diff/states.h"

#include "replay/diff/ignore.h"

enum { TURN_MAX_FIELDS = 500000, TURN_MAX_BYTES = 16 << 20 };

struct dump {
    struct log_reader *reader;
    const char *const *patterns;
    struct line_tally *unread, *ignored;
    enum { AT_FIELD, AT_MARK, AT_END } at;
    struct slice path, value;
    struct turn_mark mark;
    bool mark_says_more; /* so its line comes again, as one that is no field */
    bool has_fields;
};

/* Returns false for a line that is ignored. */
static bool take_field(struct dump *dump)
{
    const struct log_reader *reader = dump->reader;
    bool is_field = !reader->unfit && line_is_field(reader->trimmed.at, &dump->path, &dump->value);
    dump->at = AT_FIELD;
    dump->has_fields |= is_field;
    if (is_field ? ignores_path(dump->patterns, dump->path)
                 : ignores_line(dump->patterns, reader->line)) {
        line_tally_add(dump->ignored, reader->number);
        return false;
    }
    if (!is_field) {
        dump->path = slice_of("");
        dump->value = reader->trimmed;
        line_tally_add(dump->unread, reader->number);
    }
    return true;
}

static void step(struct dump *dump)
{
    if (dump->at == AT_MARK && dump->mark_says_more && take_field(dump))
        return;
    while (log_read(dump->reader)) {
        dump->at = AT_MARK;
        if (line_is_mark(dump->reader->trimmed.at, &dump->mark, &dump->mark_says_more) ||
            take_field(dump))
            return;
    }
    dump->at = AT_END;
}

static void step_both(struct dump *dumps)
{
    step(&dumps[A]);
    step(&dumps[B]);
}

static void give_verdict(struct states_diff *diff, enum states_verdict verdict,
                         const struct turn_mark *turn, const uint64_t lines[2])
{
    if (diff->verdict != STATES_SAME && diff->verdict <= verdict)
        return;
    diff->verdict = verdict;
    diff->turn = *turn;
    memcpy(diff->lines, lines, sizeof diff->lines);
}

/* Adds the fields up to the next mark. A turn past the limits is taken a part at a time. */
static void gather(struct dump *dump, int side, struct value_changes *changes)
{
    size_t byte_limit = changes->texts.size + TURN_MAX_BYTES;
    for (int count = 0;
         dump->at == AT_FIELD && count < TURN_MAX_FIELDS && changes->texts.size < byte_limit;
         count++) {
        changes_add(changes, side, dump->path, dump->value, dump->reader->number);
        step(dump);
    }
}

/* Returns false if memory ran out. */
static bool compare_rest_of_turn(struct dump *dumps, const struct turn_mark *turn,
                                 struct states_diff *diff)
{
    struct value_changes *changes = &diff->changes;
    uint64_t first_line = dumps[A].reader->number;
    changes_clear(changes);
    gather(&dumps[A], A, changes);
    gather(&dumps[B], B, changes);
    diff->compared = true;
    if (!changes_match(changes))
        return false;
    if (changes->count == 0)
        line_tally_add(&diff->reordered, first_line);

    size_t fields = 0;
    for (size_t i = 0; i < changes->count; i++) {
        struct value_change change = changes->list[i];
        for (int side = A; side <= B && !*change.path && diff->verdict == STATES_SAME; side++)
            if (change.values[side])
                shown_line_set(&diff->unread_pair[side], change.lines[side],
                               slice_of(change.values[side]));
        if (*change.path)
            changes->list[fields++] = change;
        else
            give_verdict(diff, STATES_UNREAD, turn, change.lines);
    }
    changes->count = fields;
    if (fields > 0)
        give_verdict(diff, STATES_FIELDS, turn, changes->list[0].lines);
    return true;
}

static void skip_lone_turn(struct dump *dump, struct line_tally *lone_turns)
{
    line_tally_add(lone_turns, dump->reader->number);
    do
        step(dump);
    while (dump->at == AT_FIELD);
}

/* Both dumps are at a mark, or one is at its end. Returns false when there is no more to compare.
 */
static bool next_shared_turn(struct dump *dumps, struct turn_mark *turn, struct states_diff *diff)
{
    while (dumps[A].at == AT_MARK && dumps[B].at == AT_MARK) {
        int order = turn_mark_order(&dumps[A].mark, &dumps[B].mark);
        if (order == 0) {
            *turn = dumps[A].mark;
            diff->turns++;
            if (!slice_equal(dumps[A].reader->line, dumps[B].reader->line))
                line_tally_add(&diff->remarked, dumps[A].reader->number);
            step_both(dumps);
            return true;
        }
        int behind = order < 0 ? A : B;
        skip_lone_turn(&dumps[behind], &diff->lone_turns[behind]);
    }
    for (int side = A; side <= B; side++) {
        uint64_t lines[2] = {0};
        lines[side] = dumps[side].reader->number;
        if (dumps[side].at == AT_MARK)
            give_verdict(diff, STATES_LENGTH, &dumps[side].mark, lines);
    }
    return false;
}

static bool compare(struct dump *dumps, struct states_diff *diff)
{
    const struct dump *a = &dumps[A], *b = &dumps[B];
    struct turn_mark turn = {0};
    step_both(dumps);
    while (diff->verdict != STATES_FIELDS) {
        if (a->at != AT_FIELD && b->at != AT_FIELD) {
            if (!next_shared_turn(dumps, &turn, diff))
                break;
        } else if (a->at == b->at && slice_equal(a->path, b->path) &&
                   slice_equal(a->value, b->value)) {
            diff->compared |= a->path.size > 0;
            if (!slice_equal(a->reader->line, b->reader->line))
                line_tally_add(&diff->respaced, a->reader->number);
            step_both(dumps);
        } else if (!compare_rest_of_turn(dumps, &turn, diff)) {
            return false;
        }
    }
    return true;
}

enum karst_status states_compare(struct log_reader readers[2], const char *const *ignored,
                                 struct states_diff *diff, struct karst_error *error)
{
    *diff = (struct states_diff){0};
    struct dump dumps[2];
    for (int side = A; side <= B; side++)
        dumps[side] = (struct dump){.reader = &readers[side],
                                    .patterns = ignored,
                                    .unread = &diff->unread[side],
                                    .ignored = &diff->ignored[side]};
    if (!compare(dumps, diff))
        return fail_memory(error);
    enum karst_status status = log_status(readers, 2, error);
    for (int side = A; side <= B && status == KARST_OK; side++)
        if (!dumps[side].has_fields && dumps[side].at == AT_END && diff->verdict != STATES_UNREAD)
            status = fail(error, KARST_REFUSED,
                          "%s holds no fields. A field is a line such as players[1].hp=17; "
                          "`karst replay FILE --fields` prints them, and --logs compares any text",
                          readers[side].path);
    if (status == KARST_OK && diff->verdict == STATES_SAME && !diff->compared &&
        diff->ignored[A].count == 0)
        return fail(error, KARST_REFUSED, "%s and %s have no field to compare in any turn of both",
                    readers[A].path, readers[B].path);
    return status;
}

void states_diff_free(struct states_diff *diff)
{
    changes_free(&diff->changes);
}
