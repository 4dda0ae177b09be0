#include "cli/report/contest.h"

#include "sim/plot/plot.h"

#define TITLE "%s, with %d bots in every rotation of the seats"

void contest_print(const struct results *results, const struct report_options *options)
{
    (void)options;
    const struct sim_plan *plan = &contest_result_at(results, 0)->plan;
    printf(TITLE "\n\n", SAFE(plan->game), plan->players);
    char align[REPORT_MAX_COLUMNS + 1];
    struct table table = report_table(results->list[0], align);
    table_cell(&table, "games");
    table_cell(&table, "first");
    table_cell(&table, "95%% interval");
    table_cell(&table, "first alone");
    for (size_t i = 0; i < results->count; i++) {
        const struct contest_result *result = contest_result_at(results, i);
        struct estimate first = result->rates[CONTEST_FIRST];
        report_row(&table, &result->common);
        table_cell(&table, "%s", GROUPED(result->games));
        table_cell(&table, "%.2f%%", 100 * first.value);
        table_cell(&table, "%.2f to %5.2f%%", 100 * first.low, 100 * first.high);
        table_cell(&table, "%.2f%%", 100 * result->rates[CONTEST_ALONE].value);
    }
    table_print(&table, "");
    printf("\nBots that are level at the top all count as first.\n");
}

static struct estimate rate_at(const struct result *result, int index)
{
    return ((const struct contest_result *)result)->rates[index];
}

enum karst_status contest_plot(const struct results *results, struct plot *plot,
                               struct karst_error *error)
{
    (void)error;
    const struct sim_plan *plan = &contest_result_at(results, 0)->plan;
    char title[256];
    karst_say((struct karst_text[]){TEXT(title)}, TITLE, plan->game, plan->players);
    plot_begin(plot, title, 1);
    plot_sweep(plot, results, "ranked first (%)", 100,
               &(struct curve){"", rate_at, .index = CONTEST_FIRST}, 1);
    return KARST_OK;
}
