#include "replay/text/json_stream.h"

#include <inttypes.h>
#include <string.h>

struct json_stream json_stream_over(struct lines *lines)
{
    lines->splits = true;
    return (struct json_stream){.max_object = JSON_STREAM_MAX_OBJECT, .lines = lines};
}

/* The next byte, which is a newline at the end of a line. It is 0 if there is no more to read. */
static char peek(struct json_stream *stream)
{
    struct lines *lines = stream->lines;
    while (!stream->at || (!*stream->at && lines->is_partial)) {
        if (lines->fault || lines_next(lines) != LINE_READY)
            return '\0';
        stream->at = lines->line;
    }
    return (char)(*stream->at ? *stream->at : '\n');
}

static char take(struct json_stream *stream)
{
    char byte = peek(stream);
    stream->at = byte && byte != '\n' ? stream->at + 1 : NULL;
    return byte;
}

/* jansson gets a byte at a time, so that it takes nothing of what follows the object. */
static size_t on_read(void *room, size_t size, void *context)
{
    (void)size;
    struct json_stream *stream = context;
    if (++stream->taken > stream->max_object)
        return 0;
    return (*(char *)room = take(stream)) != '\0';
}

/* Passes over what may stand between objects, and gives the byte that follows. */
static char skip_between(struct json_stream *stream)
{
    bool in_comment = false;
    for (char byte; (byte = peek(stream));) {
        size_t space = text_space(stream->at);
        in_comment = byte == '#' || byte == '/' || (in_comment && byte != '\n');
        if (!in_comment && byte == (stream->in_array ? ']' : '['))
            stream->in_array = !stream->in_array;
        else if (!in_comment && !space && byte != '\n' && byte != ',')
            return byte;
        stream->at += space ? space - 1 : 0;
        take(stream);
    }
    return '\0';
}

static enum karst_status refuse_object(struct json_stream *stream, const json_error_t *fault,
                                       struct karst_error *error)
{
    if (stream->taken > stream->max_object)
        return fail(error, KARST_REFUSED, "an object is %zu KiB at most", stream->max_object >> 10);
    uint64_t began = stream->line;
    stream->line = stream->lines->number;
    if (json_error_code(fault) == json_error_numeric_overflow)
        return fail(error, KARST_REFUSED, "%s; put a large seed in quotes", fault->text);
    if (stream->line == began)
        return fail(error, KARST_REFUSED, "this is not JSON: %s", fault->text);
    return fail(error, KARST_REFUSED, "the object that begins on line %" PRIu64 " is not JSON: %s",
                began, fault->text);
}

enum karst_status json_stream_next(struct json_stream *stream, json_t **object,
                                   struct karst_error *error)
{
    json_error_t fault;
    char first = skip_between(stream);
    stream->line = stream->lines->number;
    stream->taken = 0;
    *object = first == '{'
                  ? json_load_callback(on_read, stream,
                                       JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK, &fault)
                  : NULL;
    if (*object)
        return KARST_OK;
    if (stream->lines->fault)
        return fail(error, KARST_REFUSED, "%s", stream->lines->fault);
    if (first == '{')
        return refuse_object(stream, &fault, error);
    if (first)
        return fail(error, KARST_REFUSED, "each line is one JSON object, in { and }, not '%.20s'",
                    stream->at);
    return stream->in_array ? fail(error, KARST_REFUSED, "the array is cut short: it has no ]")
                            : KARST_OK;
}
