#include "replay/diff/trace_window.h"

#include <stdlib.h>

#include "core/dice.h"
#include "replay/diff/ignore.h"

void window_begin(struct trace_window *window, struct trace_input input)
{
    window->input = input;
    window->ended = false;
    window->keeps_text = true;
    window->mark = (struct turn_mark){0};
    window->place = (struct turn_place){0, NO_TURN};
    window->head = window->tail = window->unnamed_end = 0;
}

static void add_mark(struct trace_window *window)
{
    const struct turn_mark *mark = &window->mark;
    char *end;
    int64_t turn = strtoll(mark->text, &end, mark->odd ? 16 : 10);
    bool is_number = !*end && turn < INT64_MAX / 8;
    window->place = (struct turn_place){mark->game, is_number ? turn : window->place.turn + 1};
    *window_at(window, window->tail++) = (struct trace_entry){.place = window->place};
}

static void add_draw(struct trace_window *window, const struct draw_line *draw, uint64_t line_hash)
{
    const struct trace_input *input = &window->input;
    struct slice line = input->reader->trimmed;
    int64_t index = input->totals->draws++;
    if (ignores_name(input->ignored, draw->owner)) {
        line_tally_add(&input->totals->ignored, input->reader->number);
        return;
    }
    if (window->keeps_text)
        line_abridge(window->texts[window->tail % ALIGN_WINDOW], sizeof window->texts[0], line);
    uint64_t call = short_hash(0, draw->call.at, draw->call.size);
    *window_at(window, window->tail++) =
        (struct trace_entry){.token = {call, short_hash(call, draw->result.at, draw->result.size)},
                             .line_hash = line_hash,
                             .site = trace_sites_find(input->sites, draw->owner),
                             .has_function = draw->has_function,
                             .mark = window->mark,
                             .place = window->place,
                             .index = index,
                             .line = input->reader->number};
    if (!draw->has_function)
        window->unnamed_end = window->tail;
}

/* Returns false if the window is full or the trace has ended. */
static bool read_line(struct trace_window *window)
{
    struct log_reader *reader = window->input.reader;
    struct trace_totals *totals = window->input.totals;
    if (window->ended || window->tail - window->head == ALIGN_WINDOW)
        return false;
    window->ended = !log_read(reader);
    if (window->ended)
        return false;

    const char *line = reader->trimmed.at;
    uint64_t hash = short_hash(0, reader->line.at, reader->line.size);
    struct draw_line draw;
    bool unread = true, says_more;
    if (!reader->unfit && line_is_mark(line, &window->mark, &says_more)) {
        add_mark(window);
        totals->marks_hash = short_hash(totals->marks_hash + totals->draws, &hash, sizeof hash);
        unread = says_more;
    } else if (!reader->unfit && line_is_draw(line, &draw)) {
        add_draw(window, &draw, hash);
        unread = false;
    }
    if (unread) {
        line_tally_add(&totals->unread, reader->number);
        totals->unread_hash = short_hash(totals->unread_hash + totals->draws, &hash, sizeof hash);
    }
    return true;
}

void window_fill(struct trace_window *window)
{
    while (read_line(window))
        continue;
}

const struct trace_entry *window_draw(struct trace_window *window, uint64_t *at)
{
    for (;; ++*at) {
        while (*at == window->tail)
            if (!read_line(window))
                return NULL;
        if (window_at(window, *at)->site)
            return window_at(window, *at);
    }
}

bool window_has_functions(struct trace_window *window, uint64_t end)
{
    for (uint64_t at = window->head; at < end && at < window->unnamed_end; at++)
        if (window_at(window, at)->site && !window_at(window, at)->has_function)
            return false;
    return true;
}

struct token draw_token(const struct trace_entry *draw)
{
    uint64_t function = draw->has_function ? karst_dice_scramble(draw->site->order + 1) : 0;
    return (struct token){draw->token.call ^ function, draw->token.whole ^ function};
}

struct stretch window_stretch(struct trace_window *window, uint64_t end, bool with_functions)
{
    struct stretch stretch = {window->stretch, 0, end == window->tail && !window->ended};
    for (uint64_t at = window->head; at < end; at++) {
        const struct trace_entry *entry = window_at(window, at);
        if (entry->site)
            window->stretch[stretch.count++] = with_functions ? draw_token(entry) : entry->token;
    }
    return stretch;
}
