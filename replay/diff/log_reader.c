#include "replay/diff/log_reader.h"

#include <inttypes.h>
#include <sys/stat.h>

enum { READ_SIZE = 1 << 16, PIPE_AHEAD = 8 << 20, UNFIT_LINE_MAX = 1 << 30 };

static struct slice unread_text(const struct log_reader *reader)
{
    const char *text = reader->text.data ? (const char *)reader->text.data : "";
    return (struct slice){text + reader->at, reader->text.size - reader->at};
}

static void stop(struct log_reader *reader, enum karst_status status)
{
    reader->status = status;
    reader->ended = true;
    reader->at = reader->whole = reader->text.size;
}

/* At the end of the file this adds a newline, unless the last line has one. */
static void read_more(struct log_reader *reader)
{
    struct buffer *text = &reader->text;
    if (reader->at > 0) {
        memmove(text->data, text->data + reader->at, text->size -= reader->at);
        reader->whole -= (size_t)min64((int64_t)reader->whole, (int64_t)reader->at);
        reader->at = 0;
    }
    char *room = (char *)buffer_reserve(text, READ_SIZE);
    if (!room) {
        stop(reader, fail_memory(&reader->trouble));
        return;
    }
    size_t size = lines_read_text(&reader->source, room, READ_SIZE);
    reader->ended = size == 0;
    if (reader->ended && text->size > reader->whole)
        room[size++] = '\n';
    text->size += size;
    if (memchr(room, '\n', size))
        for (reader->whole = text->size; text->data[reader->whole - 1] != '\n';)
            reader->whole--;
    if (reader->source.fault)
        stop(reader, fail(&reader->trouble, KARST_SYSTEM, "%s cannot be read: %s", reader->path,
                          reader->source.fault));
}

struct slice log_peek(struct log_reader *reader, size_t wanted)
{
    while (!reader->ended && reader->text.size - reader->at < wanted)
        read_more(reader);
    return (struct slice){unread_text(reader).at,
                          reader->whole > reader->at ? reader->whole - reader->at : 0};
}

void log_skip(struct log_reader *reader, size_t bytes, uint64_t lines)
{
    reader->at += bytes;
    reader->number += lines;
}

/* The next bytes of the present line: all that it has left, or else LOG_LINE_MAX. */
static struct slice line_piece(struct log_reader *reader)
{
    while (!reader->ended && reader->whole <= reader->at &&
           reader->text.size - reader->at <= LOG_LINE_MAX)
        read_more(reader);
    struct slice piece = unread_text(reader);
    piece.size = (size_t)min64((int64_t)piece.size, LOG_LINE_MAX);
    const char *end = memchr(piece.at, '\n', piece.size);
    return end ? slice_between(piece.at, end) : piece;
}

static void summarise_rest_of_line(struct log_reader *reader)
{
    uint64_t size = 0, hash = 0;
    bool zeros = true;
    for (struct slice piece; (piece = line_piece(reader)).size > 0;) {
        hash = short_hash(hash, piece.at, piece.size);
        zeros = zeros && !piece.at[0] && memcmp(piece.at, piece.at + 1, piece.size - 1) == 0;
        reader->at += piece.size;
        if ((size += piece.size) > UNFIT_LINE_MAX)
            stop(reader, fail(&reader->trouble, KARST_REFUSED,
                              "%s:%" PRIu64 ": the line is longer than 1 GiB", reader->path,
                              reader->number));
    }
    char words[64];
    struct karst_text text = TEXT(words);
    karst_say(&text, "[%" PRIu64 " %s byte%s", size, zeros ? "zero" : "more",
              text_plural((int64_t)size));
    karst_say(&text, zeros ? "]" : " with hash %016" PRIx64 "]", hash);
    put_bytes(&reader->copy, words, text.length);
}

static void take_line(struct log_reader *reader)
{
    struct slice piece = line_piece(reader);
    size_t size = strnlen(piece.at, piece.size);
    reader->number++;
    reader->copy.size = 0;
    put_bytes(&reader->copy, piece.at, size);
    reader->at += size;
    reader->unfit = reader->status == KARST_OK && piece.at[size] != '\n';
    if (reader->unfit)
        summarise_rest_of_line(reader);
    reader->at += reader->at < reader->text.size;
    put_u8(&reader->copy, 0);
    if (reader->copy.failed)
        stop(reader, fail_memory(&reader->trouble));
}

bool log_read(struct log_reader *reader)
{
    for (log_peek(reader, 1); reader->at < reader->text.size; log_peek(reader, 1)) {
        take_line(reader);
        if (reader->status != KARST_OK)
            break;
        char *line = (char *)reader->copy.data;
        reader->trimmed = slice_of(text_trim(line));
        if (reader->trimmed.size > 0) {
            reader->line = slice_between(line, slice_end(reader->trimmed));
            return true;
        }
    }
    reader->line = reader->trimmed = slice_of("");
    reader->unfit = false;
    return false;
}

enum karst_status log_status(const struct log_reader *readers, int count, struct karst_error *error)
{
    for (int i = 0; i < count; i++)
        if (readers[i].status != KARST_OK)
            return fail(error, readers[i].status, "%s", readers[i].trouble.message);
    return KARST_OK;
}

enum karst_status log_open(struct log_reader *reader, const char *path, struct karst_error *error)
{
    *reader = (struct log_reader){.path = path};
    enum karst_status status = lines_open(&reader->source, path, &reader->trouble);
    if (status != KARST_OK)
        stop(reader, status);
    /* This is FORMAT_MAGIC, once its line end has been read as text. */
    struct slice magic = slice_of("\x89KARST\n"), first = log_peek(reader, magic.size);
    if (first.size >= magic.size && memcmp(first.at, magic.at, magic.size) == 0)
        return fail(error, KARST_REFUSED,
                    "%s is a recording; karst replay --trace or --fields prints what to compare",
                    path);
    return log_status(reader, 1, error);
}

enum karst_status log_open_pair(struct log_reader readers[2], const char *const paths[2],
                                struct karst_error *error)
{
    readers[B] = (struct log_reader){0};
    enum karst_status status = log_open(&readers[A], paths[A], error);
    return status == KARST_OK ? log_open(&readers[B], paths[B], error) : status;
}

void log_open_ahead(struct log_reader *reader, struct log_reader *ahead, bool far)
{
    struct stat file;
    if (far && reader->source.owns_fd && fstat(reader->source.fd, &file) == 0 &&
        S_ISREG(file.st_mode)) {
        log_open(ahead, reader->path, NULL);
        while (ahead->number < reader->number && log_read(ahead))
            continue;
        return;
    }
    struct slice text = log_peek(reader, far ? PIPE_AHEAD : LOG_SAMPLE);
    *ahead = (struct log_reader){.path = reader->path, .number = reader->number, .ended = true};
    put_bytes(&ahead->text, text.at, text.size);
    ahead->whole = ahead->text.size;
    if (ahead->text.failed)
        stop(ahead, fail_memory(&ahead->trouble));
}

void log_close(struct log_reader *reader)
{
    lines_close(&reader->source);
    buffer_free(&reader->text);
    buffer_free(&reader->copy);
}

void log_close_pair(struct log_reader readers[2])
{
    log_close(&readers[A]);
    log_close(&readers[B]);
}

void line_abridge(char *room, size_t room_size, struct slice line)
{
    size_t size = (size_t)min64((int64_t)line.size, (int64_t)(room_size - sizeof "..."));
    while (size > 0 && size < line.size && (line.at[size] & 0xc0) == 0x80)
        size--;
    memcpy(room, line.at, size);
    memcpy(room + size, size < line.size ? "..." : "\0\0\0", sizeof "...");
}

void shown_line_set(struct shown_line *shown, uint64_t number, struct slice line)
{
    shown->number = number;
    line_abridge(shown->text, sizeof shown->text, line);
}
