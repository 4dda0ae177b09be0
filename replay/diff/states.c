/* Equal lines are skipped. From the first line that differs, the rest of that turn is read from
 * both dumps and matched by path. */
#include "replay/diff/states.h"

#include <stdlib.h>
#include <string.h>

enum { A, B, TURN_MAX_FIELDS = 500000, TURN_MAX_BYTES = 16 << 20 };

struct dump {
    const char *path;
    struct lines lines;
    enum { AT_FIELD, AT_MARK, AT_END } at;
    struct slice name, value;
    int64_t turn;
    bool has_content;
};

static enum karst_status step(struct dump *dump, struct karst_error *error)
{
    char *line;
    enum karst_status status;
    while ((status = line_read(&dump->lines, dump->path, &line, error)) == KARST_OK && line) {
        bool is_mark = line_is_mark(line, &dump->turn);
        if (is_mark || line_is_field(line, &dump->name, &dump->value)) {
            dump->at = is_mark ? AT_MARK : AT_FIELD;
            dump->has_content |= !is_mark;
            return KARST_OK;
        }
    }
    dump->at = AT_END;
    return status;
}

static enum karst_status step_both(struct dump *dumps, struct karst_error *error)
{
    enum karst_status status = step(&dumps[A], error);
    return status == KARST_OK ? step(&dumps[B], error) : status;
}

static bool slice_equal(struct slice a, struct slice b)
{
    return a.size == b.size && memcmp(a.at, b.at, a.size) == 0;
}

static void put_slice(struct buffer *text, struct slice slice)
{
    put_bytes(text, slice.at, slice.size);
    put_u8(text, 0);
}

/* Lists the fields up to the next mark, each as a change with only this side's value. A turn past
 * the limits is taken a part at a time. */
static enum karst_status gather(struct dump *dump, int side, struct states_diff *diff,
                                struct karst_error *error)
{
    struct buffer *text = &diff->texts[side];
    enum karst_status status = KARST_OK;
    size_t count = 0;
    text->size = 0;
    while (status == KARST_OK && dump->at == AT_FIELD && count < TURN_MAX_FIELDS &&
           text->size < TURN_MAX_BYTES) {
        put_slice(text, dump->name);
        put_slice(text, dump->value);
        count++;
        status = step(dump, error);
    }
    if (text->failed)
        return fail_memory(error);
    for (const char *at = (const char *)text->data; count > 0; count--) {
        struct state_change change = {.path = at, .order = diff->change_count++};
        change.values[side] = at + strlen(at) + 1;
        at = change.values[side] + strlen(change.values[side]) + 1;
        put_bytes(&diff->storage, &change, sizeof change);
    }
    return diff->storage.failed ? fail_memory(error) : status;
}

static int by_order(const void *left, const void *right)
{
    const struct state_change *a = left, *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

static int by_path(const void *left, const void *right)
{
    const struct state_change *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : by_order(left, right);
}

/* Sorted, each path has A's values and then B's. The Nth of one goes with the Nth of the other. */
static void match_up(struct states_diff *diff)
{
    struct state_change *changes = diff->changes = (void *)diff->storage.data;
    qsort(changes, diff->change_count, sizeof *changes, by_path);
    for (size_t i = 0, waiting = 0; i < diff->change_count; i++) {
        if ((i > 0 && strcmp(changes[i - 1].path, changes[i].path) != 0))
            waiting = i;
        if (!changes[i].values[A] && changes[waiting].values[A]) {
            changes[waiting++].values[B] = changes[i].values[B];
            changes[i].values[B] = NULL;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < diff->change_count; i++) {
        const char *a = changes[i].values[A], *b = changes[i].values[B];
        if (a && b ? strcmp(a, b) != 0 : a || b)
            changes[kept++] = changes[i];
    }
    diff->change_count = kept;
    qsort(changes, kept, sizeof *changes, by_order);
}

static enum karst_status compare_rest_of_turn(struct dump *dumps, struct states_diff *diff,
                                              struct karst_error *error)
{
    diff->storage.size = 0;
    enum karst_status status = gather(&dumps[A], A, diff, error);
    if (status == KARST_OK)
        status = gather(&dumps[B], B, diff, error);
    if (status == KARST_OK)
        match_up(diff);
    diff->same = diff->change_count == 0;
    return status;
}

static enum karst_status compare(struct dump *dumps, struct states_diff *diff,
                                 struct karst_error *error)
{
    const struct dump *a = &dumps[A], *b = &dumps[B];
    enum karst_status status = step_both(dumps, error);
    while (status == KARST_OK && diff->same && (a->at != AT_END || b->at != AT_END)) {
        if (a->at == AT_FIELD && b->at == AT_FIELD && slice_equal(a->name, b->name) &&
            slice_equal(a->value, b->value)) {
            status = step_both(dumps, error);
        } else if (a->at == AT_FIELD || b->at == AT_FIELD) {
            status = compare_rest_of_turn(dumps, diff, error);
        } else if (a->at == b->at && a->turn == b->turn) {
            diff->turn = a->turn;
            diff->turns++;
            status = step_both(dumps, error);
        } else {
            diff->same = false;
            diff->lacking = a->at == AT_END || (b->at == AT_MARK && b->turn < a->turn) ? A : B;
            diff->turn = dumps[!diff->lacking].turn;
        }
    }
    diff->turns -= diff->change_count > 0 && diff->turns > 0;
    return status;
}

enum karst_status states_compare(const char *path_a, const char *path_b, struct states_diff *diff,
                                 struct karst_error *error)
{
    *diff = (struct states_diff){.same = true, .turn = NO_TURN, .lacking = -1};
    struct dump dumps[2] = {{.path = path_a}, {.path = path_b}};
    enum karst_status status = KARST_OK;
    for (int side = A; side <= B && status == KARST_OK; side++)
        status = lines_open(&dumps[side].lines, dumps[side].path, error);
    if (status == KARST_OK)
        status = compare(dumps, diff, error);
    for (int side = A; side <= B; side++) {
        if (status == KARST_OK && !dumps[side].has_content && dumps[side].at == AT_END)
            status = fail(error, KARST_REFUSED,
                          "%s holds no fields. A field is a line such as players[1].hp=17; "
                          "`karst replay FILE --fields` prints them",
                          dumps[side].path);
        lines_close(&dumps[side].lines);
    }
    return status;
}

void states_diff_free(struct states_diff *diff)
{
    buffer_free(&diff->texts[A]);
    buffer_free(&diff->texts[B]);
    buffer_free(&diff->storage);
}
