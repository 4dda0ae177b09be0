#include "cli/base/ini.h"

#include <ini.h>
#include <inttypes.h>
#include <string.h>

struct ini_reader {
    struct lines *lines;
    ini_visitor *visit;
    void *context;
    enum karst_status status;
    struct karst_error *error;
    char *value; /* of the line that inih has now */
};

/* Cuts the comment off a value, or takes it out of its quotes. */
static char *bare_value(char *value)
{
    value = text_trim(value);
    for (char *close = value;
         (*value == '"' || *value == '\'') && (close = strchr(close + 1, *value));) {
        char *after = close + 1;
        while (text_space(after))
            after += text_space(after);
        if (!*after || *after == '#' || *after == ';') {
            *close = '\0';
            return value + 1;
        }
    }
    value[strcspn(value, "#;")] = '\0';
    return text_trim(value);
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

    char *mark = lines->line + strcspn(lines->line, "=:#;");
    bool assigns = *mark == '=' || *mark == ':';
    reader->value = assigns ? bare_value(mark + 1) : mark;
    *mark = '\0';
    text_tidy(lines->line);
    struct karst_text text = text_over(room, (size_t)size);
    karst_say(&text, "%.100s%s", lines->line, assigns ? "=" : "");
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
    reader->status = reader->visit(reader->context, &entry, reader->error);
    return 1;
}

enum karst_status ini_read(struct lines *lines, const char *name, ini_visitor *visit, void *context,
                           struct karst_error *error)
{
    struct ini_reader reader = {lines, visit, context, KARST_OK, error, NULL};
    int bad_line = ini_parse_stream(next_line, &reader, on_entry, &reader);
    if (bad_line != 0)
        return fail(error, KARST_REFUSED, "%s:%d: write KEY = VALUE, [GAME] or # and a comment",
                    name, bad_line);
    if (reader.status != KARST_OK)
        error_prefix(error, "%s:%" PRIu64, name, lines->number ? lines->number : 1);
    return reader.status;
}
