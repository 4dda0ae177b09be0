#include "cli/report/network.h"

#include <inttypes.h>

void count_row(struct table *table, enum style style, uint64_t count, const char *meaning)
{
    table_row(table, style);
    table_cell(table, "%s", GROUPED(count));
    table_cell(table, "%s", meaning);
}

void row_if_any(struct table *table, uint64_t count, const char *meaning)
{
    if (count > 0)
        count_row(table, STYLE_PLAIN, count, meaning);
}

void network_ending_rows(struct table *table, const struct network_summary *summary)
{
    count_row(table, STYLE_PLAIN, summary->endings[RUN_FINISHED], run_ending_names[RUN_FINISHED]);
    for (size_t i = RUN_FINISHED + 1; i < COUNT(summary->endings); i++)
        row_if_any(table, summary->endings[i], run_ending_names[i]);
    count_row(table, summary->violations > 0 ? STYLE_RED : STYLE_PLAIN, summary->violations,
              "broke a guarantee");
    row_if_any(table, summary->tampered, "had a node tampered with");
}

void network_print(const struct results *results,
                   void (*say_title)(struct karst_text *text, const struct network_summary *summary,
                                     uint64_t first, uint64_t runs),
                   void (*print_point)(const struct network_summary *summary),
                   void (*print_sweep)(const struct results *results))
{
    const struct network_summary *first = summary_at(results, 0);
    char title[TEXT_MAX_LINE];
    struct karst_text text = TEXT(title);
    say_title(&text, first, first->first, first->runs);
    printf("%s%s%s\n\n", style(stdout, STYLE_BOLD), SAFE(title), style(stdout, STYLE_PLAIN));
    if (json_is_object(first->common.sweep))
        print_sweep(results);
    else
        print_point(first);
    for (size_t i = 0; i < results->count; i++) {
        const struct network_summary *summary = summary_at(results, i);
        if (summary->violations > 0)
            printf("\nRun %" PRIu64 ", %s: %s. To repeat it with the fewest faults:\n  %s\n",
                   summary->failed_run, network_failure_name(summary), SAFE(summary->failure.why),
                   SAFE(summary->command));
    }
}

static void report_unfired(const struct results *results)
{
    const struct network_summary *first = summary_at(results, 0);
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
                   fault->kind == FAULT_TAMPER
                       ? "the game ended before that turn, or its seat was empty"
                       : "it had nothing to act on while it lasted");
    }
}

/* A plan is the same in every release, but what is drawn and played from it is not. */
static void report_old_runs(const struct results *results)
{
    uint64_t runs = 0, old = 0;
    for (size_t point = 0; point < results->count; point++) {
        runs += summary_at(results, point)->runs;
        old += summary_at(results, point)->old_runs;
    }
    if (old > 0 && old < runs)
        notify("karst 1.0.0 counted %s of these %s runs. Its simulator differs from this one, most "
               "of all in a swarm, so the figures are a mixture of the two.",
               GROUPED(old), GROUPED(runs));
}

enum karst_status network_verdict(const struct results *results)
{
    report_old_runs(results);
    report_unfired(results);
    for (size_t i = 0; i < results->count; i++)
        if (summary_at(results, i)->violations > 0)
            return KARST_DIVERGED;
    return KARST_OK;
}
