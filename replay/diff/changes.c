#include "replay/diff/changes.h"

#include <stdlib.h>

#include "replay/diff/log_reader.h"

void changes_clear(struct value_changes *changes)
{
    changes->count = changes->texts.size = changes->storage.size = 0;
}

void changes_add(struct value_changes *changes, int side, struct slice path, struct slice value,
                 uint64_t line)
{
    struct value_change change = {.order = changes->count++};
    change.lines[side] = line;
    put_slice(&changes->texts, path);
    put_slice(&changes->texts, value);
    put_bytes(&changes->storage, &change, sizeof change);
}

static int by_order(const void *left, const void *right)
{
    const struct value_change *a = left, *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

static int by_path(const void *left, const void *right)
{
    const struct value_change *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : by_order(left, right);
}

/* The texts may move while they grow, so nothing points to them until all are there. */
static void point_to_texts(struct value_changes *changes)
{
    const char *at = (const char *)changes->texts.data;
    for (size_t i = 0; i < changes->count; i++) {
        struct value_change *change = &changes->list[i];
        const char *value = at + strlen(at) + 1;
        change->path = at;
        change->values[change->lines[A] ? A : B] = value;
        at = value + strlen(value) + 1;
    }
}

bool changes_match(struct value_changes *changes)
{
    bool failed = changes->texts.failed || changes->storage.failed;
    if (failed || changes->count == 0) {
        changes->count = 0;
        return !failed;
    }
    struct value_change *list = changes->list = (void *)changes->storage.data;
    point_to_texts(changes);
    /* Sorted, each path has A's values and then B's. */
    qsort(list, changes->count, sizeof *list, by_path);
    for (size_t i = 0, waiting = 0; i < changes->count; i++) {
        if (i > 0 && strcmp(list[i - 1].path, list[i].path) != 0)
            waiting = i;
        if (!list[i].values[A] && list[waiting].values[A]) {
            list[waiting].lines[B] = list[i].lines[B];
            list[waiting++].values[B] = list[i].values[B];
            list[i].values[B] = NULL;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < changes->count; i++) {
        const char *a = list[i].values[A], *b = list[i].values[B];
        if (a && b ? strcmp(a, b) != 0 : a || b)
            list[kept++] = list[i];
    }
    changes->count = kept;
    qsort(list, kept, sizeof *list, by_order);
    return true;
}

void changes_unquote(struct value_changes *changes)
{
    char *texts = (char *)changes->texts.data;
    for (size_t i = 0; i < changes->count; i++) {
        const char **values = changes->list[i].values;
        struct slice bare[2];
        for (int side = A; side <= B; side++)
            bare[side] = slice_unquote(slice_of(values[side] ? values[side] : ""));
        if (values[A] && values[B] && slice_equal(bare[A], bare[B]))
            continue;
        for (int side = A; side <= B; side++) {
            if (values[side]) {
                texts[slice_end(bare[side]) - texts] = '\0';
                values[side] = bare[side].at;
            }
        }
    }
}

void changes_free(struct value_changes *changes)
{
    buffer_free(&changes->texts);
    buffer_free(&changes->storage);
}
