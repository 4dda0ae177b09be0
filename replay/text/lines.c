#include "replay/text/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

void lines_from_fd(struct lines *lines, int fd)
{
    *lines = (struct lines){.fd = fd};
    lines->at = lines->end = lines->raw;
}

void lines_from_bytes(struct lines *lines, const void *bytes, size_t size)
{
    *lines = (struct lines){.bytes = size, .fd = -1, .exhausted = true, .at = bytes};
    lines->end = lines->at + size;
}

enum karst_status lines_open(struct lines *lines, const char *path, struct karst_error *error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    lines_from_fd(lines, is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC));
    if (lines->fd < 0)
        return fail(error, KARST_SYSTEM, "%s cannot be read: %s", path, strerror(errno));
    lines->owns_fd = !is_stdin;
    return KARST_OK;
}

void lines_close(struct lines *lines)
{
    if (lines->owns_fd)
        close(lines->fd);
    lines->owns_fd = false;
}

static size_t read_once(struct lines *lines, void *bytes, size_t room)
{
    ssize_t got = read(lines->fd, bytes, room);
    lines->exhausted = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
    lines->fault = got < 0 && lines->exhausted ? strerror(errno) : NULL;
    lines->bytes += (uint64_t)max64(got, 0);
    return (size_t)max64(got, 0);
}

void lines_fill(struct lines *lines)
{
    if (lines->exhausted)
        return;
    size_t kept = (size_t)(lines->end - lines->at);
    memmove(lines->raw, lines->at, kept);
    lines->at = lines->raw;
    lines->end = lines->raw + kept + read_once(lines, lines->raw + kept, sizeof lines->raw - kept);
}

/* Returns false until there are enough bytes to tell. */
static bool find_encoding(struct lines *lines)
{
    static const char *const marks[] = {[LINES_UTF8] = "\xef\xbb\xbf",
                                        [LINES_UTF16_LE] = "\xff\xfe",
                                        [LINES_UTF16_BE] = "\xfe\xff"};
    size_t have = (size_t)(lines->end - lines->at);
    for (int encoding = LINES_UTF8; encoding <= LINES_UTF16_BE; encoding++) {
        size_t size = strlen(marks[encoding]);
        if (memcmp(lines->at, marks[encoding], have < size ? have : size) != 0)
            continue;
        if (have >= size) {
            lines->at += size;
            lines->encoding = encoding;
            return true;
        }
        if (!lines->exhausted)
            return false;
    }
    lines->encoding = LINES_UTF8;
    return true;
}

static uint32_t utf16_unit(const struct lines *lines, const uint8_t *at)
{
    return lines->encoding == LINES_UTF16_LE ? (uint32_t)at[1] << 8 | at[0]
                                             : (uint32_t)at[0] << 8 | at[1];
}

/* Takes a byte of UTF-8 or a character of UTF-16; false if there is not a whole one. */
static bool take_unit(struct lines *lines, uint32_t *unit)
{
    size_t have = (size_t)(lines->end - lines->at);
    if (lines->encoding == LINES_UTF8 && have > 0)
        *unit = *lines->at++;
    if (lines->encoding == LINES_UTF8 || have < 2)
        return lines->encoding == LINES_UTF8 && have > 0;

    *unit = utf16_unit(lines, lines->at);
    bool high = (*unit & 0xfc00) == 0xd800;
    if (high && have < 4 && !lines->exhausted)
        return false;
    lines->at += 2;
    if (high && have >= 4 && (utf16_unit(lines, lines->at) & 0xfc00) == 0xdc00) {
        *unit = 0x10000 + ((*unit & 0x3ff) << 10 | (utf16_unit(lines, lines->at) & 0x3ff));
        lines->at += 2;
    }
    return true;
}

static void append(struct lines *lines, uint32_t unit)
{
    int more =
        lines->encoding == LINES_UTF8 ? 0 : (unit >= 0x80) + (unit >= 0x800) + (unit >= 0x10000);
    lines->line[lines->length++] = (char)(more ? 0xff80 >> more | unit >> 6 * more : unit);
    while (more-- > 0)
        lines->line[lines->length++] = (char)(0x80 | (unit >> 6 * more & 0x3f));
}

static enum line_state finish_line(struct lines *lines, const char *fault)
{
    lines->length = fault ? 0 : lines->length;
    lines->line[lines->length] = '\0';
    lines->number += !lines->is_partial;
    lines->is_partial = !fault && lines->length > TEXT_MAX_LINE;
    lines->line_finished = true;
    lines->skipping = fault != NULL;
    lines->fault = fault;
    return fault ? LINE_UNFIT : LINE_READY;
}

/* Long traces are mostly runs of bytes that need no more than copying. */
static void append_plain_bytes(struct lines *lines)
{
    const uint8_t *at = lines->at;
    const uint8_t *end = at + min64(lines->end - at, TEXT_MAX_LINE + 1 - (int64_t)lines->length);
    char *out = lines->line + lines->length;
    while (at != end && *at > '\r')
        *out++ = (char)*at++;
    lines->at = at;
    lines->length = (size_t)(out - lines->line);
}

enum line_state lines_take(struct lines *lines)
{
    if (lines->line_finished) {
        lines->length = 0;
        lines->fault = NULL;
        lines->line_finished = false;
    }
    if (lines->encoding == LINES_UNKNOWN && !find_encoding(lines))
        return LINE_NEEDED;
    for (uint32_t unit = 0; take_unit(lines, &unit);) {
        bool ends = unit == '\r' || unit == '\n', is_crlf = unit == '\n' && lines->after_cr;
        lines->after_cr = unit == '\r';
        if (is_crlf || lines->skipping) {
            lines->skipping &= !ends;
            continue;
        }
        if (ends)
            return finish_line(lines, NULL);
        if (unit == 0)
            return finish_line(lines, "the line holds a zero byte, so it is not text");
        append(lines, unit);
        if (lines->encoding == LINES_UTF8)
            append_plain_bytes(lines);
        if (lines->length > TEXT_MAX_LINE)
            return finish_line(lines, lines->splits ? NULL : "the line is longer than 4096 bytes");
    }
    if (!lines->exhausted)
        return LINE_NEEDED;
    return lines->length > 0 && !lines->fault ? finish_line(lines, NULL) : LINE_END;
}

enum line_state lines_next(struct lines *lines)
{
    enum line_state state;
    while ((state = lines_take(lines)) == LINE_NEEDED)
        lines_fill(lines);
    return state;
}

/* Decodes what is buffered. With nothing there, UTF-8 is read straight into the caller's room. */
static size_t decode_text(struct lines *lines, char *text, size_t room)
{
    lines->length = 0;
    for (uint32_t unit; lines->length < TEXT_MAX_LINE && take_unit(lines, &unit);)
        append(lines, unit);
    if (lines->length == 0 && lines->exhausted && lines->at < lines->end)
        append(lines, *lines->at++); /* This is half of a UTF-16 character. */
    memcpy(text, lines->line, lines->length);
    if (lines->length > 0 || lines->exhausted)
        return lines->length;
    if (lines->encoding == LINES_UTF8)
        return read_once(lines, text, room);
    lines_fill(lines);
    return 0;
}

/* Turns CRLF and CR into LF, in place, and returns the new size. */
static size_t unify_line_ends(struct lines *lines, char *text, size_t size)
{
    char *out = text;
    for (const char *at = text, *end = text + size; at < end;) {
        at += lines->after_cr && *at == '\n';
        const char *cr = memchr(at, '\r', (size_t)(end - at));
        size_t run = (size_t)((cr ? cr + 1 : end) - at);
        if (out != at)
            memmove(out, at, run);
        at += run;
        out += run;
        lines->after_cr = cr != NULL;
        if (cr)
            out[-1] = '\n';
    }
    return (size_t)(out - text);
}

size_t lines_read_text(struct lines *lines, char *text, size_t room)
{
    while (lines->encoding == LINES_UNKNOWN && !find_encoding(lines))
        lines_fill(lines);
    size_t size = 0;
    while (size == 0 && !(lines->exhausted && lines->at == lines->end))
        size = unify_line_ends(lines, text, decode_text(lines, text, room));
    return size;
}
