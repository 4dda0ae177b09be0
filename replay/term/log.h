/* The latest lines that were said, wrapped to whatever box they are drawn in. */
#ifndef REPLAY_TERM_LOG_H
#define REPLAY_TERM_LOG_H

#include "core/canvas.h"
#include "replay/text/transcript.h"

enum { LOG_LINES = 2000 };

/* A place in a log counts the bytes ever added to it, with one more for each line. */
struct log_line {
    char *text;
    enum line_kind kind;
    int64_t place;
};

struct log {
    struct log_line lines[LOG_LINES]; /* a ring */
    int64_t count, end;
    int64_t news;         /* the place where the latest turn begins; what is older is drawn faint */
    int scroll;           /* rows back from the end */
    struct karst_box box; /* where it was last drawn */
};

void log_add(struct log *log, enum line_kind kind, const char *text);
void log_clear(struct log *log);
/* The line so many before the last, or NULL. */
const struct log_line *log_back(const struct log *log, int64_t back);
/* The rows that all of it would take in a box. */
int log_rows(const struct log *log, struct karst_box box);

/* Goes back by so many rows, or forward if that is negative, as far as there is to go. */
void log_scroll(struct log *log, int rows);
void log_scroll_to_top(struct log *log);

void log_draw(struct log *log, struct karst_box box);
/* Draws it as a printing terminal would have it on reaching a place, and returns where the head
 * stands. The box's last row is left for what is typed. */
struct karst_pen log_print(struct log *log, struct karst_box box, int64_t place);

#endif
