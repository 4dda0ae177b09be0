/* Each log is searched, by a second reader, for the other's next few lines. Logs repeat themselves,
 * so a place counts only if more lines agree from there than do where the logs stand, and a single
 * line only if it is found once. */
#include "replay/diff/logs/overlap.h"

enum { RUN_MAX = 16, LOOKAHEAD = 1 << 14, SCREENING_VALUES = 16 };

/* The fingerprints of a line and of those that follow it. */
struct line_run {
    uint64_t prints[RUN_MAX];
    int count;
};

struct overlap_search {
    struct log_reader ahead;
    struct line_run wanted;
    struct buffer screen; /* the strings that a line must hold if it is the wanted one */
    bool ended;
    uint64_t best_line;
    int best_length, finds;
};

/* With a run to compare with, this stops at the first line that differs from that. */
static struct line_run read_run(struct log_side *side, struct log_reader *reader,
                                const struct line_run *wanted)
{
    struct line_run run = {0};
    struct slice text = log_peek(reader, LOOKAHEAD);
    for (struct slice line = reader->line; line.size > 0 && run.count < RUN_MAX; run.count++) {
        run.prints[run.count] = side_fingerprint(side, line);
        if (wanted &&
            (run.count == wanted->count || run.prints[run.count] != wanted->prints[run.count]))
            break;
        line = slice_take_filled_line(&text);
    }
    return run;
}

static int agreeing_in_place(const struct line_run *a, const struct line_run *b)
{
    int count = 0;
    for (int i = 1; i < a->count && i < b->count; i++)
        count += a->prints[i] == b->prints[i];
    return count;
}

static void make_screen(struct buffer *screen, const struct log_values *values)
{
    for (size_t i = 0; i < values->count && i < SCREENING_VALUES; i++) {
        struct slice text = slice_strip(values->list[i].text, "\"");
        if (!memchr(text.at, ' ', text.size))
            put_slice(screen, text);
    }
}

/* This spares nearly every line the cost of being split. */
static bool passes_screen(const struct buffer *screen, const char *line)
{
    for (size_t at = 0; at < screen->size && !screen->failed;) {
        const char *part = (const char *)screen->data + at;
        if (!strstr(line, part))
            return false;
        at += strlen(part) + 1;
    }
    return true;
}

/* Looks at one more line. Returns true if all of the wanted run begins there. */
static bool search_step(struct overlap_search *search, struct log_side *side)
{
    search->ended = search->ended || !log_read(&search->ahead);
    if (search->ended || !passes_screen(&search->screen, search->ahead.line.at))
        return false;
    int length = read_run(side, &search->ahead, &search->wanted).count;
    search->finds += length > 0 && search->finds < 2;
    if (length > search->best_length) {
        search->best_length = length;
        search->best_line = search->ahead.number;
    }
    return length == search->wanted.count;
}

struct log_overlap overlap_find(struct log_side sides[2], uint64_t reach)
{
    struct log_overlap found = {0};
    struct overlap_search searches[2] = {0};
    for (int side = A; side <= B; side++)
        searches[!side].wanted = read_run(&sides[side], sides[side].reader, NULL);
    int length_to_beat = agreeing_in_place(&searches[A].wanted, &searches[B].wanted);
    if (length_to_beat == RUN_MAX - 1)
        return found;

    for (int side = A; side <= B; side++) {
        make_screen(&searches[!side].screen, &sides[side].values);
        log_open_ahead(sides[side].reader, &searches[side].ahead, reach == UINT64_MAX);
    }
    for (uint64_t step = 0; step < reach && !(searches[A].ended && searches[B].ended); step++)
        if (search_step(&searches[A], &sides[A]) || search_step(&searches[B], &sides[B]))
            break;

    for (int side = A; side <= B; side++) {
        struct overlap_search *search = &searches[side];
        if (search->best_length > length_to_beat &&
            (search->best_length > 1 || search->finds == 1)) {
            found = (struct log_overlap){side, search->best_line};
            length_to_beat = search->best_length;
        }
        log_close(&search->ahead);
        buffer_free(&search->screen);
    }
    return found;
}
