#include "replay/diff/states.h"

#include <stdlib.h>
#include <string.h>

#include "cli/base/table.h"
#include "cli/commands/flags/args.h"
#include "cli/report/diff/report.h"
#include "replay/text/json.h"

enum { ROWS_MAX = 40 };

/* An integer if it is written as JSON would write one; otherwise its text. */
static json_t *json_of_value(const char *value)
{
    char again[32];
    long long number = value ? strtoll(value, NULL, 10) : 0;
    snprintf(again, sizeof again, "%lld", number);
    return value && strcmp(value, again) == 0 ? json_integer(number) : json_of_text(value);
}

static json_t *json_of_states(const struct states_diff *diff)
{
    json_t *fields = json_array();
    for (size_t i = 0; i < diff->change_count; i++) {
        const struct state_change *change = &diff->changes[i];
        json_array_append_new(fields,
                              json_pack("{s:o, s:o, s:o}", "path", json_of_text(change->path), "a",
                                        json_of_value(change->values[0]), "b",
                                        json_of_value(change->values[1])));
    }
    enum cause cause = diff->lacking >= 0 ? CAUSE_LENGTH : CAUSE_STATE;
    return json_pack("{s:b, s:o?, s:s?, s:o, s:[], s:n}", "same", diff->same, "turn",
                     diff->same || diff->turn == NO_TURN ? NULL : json_integer(diff->turn), "cause",
                     diff->same ? NULL : cause_name(cause), "fields", fields, "blame", "draws");
}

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

static void print_states(const struct states_diff *diff, char *const *paths)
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

enum karst_status run_diff_states(const struct args *args, struct karst_error *error)
{
    struct states_diff diff;
    enum karst_status status = states_compare(args->operands[0], args->operands[1], &diff, error);
    if (status == KARST_OK && args_has(args, "json"))
        status = print_json(stdout, json_of_states(&diff), error);
    else if (status == KARST_OK)
        print_states(&diff, args->operands);
    states_diff_free(&diff);
    return status == KARST_OK && !diff.same ? KARST_DIVERGED : status;
}
