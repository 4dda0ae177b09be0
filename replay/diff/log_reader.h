/* Reads the lines of a log, for every comparison of text. It loses nothing but blank lines and the
 * spaces that end a line, and its memory is bounded.
 *
 * A line that holds a zero byte, or is longer than LOG_LINE_MAX, is unfit. It is cut there, and
 * words with the size and the hash of the rest take the rest's place. So it can be compared and
 * shown like any other line. */
#ifndef REPLAY_DIFF_LOG_READER_H
#define REPLAY_DIFF_LOG_READER_H

#include "replay/diff/slice.h"
#include "replay/text/lines.h"

/* The two logs of a comparison. */
enum { A, B };

enum { LOG_LINE_MAX = 1 << 20, LOG_SAMPLE = 1 << 16, LOG_LINE_SHOWN = 160 };

struct log_reader {
    const char *path;
    struct slice line; /* It ends with a NUL, keeps its indentation, and lasts until log_read(). */
    struct slice trimmed; /* the same without its indentation */
    uint64_t number;      /* of that line, from 1 */
    bool unfit;

    /* Private. `text` is unread from `at` on, and its whole lines end at `whole`. */
    struct lines source;
    struct buffer text, copy;
    size_t at, whole;
    bool ended;
    enum karst_status status;
    struct karst_error trouble;
};

/* "-" is standard input. The path must outlive the reader, which must be closed whatever this
 * returns. A recording is refused. */
enum karst_status log_open(struct log_reader *reader, const char *path, struct karst_error *error);
enum karst_status log_open_pair(struct log_reader readers[2], const char *const paths[2],
                                struct karst_error *error);
/* Opens a second reader that goes on from the same line, and leaves the first where it is. With
 * `far` it gets all of a file, or 8 MiB of a pipe; otherwise about LOG_SAMPLE bytes. */
void log_open_ahead(struct log_reader *reader, struct log_reader *ahead, bool far);
void log_close(struct log_reader *reader);
void log_close_pair(struct log_reader readers[2]);

/* Reads the next line that is not blank. False is the end, or a failure that log_status() gives. */
bool log_read(struct log_reader *reader);
enum karst_status log_status(const struct log_reader *readers, int count,
                             struct karst_error *error);

/* The whole lines among at least the next `wanted` bytes, as they are in the file. They last until
 * the reader next reads. log_skip() passes over some of them. */
struct slice log_peek(struct log_reader *reader, size_t wanted);
void log_skip(struct log_reader *reader, size_t bytes, uint64_t lines);

/* Copies a line. One that is too long is cut between two characters, and ends with "...". */
void line_abridge(char *room, size_t room_size, struct slice line);

/* The beginning of a line, for a report. Its number is 0 if there is no such line. */
struct shown_line {
    uint64_t number;
    char text[LOG_LINE_SHOWN + sizeof "..."];
};

void shown_line_set(struct shown_line *shown, uint64_t number, struct slice line);

#endif
