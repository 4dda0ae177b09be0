#include "cli/report/diff/values.h"

#include <inttypes.h>

enum { ROWS_MAX = 40 };

const char *counted_text(char *room, size_t size, int64_t count, const char *noun)
{
    struct karst_text text = text_over(room, size);
    karst_say(&text, "%s %s%s", GROUPED(count), noun, text_plural(count));
    return room;
}

void print_verdict(const char *format, ...)
{
    char verdict[TEXT_MAX_LINE];
    struct karst_text text = TEXT(verdict);
    TEXT_SAY_REST(&text, format);
    printf("%s%s%s\n", style(stdout, STYLE_BOLD), SAFE(verdict), style(stdout, STYLE_PLAIN));
}

/* Of two long values, only the part from a little before their first difference is shown. */
static void add_value(struct table *table, const struct value_change *change, int side)
{
    const char *value = change->values[side], *other = change->values[!side];
    size_t same = 0;
    while (value && other && value[same] && value[same] == other[same])
        same++;
    size_t from = same > LOG_LINE_SHOWN / 2 ? same - 20 : 0;
    while (from > 0 && (value[from] & 0xc0) == 0x80)
        from--;
    struct shown_line shown;
    shown_line_set(&shown, 0, slice_of(!value ? "(absent)" : *value ? value + from : "(empty)"));
    table_cell(table, "%s%s", from > 0 ? "..." : "", shown.text);
}

void print_value_changes(const struct value_changes *changes, const char *const paths[2],
                         bool with_lines)
{
    struct table table = {.align = "lrrrr"};
    table_row(&table, STYLE_DIM);
    table_cell(&table, "%s", "");
    for (int side = A; side <= B; side++) {
        table_cell(&table, "%s", paths[side]);
        if (with_lines)
            table_cell(&table, "line");
    }
    for (size_t i = 0; i < changes->count && i < ROWS_MAX; i++) {
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", changes->list[i].path);
        for (int side = A; side <= B; side++) {
            add_value(&table, &changes->list[i], side);
            if (with_lines)
                table_cell(&table, "%.0" PRIu64, changes->list[i].lines[side]);
        }
    }
    printf("\n");
    table_print(&table, "  ");
    if (changes->count > ROWS_MAX)
        printf("  and %s more; --json lists them all\n", GROUPED(changes->count - ROWS_MAX));
}

void add_shown_line(struct table *table, enum style look, const char *path,
                    const struct shown_line *line)
{
    char spaced[4 * sizeof line->text];
    struct karst_text text = TEXT(spaced);
    for (const char *at = line->text; *at; at++)
        karst_say(&text, *at == '\t' ? "    " : "%c", *at);
    table_row(table, look);
    table_cell(table, "%s", path);
    table_cell(table, "%.0" PRIu64, line->number);
    table_cell(table, "%s", line->number ? spaced : "(no such line)");
}

void print_note(FILE *out, const char *format, ...)
{
    char note[TEXT_MAX_LINE];
    struct karst_text text = TEXT(note);
    TEXT_SAY_REST(&text, format);
    fflush(stdout);
    fprintf(out, "Note: %s\n", SAFE(note));
}

void print_tally(FILE *out, struct line_tally tally, const char *noun, const char *path,
                 const char *what)
{
    if (tally.count > 0 && tally.first == 0)
        print_note(out, "%s: %s in %s.", what, COUNTED(tally.count, noun), path);
    else if (tally.count > 0)
        print_note(out, "%s: %s in %s, %s line %" PRIu64 ".", what, COUNTED(tally.count, noun),
                   path, tally.count > 1 ? "the first at" : "at", tally.first);
}
