/* Splits a line of a log into named values.
 *
 *     C000  JMP $C5F5   A:00 PPU:  0, 21     column1, column2, column3, A and PPU
 *     [12:00:01] Game ID: 7                  time, column1 and ID
 *     {"hero": {"pos": [3, 4]}}              hero.pos[0] and hero.pos[1]
 *     12,orc,7                               the names in the table's header
 *
 * Whether two lines agree does not rest on how well they were split. It is decided by `essence`,
 * which is all of the line but for what is ignored and for spacing. */
#ifndef REPLAY_DIFF_LOGS_VALUES_H
#define REPLAY_DIFF_LOGS_VALUES_H

#include "replay/diff/logs/table.h"

enum { VALUE_KEY_MAX = 200 };

struct log_value {
    size_t key_at;      /* in `keys` */
    struct slice text;  /* in the line */
    struct slice label; /* for a number without a key, the word before it, as in "frame 12" */
};

struct log_values {
    const struct log_value *list; /* of those that are not ignored */
    size_t count, ignored_count;
    bool is_unordered; /* it is a JSON object, or a row under a header */
    struct buffer essence;
    struct buffer keys, storage;
};

/* What a line is read by. `scope` is as blocks_say_scope() gives it. */
struct value_rules {
    const struct log_table *table; /* or NULL */
    const char *const *ignored;
    const char *scope;
};

/* The values point into the line. Returns false if memory ran out. */
bool values_read(struct log_values *values, const char *line, struct value_rules rules);
void values_free(struct log_values *values);

static inline const char *value_key(const struct log_values *values, size_t index)
{
    return (const char *)values->keys.data + values->list[index].key_at;
}

static inline struct slice values_essence(const struct log_values *values)
{
    return (struct slice){values->essence.size ? (const char *)values->essence.data : "",
                          values->essence.size};
}

#endif
