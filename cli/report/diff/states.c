/* Prints the result of diff --states. */
#include "cli/base/table.h"
#include "cli/report/diff/report.h"

enum { ROWS_MAX = 40 };

static void print_changes(const struct states_diff *diff, char *const *paths)
{
    struct table table = {.align = "lrr"};
    table_row(&table, STYLE_DIM);
    table_cell(&table, "%s", "");
    for (int side = 0; side < 2; side++)
        table_cell(&table, "%s", paths[side]);
    for (size_t i = 0; i < diff->change_count && i < ROWS_MAX; i++) {
        const struct state_change *change = &diff->changes[i];
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", change->path);
        for (int side = 0; side < 2; side++)
            table_cell(&table, "%s", change->values[side] ? change->values[side] : "(absent)");
    }
    table_print(&table, "  ");
    if (diff->change_count > ROWS_MAX)
        printf("  and %s more; --json lists them all\n", GROUPED(diff->change_count - ROWS_MAX));
}

void report_states(const struct states_diff *diff, char *const *paths)
{
    if (diff->same) {
        printf("The two dumps are the same");
        if (diff->turns > 0)
            printf(", in all %s marked turn%s", GROUPED(diff->turns), text_plural(diff->turns));
        printf(".\n");
        return;
    }
    printf("%s", style(stdout, STYLE_BOLD));
    if (diff->turn != NO_TURN)
        printf("Turn %s: ", GROUPED(diff->turn));
    if (diff->lacking >= 0) {
        printf("only %s has it.%s\nUp to there the two dumps are the same.\n",
               SAFE(paths[!diff->lacking]), style(stdout, STYLE_PLAIN));
        return;
    }
    printf("%s %s.%s\n\n", GROUPED(diff->change_count),
           diff->change_count == 1 ? "field differs" : "fields differ", style(stdout, STYLE_PLAIN));
    print_changes(diff, paths);
}
