/* The part of a trace that is being compared: its next draws and turn marks. */
#ifndef REPLAY_DIFF_TRACE_WINDOW_H
#define REPLAY_DIFF_TRACE_WINDOW_H

#include "replay/diff/line_tally.h"
#include "replay/diff/log_reader.h"
#include "replay/diff/trace_align.h"
#include "replay/diff/trace_sites.h"

enum { TRACE_LINE_SHOWN = 127 };

/* A turn, in numbers that can be subtracted. Before the first mark, `turn` is NO_TURN. */
struct turn_place {
    int64_t game, turn;
};

/* A draw, or a turn mark if it has no site. */
struct trace_entry {
    struct token token; /* without the function */
    uint64_t line_hash;
    struct trace_site *site;
    bool has_function;
    struct turn_mark mark;
    struct turn_place place;
    int64_t index;
    uint64_t line;
};

/* What has been read of a trace. */
struct trace_totals {
    int64_t draws; /* those that were ignored included */
    struct line_tally ignored, unread;
    uint64_t unread_hash, marks_hash; /* of those lines, and of where among the draws they are */
};

struct trace_input {
    struct log_reader *reader;
    const char *const *ignored;
    struct trace_sites *sites;
    struct trace_totals *totals;
};

struct trace_window {
    struct trace_input input;
    bool ended, keeps_text;
    struct turn_mark mark; /* the last that was read */
    struct turn_place place;

    /* Rings that hold entries `head` up to `tail`. */
    uint64_t head, tail;
    uint64_t unnamed_end; /* the entry after the last draw that names no function */
    struct trace_entry entries[ALIGN_WINDOW];
    char texts[ALIGN_WINDOW][TRACE_LINE_SHOWN + 1];
    struct token stretch[ALIGN_WINDOW];
};

static inline struct trace_entry *window_at(struct trace_window *window, uint64_t at)
{
    return &window->entries[at % ALIGN_WINDOW];
}

void window_begin(struct trace_window *window, struct trace_input input);
/* Reads until the window is full or the trace ends. */
void window_fill(struct trace_window *window);
/* The first draw at or after entry `*at`, to which that is moved; or NULL if the trace has no more
 * or the window no room for it. This reads on as far as it must. */
const struct trace_entry *window_draw(struct trace_window *window, uint64_t *at);

/* Whether every draw before entry `end` names its function. */
bool window_has_functions(struct trace_window *window, uint64_t end);
/* The draws before entry `end`. They last until the next call. */
struct stretch window_stretch(struct trace_window *window, uint64_t end, bool with_functions);

/* Functions count only where both draws name one. */
static inline bool draws_equal(const struct trace_entry *a, const struct trace_entry *b)
{
    return a->token.whole == b->token.whole &&
           (a->site == b->site || !a->has_function || !b->has_function);
}

/* A draw's token, with its function in it. */
struct token draw_token(const struct trace_entry *draw);

#endif
