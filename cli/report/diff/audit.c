/* Prints the result of diff --audit. */
#include <inttypes.h>

#include "cli/report/diff/report.h"
#include "cli/report/diff/values.h"

static void add_fault(struct table *table, const struct shown_fault *fault)
{
    table_row(table, fault->skipped ? STYLE_YELLOW : STYLE_RED);
    table_cell(table, "%" PRId64, fault->draw.index);
    table_cell(table, "%" PRIu64, fault->draw.line.number);
    table_cell(table, "%s", fault->draw.turn.text);
    table_cell(table, "%s", fault->draw.line.text);
    if (fault->skipped > 0)
        table_cell(table, "skip %s before it", COUNTED(fault->skipped, "output"));
    else if (fault->uses_none)
        table_cell(table, "wrong: it used no output");
    else
        table_cell(table, "wrong: the generator gives %" PRIu64, fault->expected);
}

static void print_faults(const struct audit *audit)
{
    struct table table = {.align = "rrrll"};
    table_row(&table, STYLE_DIM);
    table_cell(&table, "draw");
    table_cell(&table, "line");
    table_cell(&table, "%s", *audit->shown[0].draw.turn.text ? "turn" : "");
    for (size_t i = 0; i < audit->fault_count && i < AUDIT_SHOWN_MAX; i++)
        add_fault(&table, &audit->shown[i]);
    printf("\n");
    table_print(&table, "  ");
    if (audit->fault_count > AUDIT_SHOWN_MAX)
        printf("  and %s more; --json lists them\n",
               GROUPED(audit->wrong + audit->skips - AUDIT_SHOWN_MAX));
}

void report_audit(const struct audit *audit)
{
    if (audit->finding != SEED_FOUND) {
        print_verdict("The trace was not checked, since its seed is not known.");
    } else if (audit_ok(audit)) {
        printf("The trace is what ISAAC64 gives with seed %" PRIu64 ": %s.\n", audit->seed,
               COUNTED(audit->totals.draws, "draw"));
    } else {
        char skips[128] = "no skip";
        if (audit->skips > 0)
            karst_say((struct karst_text[]){TEXT(skips)}, "%s of %s%s",
                      COUNTED(audit->skips, "skip"), COUNTED(audit->skipped, "output"),
                      audit->skips > 1 ? " in all" : "");
        print_verdict("With seed %" PRIu64 ", the trace of %s has %s, and %s.", audit->seed,
                      COUNTED(audit->totals.draws, "draw"), skips,
                      audit->wrong ? COUNTED(audit->wrong, "wrong result") : "no wrong result");
        print_faults(audit);
    }
}

void note_audit(FILE *out, const struct audit *audit, const char *path, bool searched)
{
    if (audit->finding != SEED_FOUND)
        print_note(out,
                   "no seed below %s gives these draws within its first %s outputs; give --seed.",
                   GROUPED(SEED_SEARCH_LIMIT), GROUPED(SEED_SEARCH_REACH));
    else if (searched)
        print_note(out, "seed %" PRIu64 " was found by trying those below %s.", audit->seed,
                   GROUPED(SEED_SEARCH_LIMIT));
    if (audit->lost.line.number > 0)
        print_note(out,
                   "nothing fits from draw %" PRId64 " on, at line %" PRIu64
                   ": the seed is another there, or more than %s outputs are missing.",
                   audit->lost.index, audit->lost.line.number,
                   GROUPED(audit->lost.index ? AUDIT_GAP_REACH : AUDIT_START_REACH));
    if (audit->fault_count == AUDIT_LISTED_MAX)
        print_note(out, "only the first %s faults are listed.", GROUPED(AUDIT_LISTED_MAX));
    print_tally(out, audit->totals.derived, "draw", path,
                "not checked, since they use no output of their own");
    print_tally(out, audit->totals.unknown, "draw", path,
                "not checked, since their kind is unknown");
    print_tally(out, audit->totals.unread, "line", path,
                "not understood as draws, and passed over");
}
