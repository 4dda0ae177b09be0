/* Prints the result of diff --traces. */
#include <inttypes.h>

#include "cli/report/diff/report.h"
#include "cli/report/diff/text.h"
#include "cli/report/diff/values.h"

enum { SITES_SHOWN = 12 };

static const char *const fault_names[FAULT_KINDS] = {"extra", "missing", "early", "late",
                                                     "changed"};

static void say_counts(struct karst_text *text, const int64_t *counts)
{
    for (int kind = 0; kind < FAULT_KINDS; kind++)
        if (counts[kind] > 0)
            karst_say(text, "%s%s %s", text->length ? ", " : "", GROUPED(counts[kind]),
                      fault_names[kind]);
}

static void add_row(struct table *table, const struct trace_row *row)
{
    static const enum style looks[] = {STYLE_PLAIN, STYLE_YELLOW, STYLE_RED, STYLE_GREEN};
    table_row(table, looks[row->kind]);
    for (int side = 0; side < 2; side++)
        table_cell(table, "%.0" PRIu64, row->sides[side].line);
    const char *text = row->sides[row->kind == TRACE_EXTRA].text;
    table_cell(table, "%c %s", " ~-+"[row->kind], text);

    struct draw_line other;
    if (row->kind == TRACE_CHANGED && line_is_draw(row->sides[1].text, &other))
        table_cell(table, "%.*s in B", (int)other.result.size, other.result.at);
}

static void print_context(const struct trace_diff *diff)
{
    struct table table = {.align = "rrll"};
    table_row(&table, STYLE_DIM);
    table_cell(&table, "A");
    table_cell(&table, "B");
    for (int i = 0; i < diff->row_count; i++)
        add_row(&table, &diff->rows[i]);
    print_titled_table(&table,
                       "The first difference, by line (- only in A, + only in B, ~ changed)");
}

static void print_sites(const struct trace_set *set)
{
    struct table table = {.align = "lrl"};
    for (uint32_t i = 0; i < set->sites.count && i < SITES_SHOWN; i++) {
        const struct trace_site *site = &set->sites.list[i];
        char counts[256];
        say_counts((struct karst_text[]){TEXT(counts)}, site->counts);
        table_row(&table, i == 0 ? STYLE_RED : STYLE_PLAIN);
        table_cell(&table, "%s", site->function);
        table_cell(&table, "%s", GROUPED(faults_total(site->counts)));
        table_cell(&table, "%s", counts);
    }
    if (set->sites.count > 0)
        print_titled_table(&table, "Functions at fault");
    if (set->sites.count > SITES_SHOWN)
        printf("  and %" PRIu32 " more; --json lists them all\n", set->sites.count - SITES_SHOWN);
    if (set->total.knock_on > 0 || set->total.rough)
        printf("\n");
    if (set->total.knock_on > 0)
        print_paragraph(stdout,
                        "No function is charged for %s changed result%s in the wake of a draw "
                        "that was extra, missing or moved: that shifts the dice for all.",
                        GROUPED(set->total.knock_on), text_plural(set->total.knock_on));
    if (set->total.rough)
        print_paragraph(stdout, "In places the traces have too little in common to be searched in "
                                "full, so the counts may be higher than they need be.");
}

static void print_files(const struct trace_set *set)
{
    const struct trace_diff *diff = &set->total;
    if (diff->same) {
        printf("The two traces are the same: %s.\n",
               COUNTED(diff->totals[A].draws - diff->totals[A].ignored.count, "draw"));
        return;
    }
    char counts[256];
    say_counts((struct karst_text[]){TEXT(counts)}, diff->counts);
    printf("%sThe traces part after %s draw%s", style(stdout, STYLE_BOLD), GROUPED(diff->first),
           text_plural(diff->first));
    if (*diff->turn.text)
        printf(", in turn %s", SAFE(diff->turn.text));
    printf(": %s.%s\n", counts, style(stdout, STYLE_PLAIN));
    for (int side = 0; side < 2; side++)
        printf("  %c is %s, with %s\n", "AB"[side], SAFE(set->paths[side]),
               COUNTED(diff->totals[side].draws, "draw"));
    print_context(diff);
    print_sites(set);
}

static void add_file(struct table *table, const struct trace_set *set,
                     const struct trace_file *file)
{
    const struct trace_diff *diff = &file->diff;
    table_row(table, STYLE_PLAIN);
    table_cell(table, "%s", file->name);
    if (file->only_in >= 0) {
        table_cell(table, "%s", "");
        table_cell(table, "only in %s", set->paths[file->only_in]);
        return;
    }
    char counts[256];
    say_counts((struct karst_text[]){TEXT(counts)}, diff->counts);
    table_cell(table, *diff->turn.text ? "turn %s" : "draw %s",
               *diff->turn.text ? diff->turn.text : GROUPED(diff->first));
    table_cell(table, "%s", counts);
}

static void print_folders(const struct trace_set *set)
{
    printf("%s%s of %s pair%s of traces differ%s.%s\n", style(stdout, STYLE_BOLD),
           set->differing_pairs ? GROUPED(set->differing_pairs) : "None", GROUPED(set->pairs),
           text_plural(set->pairs), set->differing_pairs > 1 ? "" : "s",
           style(stdout, STYLE_PLAIN));
    struct table table = {.align = "lll"};
    for (size_t i = 0; i < set->file_count; i++)
        if (set->files[i].only_in >= 0 || !set->files[i].diff.same)
            add_file(&table, set, &set->files[i]);
    table_print(&table, "  ");
    print_sites(set);
}

void report_traces(const struct trace_set *set)
{
    if (set->folders)
        print_folders(set);
    else
        print_files(set);
}

void note_traces(FILE *out, const struct trace_set *set)
{
    const struct trace_diff *diff = &set->total;
    const struct turn_mark *turns = diff->renumbered_turns;
    char what[256];
    struct karst_text text = TEXT(what);
    karst_say(&text, "the turn numbers differ");
    if (*turns[A].text && *turns[B].text)
        karst_say(&text, ", first as %s against %s", turns[A].text, turns[B].text);
    print_tally(out, diff->renumbered, "equal draw", set->paths[A], what);
    if (diff->same && !diff->renumbered.count && !diff->totals[A].ignored.count &&
        !diff->totals[B].ignored.count && diff->totals[A].marks_hash != diff->totals[B].marks_hash)
        print_note(out, "the turn marks differ, though no draw is in another turn.");
    print_tally(out, diff->reworded, "equal draw", set->paths[A],
                "passed over another counter, time, place or spacing");
    bool alike = diff->totals[A].unread_hash == diff->totals[B].unread_hash;
    for (int side = A; side <= B; side++)
        print_tally(out, diff->totals[side].ignored, "draw", set->paths[side], "ignored as asked");
    for (int side = A; side <= B; side++)
        print_tally(out, diff->totals[side].unread, "line", set->paths[side],
                    "not understood as draws, and passed over");
    if (diff->same && !alike)
        print_note(out, "the lines that were not understood differ, or stand elsewhere; "
                        "--logs compares any text.");
}
