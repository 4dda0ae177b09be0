/* Prints the result of diff --states. */
#include <inttypes.h>

#include "cli/report/diff/report.h"
#include "cli/report/diff/values.h"

static void print_unread_pair(const struct states_diff *diff, const char *const paths[2])
{
    struct table table = {.align = "lrl"};
    add_shown_line(&table, STYLE_RED, paths[A], &diff->unread_pair[A]);
    add_shown_line(&table, STYLE_GREEN, paths[B], &diff->unread_pair[B]);
    printf("\n");
    table_print(&table, "  ");
    printf("\n--logs compares any text, and names the values that differ.\n");
}

void report_states(const struct states_diff *diff, const char *const paths[2])
{
    char turn[sizeof diff->turn.text + 16];
    struct karst_text text = TEXT(turn);
    if (*diff->turn.text)
        karst_say(&text, "Turn %s: ", diff->turn.text);
    int longer = diff->lines[A] ? A : B;
    bool all = diff->lone_turns[A].count + diff->lone_turns[B].count == 0;
    if (diff->verdict == STATES_FIELDS) {
        print_verdict("%s%s differ%s.", turn, COUNTED(diff->changes.count, "field"),
                      diff->changes.count == 1 ? "s" : "");
        print_value_changes(&diff->changes, paths, true);
    } else if (diff->verdict == STATES_UNREAD) {
        print_verdict("%s%s that is no field differs.", turn, *turn ? "a line" : "A line");
        print_unread_pair(diff, paths);
    } else if (diff->verdict == STATES_LENGTH) {
        print_verdict("%sonly %s has it, at line %" PRIu64 ".", turn, paths[longer],
                      diff->lines[longer]);
        printf(diff->turns > 0 ? "The other ends before it. No field differs up to there.\n"
                               : "The two dumps have no turn in common.\n");
    } else if (diff->turns == 0) {
        printf("The two dumps are the same.\n");
    } else {
        printf(all ? "The two dumps are the same, in all %s.\n"
                   : "The two dumps are the same in the %s that both have.\n",
               COUNTED(diff->turns, "marked turn"));
    }
}

void note_states(FILE *out, const struct states_diff *diff, const char *const paths[2])
{
    for (int side = A; side <= B; side++)
        print_tally(out, diff->lone_turns[side], "turn", paths[side],
                    "not compared, since only one dump has them");
    for (int side = A; side <= B; side++)
        print_tally(out, diff->ignored[side], "line", paths[side], "ignored as asked");
    for (int side = A; side <= B; side++)
        print_tally(out, diff->unread[side], "line", paths[side],
                    "not understood as fields, and compared as text");
    print_tally(out, diff->reordered, "turn", paths[A], "the same lines in another order");
    print_tally(out, diff->remarked, "turn", paths[A], "the same turn mark written another way");
    print_tally(out, diff->respaced, "line", paths[A], "passed over other spacing");
    for (int side = A; side <= B && diff->verdict == STATES_FIELDS; side++)
        if (diff->unread_pair[side].number > 0)
            print_note(out, "line %" PRIu64 " of %s is no field, and differs too: %s",
                       diff->unread_pair[side].number, paths[side], diff->unread_pair[side].text);
}
