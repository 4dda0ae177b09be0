/* The lines of draw traces and field dumps, from karst or from any other engine.
 *
 *     # turn 12                           a turn mark; also --- frame 00b1f0 ---, tick or step
 *     below(20)=7 @ deal(rules.c:41)      a draw: name(arguments)=result, and perhaps a site
 *     [0.25] 17 roll(6) = 2               another, behind a time and a counter
 *     players[1].hp=17                    a field
 */
#ifndef REPLAY_DIFF_TRACE_LINE_H
#define REPLAY_DIFF_TRACE_LINE_H

#include "replay/diff/slice.h"

enum { NO_TURN = -1, TURN_MARK_MAX = 30 };

/* Zeroed, it is the place before the first mark. */
struct turn_mark {
    char text[TURN_MARK_MAX + 1]; /* as it was written */
    bool odd;                     /* this mark or an earlier one is no decimal number */
    int64_t game;                 /* A mark that is lower than the last begins another game. */
};

/* Negative, 0 or positive, as for strcmp(). It suits decimal and hexadecimal numbers and dates. */
int turn_mark_order(const struct turn_mark *a, const struct turn_mark *b);
/* The turn as a number, or NO_TURN if there is no mark or it is odd. */
int64_t turn_mark_number(const struct turn_mark *mark);

struct draw_line {
    struct slice name, arguments, result;
    struct slice call;  /* name(arguments) */
    struct slice owner; /* the site's function, or else its file, or else the draw's name */
    bool has_function;
};

/* Each takes a trimmed line, and says whether it is of that kind. line_is_mark() moves `mark` on
 * from the last one, and
 * `*says_more` is whether the line holds anything else. */
bool line_is_mark(const char *line, struct turn_mark *mark, bool *says_more);
bool line_is_draw(const char *line, struct draw_line *draw);
bool line_is_field(const char *line, struct slice *path, struct slice *value);

#endif
