/* Prints the result of comparing recordings: the verdict, its cause, and then the tables. */
#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/report/diff/names.h"
#include "cli/report/diff/report.h"
#include "cli/report/diff/tables.h"
#include "cli/report/diff/text.h"

enum { LISTED_MAX = 8 };

static void print_verdict(FILE *out, const struct diff *diff, const char *finding)
{
    fprintf(out, "%sTurn %s: %s.", style(out, STYLE_BOLD), GROUPED(diff->turn), finding);
    if (diff->blame)
        fprintf(out, " The fault is with %s.", SAFE(SEATS(diff, diff->blame)));
    fprintf(out, "%s\n", style(out, STYLE_PLAIN));
}

static void report_same(FILE *out, const struct diff *diff)
{
    const char *turns = GROUPED(diff->turn), *plural = text_plural(diff->turn);
    if (diff->file_count > 1)
        print_paragraph(out,
                        "The %d recordings are the same game: %s turn%s, with the same inputs and "
                        "hashes.",
                        diff->file_count, turns, plural);
    else
        print_paragraph(out,
                        "%s holds no divergence in its %s turn%s. To compare it with another "
                        "recording, name both.",
                        diff->machines[0].path, turns, plural);
}

static void report_length(FILE *out, const struct diff *diff)
{
    int longer = diff->sides[1]->has_step;
    uint32_t last = diff->turn - (diff->sides[longer]->step.kind == STEP_TURN);
    print_verdict(out, diff, "one recording is shorter");
    print_paragraph(out, "%s stops after turn %s, and %s goes on. Up to there they are the same.",
                    diff->sides[!longer]->path, GROUPED(last), diff->sides[longer]->path);
}

static void report_rules(FILE *out, const struct diff *diff)
{
    print_verdict(out, diff, "the rules differ");
    if (diff->referee.refused || !(diff->sides[0]->refused || diff->sides[1]->refused))
        print_paragraph(out, "This build does not allow what was played: %s",
                        diff->refusal.message);
    else
        print_paragraph(out, "From the same state and inputs, %s would not play the turn.",
                        WHO(diff, diff->sides[diff->sides[1]->refused]));
}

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

static void explain_evidence(FILE *out, const struct diff *diff)
{
    const struct draw_mismatch *mismatch = &diff->mismatch;
    if (diff->cause == CAUSE_DRAWS) {
        print_paragraph(out, "From the same state and inputs, the dice part at draw %" PRIu32 ":",
                        mismatch->index + 1);
        fprintf(out, "  %s%s%s: %" PRIu32 " draw%s %s, %" PRIu32 " %s\n", style(out, STYLE_RED),
                SAFE(DRAW_SITE(&mismatch->site.draw)), style(out, STYLE_PLAIN), mismatch->counts[0],
                text_plural(mismatch->counts[0]), SAFE(WHERE(diff, 0)), mismatch->counts[1],
                SAFE(WHERE(diff, 1)));
    } else if (diff->change_count == 0) {
        print_paragraph(
            out, "The two states cannot be laid side by side: the builds list different "
                 "fields. Compare their `karst replay --fields` with `karst diff --states`.");
    } else if (diff->changes[0].before) {
        print_paragraph(out, "The state was changed before the turn was played:");
    } else {
        print_paragraph(out, "From the same state, inputs and dice, a rule gave another result:");
    }
    print_changes(out, diff, true);
    if (diff->change_count > 0 && !diff->changes[diff->change_count - 1].root) {
        print_paragraph(out, "From that followed:");
        print_changes(out, diff, false);
    }
}

static void print_stray(FILE *out, const struct evidence *known,
                        const struct search_candidate *candidate)
{
    struct cursor draws = known->draws;
    struct evidence_draw last;
    uint32_t passed = 0;
    while (passed < candidate->after_draws && evidence_next_draw(&draws, &last))
        passed++;
    fprintf(out, "  %s%" PRIu32 " stray draw%s%s ", style(out, STYLE_RED), candidate->strays,
            text_plural(candidate->strays), style(out, STYLE_PLAIN));
    if (passed == 0)
        fprintf(out, "at the start of the turn\n");
    else
        fprintf(out, "after draw %" PRIu32 ", which is made by %s\n", passed,
                SAFE(DRAW_SITE(&last.draw)));
}

static void explain_search(FILE *out, const struct diff *diff)
{
    const struct search_result *search = &diff->search;
    int known = diff->known[1] != NULL;
    const char *who = WHO(diff, diff->sides[!known]);
    if (search->found == 0)
        print_paragraph(
            out,
            "Only the hash of %s is known, and no single change that was tried, to a field or to the dice, gives it.",
            who);
    else if (search->found == 1)
        print_paragraph(out, "Only the hash of %s is known. This change gives it:", who);
    else
        print_paragraph(out,
                        "Only the hash of %s is known. Each of these %s changes gives it:", who,
                        GROUPED(search->found));
    for (size_t i = 0; i < search->count && i < LISTED_MAX; i++)
        if (search->candidates[i].kind == CANDIDATE_STRAY)
            print_stray(out, diff->known[known], &search->candidates[i]);
    print_changes(out, diff, true);

    if (diff->change_count > 0 && !diff->changes[0].before)
        print_paragraph(out, "That is as the turn ended, so a rule may have given another result.");
    if (search->complete)
        print_paragraph(out, "%s changes were tried: every value of every field.",
                        GROUPED(search->tried));
    else
        print_paragraph(out, "%s changes were tried: each field by up to %s either way.",
                        GROUPED(search->tried), GROUPED(search->reach));
}

static void report_state(FILE *out, const struct diff *diff)
{
    print_verdict(out, diff,
                  diff->cause == CAUSE_DRAWS ? "the dice were drawn differently"
                                             : "the states differ");
    fputc('\n', out);
    if (diff->known[0] && diff->known[1])
        explain_evidence(out, diff);
    else if (diff->searched && (diff->known[0] || diff->known[1]))
        explain_search(out, diff);
    else
        print_paragraph(out,
                        "Only hashes are known. To find the field, run `karst replay --fields` "
                        "with each build, and compare the two with `karst diff --states`.");
}

static void report_finding(FILE *out, const struct diff *diff)
{
    if (diff->cause == CAUSE_NONE) {
        report_same(out, diff);
    } else if (diff->headers_differ) {
        fprintf(out, "%sThese are not the same game: %s.%s\n", style(out, STYLE_BOLD),
                diff->cause == CAUSE_RULES ? "the rules differ" : "the set-up differs",
                style(out, STYLE_PLAIN));
    } else if (diff->cause == CAUSE_INPUT) {
        print_verdict(out, diff, "the inputs differ");
    } else if (diff->cause == CAUSE_LENGTH) {
        report_length(out, diff);
    } else if (diff->cause == CAUSE_RULES) {
        report_rules(out, diff);
    } else {
        report_state(out, diff);
    }
    if (diff->isolated) {
        fputc('\n', out);
        print_paragraph(out,
                        "From turn %s this build's own replay agrees with nobody, so it cannot say "
                        "who is right. It may have other rules than the build%s that played.",
                        GROUPED(diff->isolated_from), text_plural(diff->machine_count));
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
