/* The tables of `karst radio`. */
#include "cli/report/radio.h"

#include <math.h>

static void figure_cell(struct table *table, double value, int places)
{
    if (isnan(value))
        table_cell(table, "-");
    else
        table_cell(table, "%.*f", places, value);
}

static void print_sweep(const struct results *results)
{
    static const char *const headings[] = {"violations", "airtime ms", "s a turn", "longest s",
                                           "duty %"};
    char align[REPORT_MAX_COLUMNS + 1];
    struct table table = report_table(results->list[0], align);
    for (size_t i = 0; i < COUNT(run_ending_names); i++)
        table_cell(&table, "%s", run_ending_names[i]);
    for (size_t i = 0; i < COUNT(headings); i++)
        table_cell(&table, "%s", headings[i]);
    for (size_t row = 0; row < results->count; row++) {
        const struct network_summary *summary = summary_at(results, row);
        report_row(&table, &summary->common);
        for (size_t i = 0; i < COUNT(summary->endings); i++)
            table_cell(&table, "%s", GROUPED(summary->endings[i]));
        table_cell(&table, "%s", GROUPED(summary->violations));
        figure_cell(&table, summary->airtime_ms, 1);
        figure_cell(&table, summary->turn_s, 2);
        figure_cell(&table, summary->longest_turn_s, 1);
        figure_cell(&table, 100 * summary->max_duty, 3);
    }
    table_print(&table, "  ");
}

static void figure_row(struct table *table, double value, int places, const char *meaning)
{
    table_row(table, STYLE_PLAIN);
    figure_cell(table, value, places);
    table_cell(table, "%s", meaning);
}

static void print_point(const struct network_summary *summary)
{
    struct table table = {.align = "rl"};
    bool several_games = (uint64_t)summary->games > summary->runs;
    network_ending_rows(&table, summary);
    row_if_any(&table, summary->unsigned_games, "left somebody without every signature");
    row_if_any(&table, summary->drops, "seats dropped");
    row_if_any(&table, several_games ? summary->games : 0, "games");
    count_row(&table, STYLE_PLAIN, summary->turns, "turns");
    count_row(&table, STYLE_PLAIN, summary->frames, "frames by radio");
    figure_row(&table, summary->airtime_ms, 1, "ms of airtime a player a turn, all included");
    figure_row(&table, summary->turn_s, 2, "s a turn");
    figure_row(&table, summary->longest_turn_s, 1, "s for the longest turn");
    figure_row(&table, 100 * summary->max_duty, 3, "% of the busiest hour, for the busiest node");
    if (several_games)
        figure_row(&table, summary->elapsed_turn_s, 2, "s a turn with the lobby and the signing");
    table_print(&table, "  ");
}

void radio_print(const struct results *results, const struct report_options *options)
{
    (void)options;
    network_print(results, radio_say_title, print_point, print_sweep);
}
