/* Reads JSON objects one at a time, in fixed memory. They may be one to a line, spread over many
 * lines, or the members of one array, and # or // comments may stand between them. */
#ifndef REPLAY_TEXT_JSON_STREAM_H
#define REPLAY_TEXT_JSON_STREAM_H

#include <jansson.h>

#include "replay/text/lines.h"

enum { JSON_STREAM_MAX_OBJECT = 64 << 10 };

struct json_stream {
    uint64_t line;     /* on which the latest object begins, or reading it failed */
    size_t max_object; /* in bytes; the caller may change it */

    /* Private. */
    struct lines *lines;
    const char *at; /* in the present line; NULL once that is used up */
    size_t taken;   /* bytes of the present object */
    bool in_array;
};

struct json_stream json_stream_over(struct lines *lines);
/* Gives the next object, which the caller releases, or NULL at the end. */
enum karst_status json_stream_next(struct json_stream *stream, json_t **object,
                                   struct karst_error *error);

#endif
