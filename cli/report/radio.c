/* The tables of `karst radio`. */
#include "cli/report/radio.h"

#include <inttypes.h>
#include <math.h>

static const struct radio_summary *summary_at(const struct results *results, size_t index)
{
    return (const struct radio_summary *)results->list[index];
}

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
        const struct radio_summary *summary = summary_at(results, row);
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

static void count_row(struct table *table, enum style style, uint64_t count, const char *meaning)
{
    table_row(table, style);
    table_cell(table, "%s", GROUPED(count));
    table_cell(table, "%s", meaning);
}

static void row_if_any(struct table *table, uint64_t count, const char *meaning)
{
    if (count > 0)
        count_row(table, STYLE_PLAIN, count, meaning);
}

static void figure_row(struct table *table, double value, int places, const char *meaning)
{
    table_row(table, STYLE_PLAIN);
    figure_cell(table, value, places);
    table_cell(table, "%s", meaning);
}

static void print_point(const struct radio_summary *summary)
{
    struct table table = {.align = "rl"};
    bool several_games = (uint64_t)summary->games > summary->runs;
    count_row(&table, STYLE_PLAIN, summary->endings[RUN_FINISHED], run_ending_names[RUN_FINISHED]);
    for (size_t i = RUN_FINISHED + 1; i < COUNT(summary->endings); i++)
        row_if_any(&table, summary->endings[i], run_ending_names[i]);
    count_row(&table, summary->violations > 0 ? STYLE_RED : STYLE_PLAIN, summary->violations,
              "broke a guarantee");
    row_if_any(&table, summary->tampered, "had a node tampered with");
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
    const struct radio_summary *first = summary_at(results, 0);
    char title[TEXT_MAX_LINE];
    struct karst_text text = TEXT(title);
    radio_say_title(&text, first, first->first, first->runs);
    printf("%s%s%s\n\n", style(stdout, STYLE_BOLD), SAFE(title), style(stdout, STYLE_PLAIN));
    if (json_is_object(first->common.sweep))
        print_sweep(results);
    else
        print_point(first);
    for (size_t i = 0; i < results->count; i++) {
        const struct radio_summary *summary = summary_at(results, i);
        if (summary->violations > 0)
            printf("\nRun %" PRIu64 ", %s: %s. To repeat it with the fewest faults:\n  %s\n",
                   summary->failed_run, violation_names[summary->failure.violation],
                   SAFE(summary->failure.why), SAFE(summary->command));
    }
}

static void report_unfired(const struct results *results)
{
    const struct radio_summary *first = summary_at(results, 0);
    for (int i = 0; first->has_source && i < first->source.scenario.fault_count; i++) {
        const struct fault *fault = &first->source.scenario.faults[i];
        uint64_t runs = 0, unfired = 0;
        for (size_t point = 0; point < results->count; point++) {
            runs += summary_at(results, point)->runs;
            unfired += summary_at(results, point)->unfired[i];
        }
        char spelled[FAULT_MAX_TEXT];
        struct karst_text text = TEXT(spelled);
        fault_format(fault, &text);
        if (unfired > 0)
            notify("The fault %s did not fire in %s of %s run%s: %s.", SAFE(spelled),
                   GROUPED(unfired), GROUPED(runs), text_plural((int64_t)runs),
                   fault->kind == FAULT_TAMPER ? "the game ended before that turn"
                                               : "it had nothing to act on while it lasted");
    }
}

enum karst_status radio_verdict(const struct results *results)
{
    report_unfired(results);
    for (size_t i = 0; i < results->count; i++)
        if (summary_at(results, i)->violations > 0)
            return KARST_DIVERGED;
    return KARST_OK;
}
