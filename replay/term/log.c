#include "replay/term/log.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "replay/term/codes.h"

/* One row of a wrapped line. */
struct row {
    const char *text, *next;
    size_t length;
    int indent;
};

/* Breaks at a space if there is one. A line that is indented hangs by a little more. */
static struct row row_at(const struct log_line *line, const char *text, struct karst_box box)
{
    enum { HANG = 4 };
    int indent = text > line->text && line->text[0] == ' ' && box.width > 4 * HANG ? HANG : 0;
    size_t length = canvas_fit(box.canvas, text, (int)max64(box.width - indent, 2));
    size_t space = length;
    while (text[length] && space > 0 && text[space] != ' ')
        space--;
    if (space > strspn(text, " "))
        length = space;
    return (struct row){text, text + length + strspn(text + length, " "), length, indent};
}

/* The rows that have been begun on reaching a place. */
static int rows_of(const struct log_line *line, struct karst_box box, int64_t place)
{
    int rows = 0;
    for (const char *text = line->text; line->place + (text - line->text) < place;) {
        rows++;
        text = row_at(line, text, box).next;
        if (!*text)
            break;
    }
    return rows;
}

void log_add(struct log *log, enum line_kind kind, const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        return;
    struct log_line *line = &log->lines[log->count++ % LOG_LINES];
    free(line->text);
    *line = (struct log_line){copy, kind, log->end};
    log->end += (int64_t)strlen(text) + 1;
    if (log->scroll > 0 && log->box.canvas)
        log_scroll(log, rows_of(line, log->box, log->end));
}

void log_clear(struct log *log)
{
    for (int i = 0; i < min64(log->count, LOG_LINES); i++) {
        free(log->lines[i].text);
        log->lines[i].text = NULL;
    }
    log->count = log->end = log->news = log->scroll = 0;
}

const struct log_line *log_back(const struct log *log, int64_t back)
{
    bool kept = back >= 0 && back < min64(log->count, LOG_LINES);
    return kept ? &log->lines[(log->count - 1 - back) % LOG_LINES] : NULL;
}

int log_rows(const struct log *log, struct karst_box box)
{
    int rows = 0;
    for (int back = 0; log_back(log, back); back++)
        rows += rows_of(log_back(log, back), box, log->end);
    return rows;
}

void log_scroll(struct log *log, int rows)
{
    log->scroll = (int)max64(0, min64((int64_t)log->scroll + rows, INT_MAX / 2));
}

void log_scroll_to_top(struct log *log)
{
    log_scroll(log, INT_MAX);
}

static struct karst_ink ink_of(const struct log *log, const struct log_line *line)
{
    static const struct karst_ink inks[] = {
        [SAID_STORY] = {KARST_UNCOLOURED, 0, 0}, [SAID_INPUT] = {KARST_UNCOLOURED, KARST_BOLD, 0},
        [SAID_CHAT] = {KARST_GREEN, 0, 0},       [SAID_SECRET] = {KARST_MAGENTA, 0, 0},
        [SAID_NOTICE] = {KARST_CYAN, 0, 0},      [SAID_REFUSAL] = {KARST_RED, KARST_BOLD, 0},
    };
    struct karst_ink ink = inks[line->kind];
    if (line->place < log->news && line->kind != SAID_CHAT && log->scroll == 0)
        ink.style = KARST_DIM;
    return ink;
}

static void draw_line(const struct log_line *line, struct karst_pen *pen, struct karst_ink ink,
                      int64_t place)
{
    const char *text = line->text;
    for (int rows = rows_of(line, pen->box, place); rows > 0; rows--) {
        struct row row = row_at(line, text, pen->box);
        int64_t reached = place - line->place - (text - line->text);
        size_t length = 0;
        for (uint32_t point; length < row.length && (int64_t)length < reached;)
            length += max64(text_decode(text + length, &point), 1);
        karst_next_row(pen);
        pen->x = row.indent;
        canvas_write(pen, ink, text, length);
        text = row.next;
    }
}

/* Wraps only the lines that are seen, or scrolled past, however many there are. */
static struct karst_pen draw_up_to(struct log *log, struct karst_box box, int64_t place,
                                   bool printed)
{
    int back = 0, rows = 0;
    for (; rows < box.height + log->scroll && log_back(log, back); back++)
        rows += rows_of(log_back(log, back), box, place);
    int above = (int)max64(rows - box.height, 0);
    log->scroll = (int)min64(log->scroll, above);
    log->box = box;
    struct karst_pen pen = {box, 0, log->scroll - above - 1};
    while (back-- > 0) {
        const struct log_line *line = log_back(log, back);
        draw_line(line, &pen,
                  printed ? KARST_INK(KARST_UNCOLOURED, TTY_CAPITALS) : ink_of(log, line), place);
    }
    return pen;
}

void log_draw(struct log *log, struct karst_box box)
{
    draw_up_to(log, box, log->end, false);
    if (log->scroll == 0 || box.height < 2)
        return;
    struct karst_box last = karst_cut_bottom(&box, 1);
    karst_fill(last, KARST_PLAIN, " ");
    karst_write(KARST_PEN(last, 0, 0), KARST_INK(KARST_UNCOLOURED, KARST_REVERSE),
                " ↓ %d more: PgDn ", log->scroll + 1);
}

struct karst_pen log_print(struct log *log, struct karst_box box, int64_t place)
{
    struct karst_box paper = box;
    karst_cut_bottom(&paper, 1);
    struct karst_pen head = draw_up_to(log, paper, place, true);
    head.box = box;
    if (place >= log->end)
        karst_next_row(&head);
    return head;
}
