#include "cli/report/net.h"

static void sample_cell(struct table *table, const struct sample_figures *figures, int64_t value)
{
    table_cell(table, "%s", figures->count > 0 ? GROUPED(value) : "-");
}

static void print_sweep(const struct results *results)
{
    static const char *const headings[] = {"stalled",   "violations", "bytes/s", "own ms",
                                           "remote ms", "rollback",   "join ms", "new host ms"};
    char align[REPORT_MAX_COLUMNS + 1];
    struct table table = report_table(results->list[0], align);
    for (size_t i = 0; i < COUNT(headings); i++)
        table_cell(&table, "%s", headings[i]);
    for (size_t row = 0; row < results->count; row++) {
        const struct network_summary *summary = summary_at(results, row);
        report_row(&table, &summary->common);
        table_cell(&table, "%s", GROUPED(summary->endings[RUN_STALLED]));
        table_cell(&table, "%s", GROUPED(summary->violations));
        for (int i = 0; i < NET_SAMPLE_KINDS; i++)
            sample_cell(&table, &summary->samples[i], summary->samples[i].median);
    }
    table_print(&table, "  ");
    printf("\nThe figures are medians.\n");
}

static void print_point(const struct network_summary *summary)
{
    struct table counts = {.align = "rl"}, samples = {.align = "rrrl"};
    network_ending_rows(&counts, summary);
    count_row(&counts, STYLE_PLAIN, summary->turns, "turns");
    count_row(&counts, STYLE_PLAIN, summary->frames, "datagrams");
    table_print(&counts, "  ");
    printf("\n");
    table_row(&samples, STYLE_BOLD);
    table_cell(&samples, "median");
    table_cell(&samples, "99%%");
    table_cell(&samples, "most");
    for (int i = 0; i < NET_SAMPLE_KINDS; i++) {
        const struct sample_figures *figures = &summary->samples[i];
        table_row(&samples, STYLE_PLAIN);
        sample_cell(&samples, figures, figures->median);
        sample_cell(&samples, figures, figures->p99);
        sample_cell(&samples, figures, figures->max);
        table_cell(&samples, "%s", net_sample_names[i].meaning);
    }
    table_print(&samples, "  ");
}

void net_print(const struct results *results, const struct report_options *options)
{
    (void)options;
    network_print(results, net_say_title, print_point, print_sweep);
}
