#include "cli/base/ini.h"

#include <ini.h>
#include <inttypes.h>
#include <string.h>

struct reading {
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

/* inih takes short lines of ASCII spacing, reads an indented one as going on from the last, and
 * finds comments even inside quotes. So it gets each line tidied, and without its value. */
static char *feed(char *room, int size, void *context)
{
    struct reading *reading = context;
    struct lines *lines = reading->lines;
    if (reading->status != KARST_OK)
        return NULL;
    enum line_state state = lines_next(lines);
    if (lines->fault)
        reading->status = fail(reading->error, KARST_REFUSED, "%s", lines->fault);
    else if (lines->bytes > INI_MAX_BYTES)
        reading->status = fail(reading->error, KARST_REFUSED, "a settings file is 1 MiB at most");
    if (state != LINE_READY || reading->status != KARST_OK)
        return NULL;

    char *mark = lines->line + strcspn(lines->line, "=:#;");
    bool assigns = *mark == '=' || *mark == ':';
    reading->value = assigns ? bare_value(mark + 1) : mark;
    *mark = '\0';
    text_tidy(lines->line);
    struct karst_text text = text_over(room, (size_t)size);
    karst_say(&text, "%.100s%s", lines->line, assigns ? "=" : "");
    return room;
}

static int handle(void *context, const char *section, const char *key, const char *value)
{
    (void)value;
    struct reading *reading = context;
    char name[64];
    struct karst_text text = TEXT(name);
    karst_say(&text, "%s", section);
    struct ini_entry entry = {text_trim(name), key, reading->value, reading->lines->number};
    reading->status = reading->visit(reading->context, &entry, reading->error);
    return 1;
}

enum karst_status ini_read(struct lines *lines, const char *name, ini_visitor *visit, void *context,
                           struct karst_error *error)
{
    struct reading reading = {lines, visit, context, KARST_OK, error, NULL};
    int bad_line = ini_parse_stream(feed, &reading, handle, &reading);
    if (bad_line != 0)
        return fail(error, KARST_REFUSED, "%s:%d: write KEY = VALUE, [GAME] or # and a comment",
                    name, bad_line);
    if (reading.status != KARST_OK)
        error_prefix(error, "%s:%" PRIu64, name, lines->number ? lines->number : 1);
    return reading.status;
}
