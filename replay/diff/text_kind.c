#include "replay/diff/text_kind.h"

#include <sys/stat.h>

#include "replay/diff/logs/syntax.h"
#include "replay/diff/trace_line.h"

enum { DRAW_PREFIX_MAX = 256 };

bool is_text_file(const char *path)
{
    struct stat file;
    const char *dot = strrchr(path, '.');
    if (dot && strcmp(dot, ".karst") == 0)
        return false;
    if (strcmp(path, "-") == 0 || stat(path, &file) != 0)
        return true;
    if (!S_ISREG(file.st_mode))
        return !S_ISDIR(file.st_mode);
    /* A recording whose first bytes are damaged has a zero byte among its first dozen. */
    struct log_reader reader;
    bool is_text = log_open(&reader, path, NULL) == KARST_OK;
    struct slice start = log_peek(&reader, 64);
    is_text = is_text && !memchr(start.at, '\0', (size_t)min64((int64_t)start.size, 12));
    log_close(&reader);
    return is_text;
}

/* In karst's own dumps neither the path nor the value has a space or a key in it. */
static bool is_plain_field(const char *line)
{
    struct slice path, value;
    return line_is_field(line, &path, &value) && !memchr(path.at, ' ', path.size) &&
           !strpbrk(value.at, "=:");
}

/* --traces would pass over any other value in a draw's line, as in "PC:0100 A:03 read(FF00)=12". */
static bool is_plain_draw(const char *line)
{
    struct draw_line draw;
    if (!line_is_draw(line, &draw) || draw.name.at - line > DRAW_PREFIX_MAX)
        return false;
    for (const char *at = line; at < draw.name.at; at++) {
        struct slice key;
        const char *value = at == line || !is_alphanumeric(at[-1]) ? syntax_key(at, &key) : NULL;
        if (value && skip_blanks(value) < draw.name.at && syntax_is_number(skip_blanks(value)))
            return false;
    }
    return !strchr(draw.result.at, '=');
}

static enum text_kind kind_of(struct slice sample)
{
    struct buffer room = {0};
    int64_t marks = 0, draws = 0, fields = 0, others = 0;
    for (struct slice taken; (taken = slice_take_filled_line(&sample)).size > 0;) {
        const char *line = slice_string(slice_trim(taken), &room);
        bool says_more;
        if (line_is_mark(line, &(struct turn_mark){0}, &says_more))
            marks++;
        else if (is_plain_draw(line))
            draws++;
        else if (is_plain_field(line))
            fields++;
        else
            others++;
    }
    buffer_free(&room);
    if (draws > 0 && draws >= fields + others)
        return TEXT_TRACES;
    return marks > 0 && fields > 0 && fields >= 4 * (draws + others) ? TEXT_STATES : TEXT_LOGS;
}

enum text_kind text_kind_of(struct log_reader readers[2])
{
    enum text_kind kind = kind_of(log_peek(&readers[A], LOG_SAMPLE));
    return kind == kind_of(log_peek(&readers[B], LOG_SAMPLE)) ? kind : TEXT_LOGS;
}
