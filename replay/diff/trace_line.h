/* The lines of draw traces and field dumps, from karst or from any other engine.
 *
 *     # turn 12                               a turn mark
 *     below(20)=7 @ deal(rules.c:41)          a draw: name(arguments)=result @ function(anything)
 *     players[1].hp=17                        a field
 */
#ifndef REPLAY_DIFF_TRACE_LINE_H
#define REPLAY_DIFF_TRACE_LINE_H

#include "replay/text/lines.h"

enum { NO_TURN = -1 };

/* Part of a line. */
struct slice {
    const char *at;
    size_t size;
};

struct draw_line {
    struct slice call; /* name(arguments) */
    struct slice result, function;
};

/* Gives the next line, trimmed, or NULL at the end. An unreadable line is an error, since skipping
 * it could hide a difference. */
enum karst_status line_read(struct lines *lines, const char *path, char **line,
                            struct karst_error *error);

/* Each takes a trimmed line, and says whether it is of that kind. */
bool line_is_mark(const char *line, int64_t *turn);
bool line_is_draw(const char *line, struct draw_line *draw);
bool line_is_field(const char *line, struct slice *path, struct slice *value);

#endif
