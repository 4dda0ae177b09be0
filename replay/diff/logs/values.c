#include "replay/diff/logs/values.h"

#include "replay/diff/ignore.h"
#include "replay/diff/logs/blocks.h"
#include "replay/diff/logs/syntax.h"

/* Past these, the rest of a line is one value, and so is a deeper bracket. */
enum { VALUES_MAX = 32768, NESTING_MAX = 24 };

/* A bracket that has a name, because it is the value of a key or is inside one that is. */
struct container {
    size_t path_size, values_before;
    const char *start;
    size_t items;
};

struct splitter {
    struct log_values *values;
    struct value_rules rules;
    const char *at;
    const char *kept; /* The line up to here is in the essence, or is ignored. */
    const char *first_ignored;
    bool has_keys;

    /* The scope, then the names of the open containers, and then the name of one value. */
    char path[BLOCK_PATH_SIZE + VALUE_KEY_MAX];
    size_t scope_size, path_size;
    struct container open[NESTING_MAX];
    int depth;
    size_t columns;
    struct slice last_word;
};

/* ---- Names ----------------------------------------------------------------------------------- */

static void name_append(struct splitter *s, struct slice part)
{
    size_t room = s->scope_size + VALUE_KEY_MAX - s->path_size;
    size_t size = part.size < room ? part.size : room;
    memcpy(s->path + s->path_size, part.at, size);
    s->path_size += size;
}

static void name_append_number(struct splitter *s, size_t number)
{
    char digits[24], *end = digits + sizeof digits, *at = end;
    do
        *--at = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    name_append(s, slice_between(at, end));
}

static void name_by_key(struct splitter *s, struct slice key)
{
    s->path_size = s->depth > 0 ? s->open[s->depth - 1].path_size : s->scope_size;
    if (s->depth > 0)
        name_append(s, slice_of("."));
    name_append(s, key);
}

static void name_by_place(struct splitter *s)
{
    if (s->depth == 0) {
        name_by_key(s, slice_of("column"));
        name_append_number(s, ++s->columns);
        return;
    }
    struct container *container = &s->open[s->depth - 1];
    s->path_size = container->path_size;
    name_append(s, slice_of("["));
    name_append_number(s, container->items++);
    name_append(s, slice_of("]"));
}

static bool name_is_ignored(const struct splitter *s)
{
    return ignores_path(s->rules.ignored, (struct slice){s->path, s->path_size});
}

/* ---- Values ---------------------------------------------------------------------------------- */

static void keep_until(struct splitter *s, const char *end)
{
    put_bytes(&s->values->essence, s->kept, (size_t)(end - s->kept));
    s->kept = end;
}

static void leave_out(struct splitter *s, const char *start, const char *end)
{
    keep_until(s, start);
    s->kept = s->at = end;
    if (s->values->ignored_count++ == 0)
        s->first_ignored = start;
}

static void add_value(struct splitter *s, struct slice text, struct slice label)
{
    struct log_values *values = s->values;
    struct log_value value = {values->keys.size, text, label};
    put_slice(&values->keys, slice_between(s->path + s->scope_size, s->path + s->path_size));
    put_bytes(&values->storage, &value, sizeof value);
    values->count++;
    s->at = slice_end(text);
}

/* Takes what has just been named. It begins at `value`, or with its key at `start`. */
static void take_named(struct splitter *s, const char *start, const char *value, const char *end)
{
    bool is_container = syntax_is_container(value);
    if (is_container && (name_is_ignored(s) || s->depth == NESTING_MAX))
        end = syntax_container_end(value);
    if (name_is_ignored(s)) {
        leave_out(s, start, end);
    } else if (is_container && s->depth < NESTING_MAX) {
        s->open[s->depth++] = (struct container){
            .path_size = s->path_size, .values_before = s->values->count, .start = value};
        s->at = value + 1;
    } else {
        add_value(s, slice_between(value, end), (struct slice){0});
    }
}

static void take_keyed(struct splitter *s, struct slice key, const char *after_sign)
{
    const char *value = skip_blanks(after_sign), *end = value;
    bool spaced = value > after_sign || is_blank(after_sign[-2]);
    if (!syntax_is_container(value))
        end = syntax_value_end(value, spaced, s->depth > 0);
    s->has_keys = true;
    name_by_key(s, key);
    take_named(s, s->at, value, end);
}

static void close_container(struct splitter *s)
{
    const struct container *container = &s->open[--s->depth];
    struct slice whole = slice_between(container->start, ++s->at);
    s->path_size = container->path_size;
    if (s->values->count == container->values_before && s->kept <= container->start)
        add_value(s, whole, (struct slice){0});
}

static void take_word(struct splitter *s)
{
    struct slice word = slice_between(s->at, syntax_word_end(s->at)), label = {0};
    bool is_number = syntax_is_number(word.at);
    if (is_number && !is_one_of(*word.at, "$#") && s->last_word.size > 0 &&
        slice_end(s->last_word) + strspn(slice_end(s->last_word), " \t(") == word.at)
        label = s->last_word;
    s->last_word = is_letter(*word.at) && !is_number ? word : (struct slice){0};

    if (label.size > 0)
        name_by_key(s, label);
    bool ignored = label.size > 0 && name_is_ignored(s);
    if (syntax_is_time(word.at))
        name_by_key(s, slice_of("time"));
    else
        name_by_place(s);
    if (ignored || name_is_ignored(s))
        leave_out(s, word.at, slice_end(word));
    else
        add_value(s, word, label);
}

static void split_line(struct splitter *s)
{
    struct slice key;
    const char *after_sign = syntax_long_key(s->at = skip_blanks(s->at), &key);
    if (after_sign)
        take_keyed(s, key, after_sign);
    while (*(s->at += strspn(s->at, SYNTAX_SEPARATORS ":="))) {
        if (s->values->count >= VALUES_MAX) {
            s->depth = 0;
            name_by_key(s, slice_of("rest"));
            add_value(s, slice_of(s->at), (struct slice){0});
        } else if ((after_sign = syntax_key(s->at, &key))) {
            take_keyed(s, key, after_sign);
        } else if (s->depth > 0 && is_one_of(*s->at, ")]}")) {
            close_container(s);
        } else if (s->depth > 0) {
            const char *end = syntax_value_end(s->at, false, true);
            name_by_place(s);
            take_named(s, s->at, s->at, end);
        } else if (is_one_of(*s->at, SYNTAX_OPENERS SYNTAX_CLOSERS)) {
            s->at++;
        } else {
            take_word(s);
        }
    }
    keep_until(s, s->at);
}

static void split_row(struct splitter *s, struct slice row)
{
    const struct log_table *table = s->rules.table;
    size_t name_at = 0;
    s->values->is_unordered = table->header.size > 0;
    for (struct slice cell; table_take_cell(&row, table->separator, &cell);) {
        struct slice name = slice_of("");
        if (name_at < table->header.size)
            name = slice_of((const char *)table->header.data + name_at);
        name_at += name.size + 1;
        name_by_place(s);
        if (name.size > 0)
            name_by_key(s, name);
        if (name_is_ignored(s)) {
            s->values->ignored_count++;
            continue;
        }
        cell = slice_unquote(cell);
        if (s->values->count < VALUES_MAX)
            add_value(s, cell, (struct slice){0});
        put_slice(&s->values->essence, cell);
    }
}

/* ---- The essence ----------------------------------------------------------------------------- */

/* Outside quotes, spaces go from around punctuation, and any others become one. Where values may be
 * left out, the commas that stood between values count as spaces. */
static void even_out_spacing(struct buffer *essence, size_t from, bool values_left_out)
{
    char *text = (char *)essence->data, last = ':', quote = 0;
    size_t size = from;
    bool escaped = false, gap = false;
    for (size_t at = from; at < essence->size; at++) {
        char c = text[at];
        if (!quote && (is_blank(c) || (values_left_out && is_one_of(c, ",;|")))) {
            gap = true;
            continue;
        }
        if (gap && !is_one_of(last, ":=,{}[]") && !is_one_of(c, ":=,{}[]"))
            text[size++] = ' ';
        if (!quote && (c == '"' || (c == '\'' && (gap || !is_alphanumeric(last)))))
            quote = c;
        else if (c == quote && !escaped)
            quote = 0;
        escaped = !escaped && c == '\\';
        text[size++] = last = c;
        gap = false;
    }
    essence->size = size;
}

bool values_read(struct log_values *values, const char *line, struct value_rules rules)
{
    values->count = values->ignored_count = 0;
    values->essence.size = values->keys.size = values->storage.size = 0;
    const char *start = skip_blanks(line);
    values->is_unordered = start[0] == '{' && *skip_blanks(start + 1) == '"';

    struct splitter s = {.values = values, .rules = rules, .at = line, .kept = line};
    s.scope_size = s.path_size = strnlen(rules.scope, BLOCK_PATH_SIZE);
    memcpy(s.path, rules.scope, s.scope_size);
    const struct log_table *table = rules.table;
    if (table &&
        (table->separator != ' ' || table_count_cells(slice_of(line), ' ') == table->columns)) {
        split_row(&s, slice_of(line));
    } else {
        split_line(&s);
        /* A line without keys may be a picture, in which every space counts. */
        if (s.has_keys || s.first_ignored)
            even_out_spacing(&values->essence,
                             s.first_ignored == start ? 0 : (size_t)(start - line), *rules.ignored);
    }
    if ((s.scope_size > 0 && ignores_path(rules.ignored, slice_of(rules.scope))) ||
        (!s.has_keys && !table && ignores_line(rules.ignored, slice_of(line)))) {
        values->ignored_count += values->count + 1;
        values->count = values->essence.size = 0;
    }
    values->list = (const void *)values->storage.data;
    return !values->essence.failed && !values->keys.failed && !values->storage.failed;
}

void values_free(struct log_values *values)
{
    buffer_free(&values->essence);
    buffer_free(&values->keys);
    buffer_free(&values->storage);
}
