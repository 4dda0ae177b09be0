/* Prints the result of comparing recordings: the verdict, its cause, and then the tables. */
#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/report/diff/report.h"
#include "cli/report/diff/tables.h"
#include "cli/report/diff/text.h"
#include "replay/diff/sentences.h"

enum { LISTED_MAX = 8 };

/* Lists the changes that are roots, or those that are not. */
static void print_changes(FILE *out, const struct diff *diff, bool roots)
{
    size_t count = 0;
    for (size_t i = 0; i < diff->change_count; i++) {
        const struct field_change *change = &diff->changes[i];
        if (change->root == roots && count++ < LISTED_MAX)
            fprintf(out, "  %s%s%s: %" PRId64 " %s, %" PRId64 " %s\n",
                    roots ? style(out, STYLE_RED) : "", SAFE(DIFF_FIELD(diff, change->field)),
                    roots ? style(out, STYLE_PLAIN) : "", change->values[0], SAFE(WHERE(diff, 0)),
                    change->values[1], SAFE(WHERE(diff, 1)));
    }
    if (count > LISTED_MAX)
        fprintf(out, "  and %zu more; --json lists them all\n", count - LISTED_MAX);
}

static void print_mismatch(FILE *out, const struct diff *diff)
{
    const struct draw_mismatch *mismatch = &diff->mismatch;
    fprintf(out, "  %s%s%s: %" PRIu32 " draw%s %s, %" PRIu32 " %s\n", style(out, STYLE_RED),
            SAFE(DRAW_SITE(&mismatch->site.draw)), style(out, STYLE_PLAIN), mismatch->counts[0],
            text_plural(mismatch->counts[0]), SAFE(WHERE(diff, 0)), mismatch->counts[1],
            SAFE(WHERE(diff, 1)));
}

static void print_strays(FILE *out, const struct diff *diff)
{
    for (size_t i = 0; i < diff->search.count && i < LISTED_MAX; i++) {
        const struct search_candidate *candidate = &diff->search.candidates[i];
        char place[TEXT_MAX_LINE];
        if (candidate->kind != CANDIDATE_STRAY)
            continue;
        diff_say_stray_place(diff, candidate, (struct karst_text[]){TEXT(place)});
        fprintf(out, "  %s%" PRIu32 " stray draw%s%s %s\n", style(out, STYLE_RED),
                candidate->strays, text_plural(candidate->strays), style(out, STYLE_PLAIN),
                SAFE(place));
    }
}

static void report_finding(FILE *out, const struct diff *diff)
{
    const char *verdict = SENTENCE(diff_say_verdict, diff);
    if (diff->cause == CAUSE_NONE)
        print_paragraph(out, "%s", verdict);
    else
        fprintf(out, "%s%s%s\n", style(out, STYLE_BOLD), SAFE(verdict), style(out, STYLE_PLAIN));
    if (diff->cause == CAUSE_STATE || diff->cause == CAUSE_DRAWS)
        fputc('\n', out);
    if (*SENTENCE(diff_say_cause, diff))
        print_paragraph(out, "%s", SENTENCE(diff_say_cause, diff));
    if (diff->cause == CAUSE_DRAWS && diff->mismatch.found)
        print_mismatch(out, diff);
    print_strays(out, diff);
    print_changes(out, diff, true);
    if (diff->change_count > 0 && !diff->changes[diff->change_count - 1].root) {
        print_paragraph(out, "From that followed:");
        print_changes(out, diff, false);
    }
    if (diff->searched)
        print_paragraph(out, "%s", SENTENCE(diff_say_search, diff));
    if (diff->isolated) {
        fputc('\n', out);
        print_paragraph(out, "%s", SENTENCE(diff_say_isolation, diff));
    }
}

static bool has_diverged(const struct diff *diff)
{
    return diff->cause == CAUSE_STATE || diff->cause == CAUSE_DRAWS ||
           (diff->cause == CAUSE_RULES && !diff->headers_differ);
}

static void print_next_commands(FILE *out, const struct diff *diff)
{
    const char *path = QUOTED(diff->machines[0].path);
    int unknown = diff->known[0] != NULL;
    if (diff->searched && !diff->sides[unknown]->path)
        fprintf(out, "\nFor the full answer, get the recording of %s:\n  %s diff %s THEIRS\n",
                SAFE(WHO(diff, diff->sides[unknown])), program_words(), path);
    if (diff->turn > 0 && (!diff->isolated || diff->isolated_from == diff->turn))
        fprintf(out,
                "\nTo go on at this machine from the last agreed turn:\n"
                "  %s play --resume %s --at %" PRIu32 " -o onward.karst\n",
                program_words(), path, diff->turn - 1);
}

void report_diff(const struct diff *diff)
{
    report_finding(stdout, diff);
    print_text_changes(diff);
    if (!has_diverged(diff))
        return;
    print_hashes(diff);
    print_draws(diff);
    print_states(diff);
    print_pictures(diff);
    print_next_commands(stdout, diff);
}

enum karst_status report_divergence(FILE *out, const char *path, struct karst_error *error)
{
    struct diff *diff;
    struct diff_request request = {.paths = &path, .count = 1, .games = catalog_games()};
    enum karst_status status = diff_recordings(&request, &diff, error);
    if (status == KARST_OK)
        report_finding(out, diff);
    if (status == KARST_OK && has_diverged(diff))
        print_next_commands(out, diff);
    diff_free(diff);
    return status;
}
