#include "replay/diff/sentences.h"

#include <inttypes.h>

const char *sentence_text(char *room, void (*say)(const struct diff *, struct karst_text *),
                          const struct diff *diff)
{
    struct karst_text text = text_over(room, TEXT_MAX_LINE);
    say(diff, &text);
    return room;
}

static void say_same(const struct diff *diff, struct karst_text *text)
{
    const char *turns = GROUPED(diff->turn), *plural = text_plural(diff->turn);
    if (diff->file_count > 1)
        karst_say(
            text,
            "The %d recordings are the same game: %s turn%s, with the same inputs and hashes.",
            diff->file_count, turns, plural);
    else
        karst_say(text,
                  "%s holds no divergence in its %s turn%s. To compare it with another recording, "
                  "name both.",
                  diff->machines[0].path, turns, plural);
}

void diff_say_verdict(const struct diff *diff, struct karst_text *text)
{
    static const char *const findings[] = {
        [CAUSE_SETUP] = "the set-up differs", [CAUSE_RULES] = "the rules differ",
        [CAUSE_INPUT] = "the inputs differ",  [CAUSE_LENGTH] = "one recording is shorter",
        [CAUSE_STATE] = "the states differ",  [CAUSE_DRAWS] = "the dice were drawn differently"};
    if (diff->cause == CAUSE_NONE)
        say_same(diff, text);
    else if (diff->headers_differ)
        karst_say(text, "These are not the same game: %s.", findings[diff->cause]);
    else
        karst_say(text, "Turn %s: %s.", GROUPED(diff->turn), findings[diff->cause]);
    if (diff->blame)
        karst_say(text, " The fault is with %s.", SEATS(diff, diff->blame));
}

static void say_length(const struct diff *diff, struct karst_text *text)
{
    int longer = diff->sides[1]->has_step;
    uint32_t last = diff->turn - (diff->sides[longer]->step.kind == STEP_TURN);
    karst_say(text, "%s stops after turn %s, and %s goes on. Up to there they are the same.",
              diff->sides[!longer]->path, GROUPED(last), diff->sides[longer]->path);
}

static void say_refusal(const struct diff *diff, struct karst_text *text)
{
    if (diff->referee.refused || !(diff->sides[0]->refused || diff->sides[1]->refused))
        karst_say(text, "This build does not allow what was played: %s", diff->refusal.message);
    else
        karst_say(text, "From the same state and inputs, %s would not play the turn.",
                  WHO(diff, diff->sides[diff->sides[1]->refused]));
}

static void say_evidence(const struct diff *diff, struct karst_text *text)
{
    if (diff->cause == CAUSE_DRAWS)
        karst_say(text, "From the same state and inputs, the dice part at draw %" PRIu32 ":",
                  diff->mismatch.index + 1);
    else if (diff->change_count == 0)
        karst_say(text,
                  "The two states cannot be laid side by side: the builds list different "
                  "fields. Compare their `karst replay --fields` with `karst diff --states`.");
    else if (diff->changes[0].before)
        karst_say(text, "The state was changed before the turn was played:");
    else
        karst_say(text, "From the same state, inputs and dice, a rule gave another result:");
}

static void say_candidates(const struct diff *diff, struct karst_text *text)
{
    uint64_t found = diff->search.found;
    karst_say(text, "Only the hash of %s is known", WHO(diff, diff->sides[!diff->known[1]]));
    if (found == 0)
        karst_say(text,
                  ", and no single change that was tried, to a field or to the dice, gives it.");
    else if (found == 1)
        karst_say(text, ". This change gives it:");
    else
        karst_say(text, ". Each of these %s changes gives it:", GROUPED(found));
}

void diff_say_cause(const struct diff *diff, struct karst_text *text)
{
    if (diff->cause == CAUSE_NONE || diff->cause == CAUSE_INPUT || diff->headers_differ)
        return;
    if (diff->cause == CAUSE_LENGTH)
        say_length(diff, text);
    else if (diff->cause == CAUSE_RULES)
        say_refusal(diff, text);
    else if (diff->known[0] && diff->known[1])
        say_evidence(diff, text);
    else if (diff->searched)
        say_candidates(diff, text);
    else
        karst_say(text,
                  "Only hashes are known. To find the field, run `karst replay --fields` with "
                  "each build, and compare the two with `karst diff --states`.");
}

void diff_say_search(const struct diff *diff, struct karst_text *text)
{
    if (!diff->searched)
        return;
    if (diff->change_count > 0 && !diff->changes[0].before)
        karst_say(text, "That is as the turn ended, so a rule may have given another result. ");
    if (diff->search.solved)
        karst_say(text, "Every field was checked against the sum of the turn's state.%s",
                  diff->search.complete ? "" : " ");
    if (diff->search.solved && diff->search.complete)
        return;
    karst_say(text, "%s changes were tried: ", GROUPED(diff->search.tried));
    if (diff->search.nearby)
        karst_say(text, "the %s likeliest fields, each by up to %s either way.",
                  GROUPED(diff->search.nearby), GROUPED(diff->search.reach));
    else if (diff->search.complete)
        karst_say(text, "every value of every field.");
    else
        karst_say(text, "each field by up to %s either way.", GROUPED(diff->search.reach));
}

void diff_say_isolation(const struct diff *diff, struct karst_text *text)
{
    if (diff->isolated)
        karst_say(
            text,
            "From turn %s this build's own replay agrees with nobody, so it cannot say who is "
            "right. It may have other rules than the build%s that played.",
            GROUPED(diff->isolated_from), text_plural(diff->machine_count));
}

void diff_say_stray_place(const struct diff *diff, const struct search_candidate *candidate,
                          struct karst_text *text)
{
    struct cursor draws = diff->known[diff->known[1] != NULL]->draws;
    struct evidence_draw last;
    uint32_t passed = 0;
    while (passed < candidate->after_draws && evidence_next_draw(&draws, &last))
        passed++;
    if (passed == 0)
        karst_say(text, "at the start of the turn");
    else
        karst_say(text, "after draw %" PRIu32 ", which is made by %s", passed,
                  DRAW_SITE(&last.draw));
}
