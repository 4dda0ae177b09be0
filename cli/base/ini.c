#include "cli/base/ini.h"

#include <ini.h>
#include <inttypes.h>
#include <string.h>

#include "core/spelling.h"

struct ini_reader {
    struct lines *lines;
    struct ini_visitor visitor;
    bool has_entry;
    enum karst_status status;
    struct karst_error *error;
    char *value; /* of the line that inih has now */
};

/* Cuts the comment off a value, or takes it out of its quotes. A straight quote is closed only by
 * its like, and any other by any quote. */
static char *bare_value(char *value)
{
    value = text_trim(value);
    size_t opening = spelling_quote(value);
    for (char *close = value + opening; opening && *close; close++) {
        size_t closing = opening > 1 ? spelling_quote(close) : *close == *value;
        char *after = close + closing;
        while (text_space(after))
            after += text_space(after);
        if (closing && (!*after || *after == '#' || *after == ';')) {
            *close = '\0';
            return value + opening;
        }
    }
    value[strcspn(value, "#;")] = '\0';
    return text_trim(value);
}

/* Comments, rules such as "-----", and titles say nothing. */
static bool says_nothing(const struct ini_reader *reader, const char *line)
{
    char words[TEXT_MAX_LINE + 1];
    struct karst_text text = TEXT(words);
    karst_say(&text, "%.*s", (int)strcspn(line, "#;"), line);
    const char *start = text_trim(words);
    if (*start == '[')
        return false;
    bool may_be_title = !reader->has_entry && (*start == '=' || !strchr(start, '='));
    return spelling_same(start, "") || strncmp(start, "//", 2) == 0 ||
           (may_be_title && reader->visitor.is_title && reader->visitor.is_title(start));
}

/* inih needs short lines with ASCII spaces, reads an indented line as a continuation, and finds
 * comments even inside quotes. So each line is tidied, and passed to it without its value. */
static char *next_line(char *room, int size, void *context)
{
    struct ini_reader *reader = context;
    struct lines *lines = reader->lines;
    if (reader->status != KARST_OK)
        return NULL;
    enum line_state state = lines_next(lines);
    if (lines->fault)
        reader->status = fail(reader->error, KARST_REFUSED, "%s", lines->fault);
    else if (lines->bytes > INI_MAX_BYTES)
        reader->status = fail(reader->error, KARST_REFUSED, "a settings file is 1 MiB at most");
    if (state != LINE_READY || reader->status != KARST_OK)
        return NULL;

    char *line = text_trim(lines->line);
    if (says_nothing(reader, line))
        *line = '\0';
    char *mark = line + strcspn(line, *line == '[' ? "#;" : "=:#;");
    bool assigns = *mark == '=' || *mark == ':';
    reader->value = assigns ? bare_value(mark + 1) : mark;
    *mark = '\0';
    text_tidy(line);
    struct karst_text text = text_over(room, (size_t)size);
    karst_say(&text, "%.100s%s", line, assigns ? "=" : "");
    return room;
}

static int on_entry(void *context, const char *section, const char *key, const char *value)
{
    (void)value;
    struct ini_reader *reader = context;
    char name[64];
    struct karst_text text = TEXT(name);
    karst_say(&text, "%s", section);
    struct ini_entry entry = {text_trim(name), key, reader->value, reader->lines->number};
    reader->has_entry = true;
    reader->status = reader->visitor.visit(reader->visitor.context, &entry, reader->error);
    return 1;
}

enum karst_status ini_read(struct lines *lines, const char *name, struct ini_visitor visitor,
                           struct karst_error *error)
{
    struct ini_reader reader = {.lines = lines, .visitor = visitor, .error = error};
    int bad_line = ini_parse_stream(next_line, &reader, on_entry, &reader);
    if (bad_line != 0)
        return fail(error, KARST_REFUSED, "%s:%d: write KEY = VALUE, [GAME] or # and a comment",
                    name, bad_line);
    if (reader.status != KARST_OK)
        error_prefix(error, "%s:%" PRIu64, name, lines->number ? lines->number : 1);
    return reader.status;
}
