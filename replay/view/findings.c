/* The two files are machines 0 and 1 of the diff. They need not be its two sides: in a party of
 * three, both may agree, and differ from a member whose recording was not given. */
#include "replay/view/findings.h"

#include <inttypes.h>

#include "replay/diff/sentences.h"
#include "replay/text/json.h"

enum { ROWS_MAX = 2000, FACTS_MAX = 3 };

static json_t *json_of_format(const char *format, ...) KARST_PRINTF(1, 2);
static json_t *json_of_format(const char *format, ...)
{
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    TEXT_SAY_REST(&text, format);
    return json_of_text(words);
}

/* Which side of the diff a file is, or -1. */
static int side_of(const struct diff *diff, int file)
{
    const struct diff_machine *machine = &diff->machines[file];
    return machine == diff->sides[0] ? 0 : machine == diff->sides[1] ? 1 : -1;
}

static bool files_differ(const struct diff *diff)
{
    return diff->cause != CAUSE_NONE && side_of(diff, 0) >= 0 && side_of(diff, 1) >= 0;
}

/* ---- Sections -------------------------------------------------------------------------------- */

/* Adds a paragraph, and returns the list for the rows of a table under it. */
static json_t *add_section(json_t *sections, const struct diff *diff, const char *words)
{
    json_t *rows = json_array();
    if (!*words) {
        json_decref(rows);
        return NULL;
    }
    json_t *columns = json_array();
    for (int side = 0; side < 2 && diff->cause != CAUSE_NONE; side++)
        json_array_append_new(columns, json_of_text(WHO(diff, diff->sides[side])));
    json_t *section =
        json_pack("{s:o, s:o, s:o}", "text", json_of_text(words), "columns", columns, "rows", rows);
    return json_array_append_new(sections, section) == 0 ? rows : NULL;
}

static void add_row(json_t *rows, json_t *name, json_t *a, json_t *b, bool marked)
{
    if (json_array_size(rows) == ROWS_MAX)
        json_array_append_new(rows, json_pack("{s:s, s:[], s:b}", "name",
                                              "karst diff --json lists the rest", "values",
                                              "marked", false));
    json_t *row = json_pack("{s:o, s:[o, o], s:b}", "name", name, "values", a, b, "marked", marked);
    if (json_array_size(rows) < ROWS_MAX)
        json_array_append(rows, row);
    json_decref(row);
}

static void add_changes(json_t *rows, const struct diff *diff, bool roots)
{
    for (size_t i = 0; i < diff->change_count; i++) {
        const struct field_change *change = &diff->changes[i];
        if (change->root == roots)
            add_row(rows, json_of_text(DIFF_FIELD(diff, change->field)),
                    json_of_format("%" PRId64, change->values[0]),
                    json_of_format("%" PRId64, change->values[1]), roots);
    }
}

static void add_text_changes(json_t *rows, const struct diff *diff)
{
    for (int i = 0; i < diff->text_change_count; i++) {
        const struct text_change *change = &diff->text_changes[i];
        add_row(rows, json_of_text(change->name), json_of_text(change->values[0]),
                json_of_text(change->values[1]), true);
    }
}

static void add_strays(json_t *rows, const struct diff *diff)
{
    for (size_t i = 0; i < diff->search.count; i++) {
        const struct search_candidate *candidate = &diff->search.candidates[i];
        if (candidate->kind != CANDIDATE_STRAY)
            continue;
        char place[TEXT_MAX_LINE];
        diff_say_stray_place(diff, candidate, (struct karst_text[]){TEXT(place)});
        add_row(rows, json_of_format("stray draws %s", place),
                json_of_format("%" PRIu32, diff->known[0] ? 0 : candidate->strays),
                json_of_format("%" PRIu32, diff->known[1] ? 0 : candidate->strays), true);
    }
}

/* The next of a side's draws, or an empty text if it has no more. */
static json_t *take_draw(struct cursor *draws)
{
    struct evidence_draw next;
    if (!evidence_next_draw(draws, &next))
        return json_string("");
    return json_of_format("below(%" PRIu32 ")=%" PRIu32 " @ %s", next.draw.bound, next.draw.result,
                          DRAW_SITE(&next.draw));
}

static void add_draws(json_t *rows, const struct diff *diff)
{
    const struct draw_mismatch *mismatch = &diff->mismatch;
    struct cursor draws[2] = {diff->known[0]->draws, diff->known[1]->draws};
    for (uint32_t i = 0; i < max64(mismatch->counts[0], mismatch->counts[1]); i++) {
        json_t *a = take_draw(&draws[0]);
        add_row(rows, json_of_format("%" PRIu32, i + 1), a, take_draw(&draws[1]),
                diff->cause == CAUSE_DRAWS && i == mismatch->index);
    }
}

static json_t *json_of_sections(const struct diff *diff)
{
    json_t *sections = json_array();
    const struct draw_mismatch *mismatch = &diff->mismatch;
    bool has_draws = diff->known[0] && diff->known[1] && mismatch->counts[0] + mismatch->counts[1];
    const char *cause = SENTENCE(diff_say_cause, diff);
    json_t *rows = add_section(sections, diff, diff->text_change_count ? "These differ:" : cause);
    add_text_changes(rows, diff);
    add_strays(rows, diff);
    add_changes(rows, diff, true);
    if (has_draws && diff->cause == CAUSE_DRAWS)
        add_draws(rows, diff);
    if (diff->change_count > 0 && !diff->changes[diff->change_count - 1].root)
        add_changes(add_section(sections, diff, "From that followed:"), diff, false);
    if (has_draws && diff->cause != CAUSE_DRAWS)
        add_draws(add_section(sections, diff, "The dice of the turn:"), diff);
    add_section(sections, diff, SENTENCE(diff_say_search, diff));
    add_section(sections, diff, SENTENCE(diff_say_isolation, diff));
    return sections;
}

/* ---- The two files --------------------------------------------------------------------------- */

/* What sets a file's machine apart at the turn, which its picture may not show. */
static json_t *json_of_facts(const struct diff *diff, int file)
{
    const struct diff_machine *machine = &diff->machines[file];
    int side = side_of(diff, file);
    json_t *facts = json_array();
    if (machine->refused)
        json_array_append_new(facts, json_string("would not play the turn"));
    if (machine->agreement == AGREEMENT_NO && !machine->evidence && diff->cause != CAUSE_LENGTH)
        json_array_append_new(facts, json_string("left no state, so this is this build's replay"));
    if (!files_differ(diff) || !diff->known[0] || !diff->known[1])
        return facts;
    if (diff->cause == CAUSE_DRAWS) {
        uint32_t count = diff->mismatch.counts[side];
        struct cursor draws = diff->known[side]->draws;
        struct evidence_draw passed;
        for (uint32_t i = 0; i < diff->mismatch.index; i++)
            evidence_next_draw(&draws, &passed);
        json_array_append_new(facts,
                              json_of_format("%" PRIu32 " draw%s", count, text_plural(count)));
        if (diff->mismatch.index < count)
            json_array_append_new(facts, take_draw(&draws));
    }
    for (size_t i = 0; i < diff->change_count && i < FACTS_MAX && diff->changes[i].root; i++) {
        const struct field_change *change = &diff->changes[i];
        json_array_append_new(
            facts, json_of_format("%s was %" PRId64 " %s the turn", DIFF_FIELD(diff, change->field),
                                  change->values[side], change->before ? "before" : "after"));
    }
    return facts;
}

static json_t *json_of_file(const struct diff *diff, int file)
{
    const struct diff_machine *machine = &diff->machines[file];
    bool seated = machine->seat >= 0 && !diff->headers_differ;
    return json_pack("{s:o, s:b, s:o}", "name",
                     json_of_text(seated ? SEATS(diff, seat_bit(machine->seat)) : NULL), "at_fault",
                     seats_include(diff->blame, machine->seat), "facts", json_of_facts(diff, file));
}

static void say_verdict(const struct diff *diff, struct karst_text *text)
{
    const struct diff_machine *files = diff->machines;
    if (diff->cause != CAUSE_NONE && !files_differ(diff)) {
        bool agree = files[0].agreement == files[1].agreement && files[0].has_hash &&
                     files[1].has_hash && files[0].hash == files[1].hash;
        const struct diff_machine *absent = diff->sides[diff->sides[0]->path != NULL];
        karst_say(text,
                  agree ? "These two agree, %s and %s." : "Nothing shows that %s and %s differ.",
                  WHO(diff, &files[0]), WHO(diff, &files[1]));
        karst_say(text, " The difference is with %s%s. ", WHO(diff, absent),
                  absent == &diff->referee ? "" : ", whose recording is not on this page");
    }
    diff_say_verdict(diff, text);
}

json_t *json_of_findings(const struct diff *diff)
{
    return json_pack("{s:o, s:b, s:[o, o], s:o}", "verdict",
                     json_of_text(SENTENCE(say_verdict, diff)), "files_differ", files_differ(diff),
                     "files", json_of_file(diff, 0), json_of_file(diff, 1), "sections",
                     json_of_sections(diff));
}
