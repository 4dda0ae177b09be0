/* Matches the named values of two texts by name, and keeps those that differ. */
#ifndef REPLAY_DIFF_CHANGES_H
#define REPLAY_DIFF_CHANGES_H

#include "replay/diff/slice.h"

/* On a side that lacks it, the value is NULL and the line 0. */
struct value_change {
    const char *path, *values[2];
    uint64_t lines[2];
    size_t order;
};

struct value_changes {
    struct value_change *list; /* after changes_match() */
    size_t count;
    struct buffer texts, storage;
};

void changes_clear(struct value_changes *changes);
/* Copies a value in. All of side A's come before side B's. */
void changes_add(struct value_changes *changes, int side, struct slice path, struct slice value,
                 uint64_t line);
/* Pairs the Nth value of a path in A with its Nth in B, and leaves the pairs that differ, in the
 * order in which they were added. Returns false if memory ran out. */
bool changes_match(struct value_changes *changes);
/* Takes the quotes off the values that were kept, except where quotes are the only difference. */
void changes_unquote(struct value_changes *changes);
void changes_free(struct value_changes *changes);

#endif
