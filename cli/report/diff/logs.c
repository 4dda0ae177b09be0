/* Prints the result of diff --logs. */
#include <inttypes.h>

#include "cli/report/diff/report.h"
#include "cli/report/diff/values.h"

static void print_difference(const struct logs_diff *diff, const char *const paths[2])
{
    uint64_t a = diff->lines[A].number, b = diff->lines[B].number;
    if (!a || !b)
        print_verdict("%s ends, and %s goes on at line %" PRIu64 ".", paths[a ? B : A],
                      paths[a ? A : B], a ? a : b);
    else if (a == b)
        print_verdict("The logs differ at line %" PRIu64 ".", a);
    else
        print_verdict("The logs differ at line %" PRIu64 " of %s and line %" PRIu64 " of %s.", a,
                      paths[A], b, paths[B]);
    for (int side = A; side <= B; side++)
        if (diff->inserted[side].count > 0)
            printf("%s has %s there that %s lacks.\n", SAFE(paths[side]),
                   COUNTED(diff->inserted[side].count, "line"), SAFE(paths[!side]));
}

void report_logs(const struct logs_diff *diff, const char *const paths[2])
{
    if (diff->same) {
        printf("The two logs are the same%s: %s.\n", diff->overlap[A] ? " where they overlap" : "",
               COUNTED(diff->agreed, "line"));
        return;
    }
    print_difference(diff, paths);
    if (diff->lines[A].number && diff->lines[B].number)
        print_value_changes(&diff->changes, paths, false);
    struct table table = {.align = "lrl"};
    for (int i = 0; i < LOGS_CONTEXT; i++)
        if (diff->before[i].number > 0)
            add_shown_line(&table, STYLE_DIM, "", &diff->before[i]);
    add_shown_line(&table, STYLE_RED, paths[A], &diff->lines[A]);
    add_shown_line(&table, STYLE_GREEN, paths[B], &diff->lines[B]);
    printf("\n");
    table_print(&table, "  ");
}

void note_logs(FILE *out, const struct logs_diff *diff, const char *const paths[2])
{
    for (int side = A; side <= B; side++)
        if (diff->earlier[side].count > 0)
            print_note(out,
                       "%s starts later: its line %" PRIu64 " is line %" PRIu64
                       " of %s. Passed over before that: %s.",
                       paths[!side], diff->overlap[!side], diff->overlap[side], paths[side],
                       COUNTED(diff->earlier[side].count, "line"));
    for (int side = A; side <= B; side++)
        print_tally(out, diff->ignored[side], "line", paths[side],
                    "passed over what was to be ignored");
    print_tally(out, diff->respaced, "line", paths[A],
                "passed over other spacing, quoting or order of keys");
}
