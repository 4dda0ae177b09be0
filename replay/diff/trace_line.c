#include "replay/diff/trace_line.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

static const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static struct slice trimmed(const char *start, const char *end)
{
    start = skip_blanks(start);
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return (struct slice){start, (size_t)max64(0, end - start)};
}

enum karst_status line_read(struct lines *lines, const char *path, char **line,
                            struct karst_error *error)
{
    enum line_state state = lines_next(lines);
    *line = state == LINE_READY ? text_trim(lines->line) : NULL;
    if (lines->number == 1 && *line && strcmp(*line, "\x89KARST") == 0)
        return fail(error, KARST_REFUSED,
                    "%s is a recording; karst replay --trace or --fields prints what to compare",
                    path);
    if (state == LINE_UNFIT)
        return fail(error, KARST_REFUSED, "%s:%" PRIu64 ": %s", path, lines->number, lines->fault);
    if (state == LINE_END && lines->fault)
        return fail(error, KARST_SYSTEM, "%s: %s", path, lines->fault);
    return KARST_OK;
}

bool line_is_mark(const char *line, int64_t *turn)
{
    if (line[0] != '#')
        return false;
    const char *word = skip_blanks(line + 1);
    if (strncasecmp(word, "turn", strlen("turn")) != 0)
        return false;
    const char *number = skip_blanks(word + strlen("turn"));
    size_t digits = strspn(number, "0123456789");
    if (digits == 0 || digits > 18)
        return false;
    *turn = strtoll(number, NULL, 10);
    return true;
}

bool line_is_draw(const char *line, struct draw_line *draw)
{
    const char *open = line + strcspn(line, "(=@" BLANKS);
    if (*open != '(' || !(isalpha((unsigned char)line[0]) || line[0] == '_'))
        return false;
    /* Arguments may hold brackets of their own. */
    const char *close = strchr(open, ')');
    while (close && *skip_blanks(close + 1) != '=')
        close = strchr(close + 1, ')');
    const char *at = close ? strchr(close, '@') : NULL;
    if (!at)
        return false;

    const char *function = skip_blanks(at + 1);
    draw->call = (struct slice){line, (size_t)(close + 1 - line)};
    draw->result = trimmed(skip_blanks(close + 1) + 1, at);
    draw->function = (struct slice){function, strcspn(function, "(" BLANKS)};
    return draw->result.size > 0 && draw->function.size > 0;
}

bool line_is_field(const char *line, struct slice *path, struct slice *value)
{
    const char *equals = strchr(line, '=');
    if (!equals || line[0] == '#')
        return false;
    *path = trimmed(line, equals);
    *value = trimmed(equals + 1, equals + strlen(equals));
    return path->size > 0;
}
