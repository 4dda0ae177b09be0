/* The one reader of text: typed commands, settings files, logs and traces.
 *
 * It takes LF, CRLF or CR between lines and needs none after the last; UTF-8 with or without a
 * byte-order mark; and UTF-16 with its mark. Lines come out as UTF-8, in fixed memory. */
#ifndef REPLAY_TEXT_LINES_H
#define REPLAY_TEXT_LINES_H

#include "core/text.h"

enum line_state {
    LINE_READY,  /* `line` holds it */
    LINE_UNFIT,  /* it is too long or holds a NUL, as `fault` says; reading may go on */
    LINE_NEEDED, /* lines_take() only: call lines_fill() */
    LINE_END,    /* `fault` is set if that is because reading failed */
};

struct lines {
    char line[TEXT_MAX_LINE + 5];
    size_t length;
    uint64_t number; /* of that line, from 1 */
    uint64_t bytes;  /* read so far */
    const char *fault;
    bool splits;     /* the caller sets this to get a line that is too long in pieces */
    bool is_partial; /* the line goes on in the next piece */

    /* Private. */
    int fd;
    bool owns_fd, exhausted, after_cr, skipping, line_finished;
    enum { LINES_UNKNOWN, LINES_UTF8, LINES_UTF16_LE, LINES_UTF16_BE } encoding;
    const uint8_t *at, *end;
    uint8_t raw[16384];
};

/* "-" is standard input. */
enum karst_status lines_open(struct lines *lines, const char *path, struct karst_error *error);
void lines_from_fd(struct lines *lines, int fd);
/* The bytes must outlast the reading. */
void lines_from_bytes(struct lines *lines, const void *bytes, size_t size);
void lines_close(struct lines *lines);

/* Reads the next line, and blocks until there is one. */
enum line_state lines_next(struct lines *lines);
/* These split lines_next() for a caller that polls. lines_take() never reads from the file, and
 * lines_fill() reads once. */
enum line_state lines_take(struct lines *lines);
void lines_fill(struct lines *lines);

/* For a caller that finds the lines itself, and so has no limit on them: reads the next piece of
 * the text, as UTF-8 with LF between lines, into room of at least sizeof lines->raw bytes. Returns
 * its size, which is 0 only at the end. */
size_t lines_read_text(struct lines *lines, char *text, size_t room);

#endif
