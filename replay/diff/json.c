#include "replay/diff/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *cause_name(enum cause cause)
{
    static const char *const names[] = {NULL,     "setup", "rules", "input",
                                        "length", "state", "draws"};
    return names[cause];
}

/* ---- Recordings ------------------------------------------------------------------------------ */

static json_t *json_of_value(const struct text_change *change, int side)
{
    const char *value = change->values[side];
    if (change->is_number)
        return json_integer(strtoll(value, NULL, 10));
    return json_of_text(*value ? value : NULL);
}

static void add_text_change(json_t *list, const struct text_change *change)
{
    json_array_append_new(list, json_pack("{s:s, s:o, s:o, s:b, s:n}", "path", change->name, "a",
                                          json_of_value(change, 0), "b", json_of_value(change, 1),
                                          "root", true, "when"));
}

static void add_change(json_t *list, const struct diff *diff, struct field_change change)
{
    json_array_append_new(list, json_pack("{s:o, s:I, s:I, s:b, s:s}", "path",
                                          json_of_text(DIFF_FIELD(diff, change.field)), "a",
                                          (json_int_t)change.values[0], "b",
                                          (json_int_t)change.values[1], "root", change.root, "when",
                                          change.before ? "before" : "after"));
}

static json_t *json_of_fields_changed(const struct diff *diff)
{
    json_t *list = json_array();
    for (int i = 0; i < diff->text_change_count; i++)
        add_text_change(list, &diff->text_changes[i]);
    for (size_t i = 0; i < diff->change_count; i++)
        add_change(list, diff, diff->changes[i]);
    return list;
}

static json_t *json_of_draws(const struct diff *diff)
{
    const struct draw_mismatch *mismatch = &diff->mismatch;
    if (!mismatch->counted)
        return json_null();
    const struct draw *site = mismatch->found ? &mismatch->site.draw : NULL;
    return json_pack("{s:I, s:I, s:o, s:o}", "a", (json_int_t)mismatch->counts[0], "b",
                     (json_int_t)mismatch->counts[1], "site",
                     json_of_text(site ? DRAW_SITE(site) : NULL), "function",
                     json_of_text(site ? site->function : NULL));
}

static json_t *json_of_strays(const struct diff *diff)
{
    json_t *list = json_array();
    for (size_t i = 0; i < diff->search.count; i++) {
        const struct search_candidate *candidate = &diff->search.candidates[i];
        if (candidate->kind == CANDIDATE_STRAY)
            json_array_append_new(list,
                                  json_pack("{s:I, s:I}", "count", (json_int_t)candidate->strays,
                                            "after", (json_int_t)candidate->after_draws));
    }
    return list;
}

static json_t *json_of_machines(const struct diff *diff)
{
    json_t *list = json_array();
    for (int i = 0; i < diff->machine_count; i++) {
        const struct diff_machine *machine = &diff->machines[i];
        json_t *agrees = json_boolean(machine->agreement == AGREEMENT_YES);
        json_array_append_new(
            list, json_pack("{s:o, s:o?, s:o?, s:b, s:o?}", "file", json_of_text(machine->path),
                            "seat", machine->seat >= 0 ? json_integer(machine->seat) : NULL, "hash",
                            machine->has_hash ? json_of_hash(machine->hash) : NULL, "refused",
                            machine->refused, "agrees",
                            machine->agreement != AGREEMENT_UNKNOWN ? agrees : NULL));
    }
    return list;
}

json_t *json_of_diff(const struct diff *diff)
{
    bool same = diff->cause == CAUSE_NONE, searched = diff->searched;
    bool has_hashes = diff->cause == CAUSE_STATE || diff->cause == CAUSE_DRAWS;
    return json_pack("{s:b, s:o?, s:s?, s:o, s:o, s:o, s:o?, s:o?, s:o?, s:o?}", "same", same,
                     "turn", same ? NULL : json_integer(diff->turn), "cause",
                     cause_name(diff->cause), "fields", json_of_fields_changed(diff), "blame",
                     json_of_seats(diff->blame), "draws", json_of_draws(diff), "complete",
                     searched ? json_boolean(diff->search.complete) : NULL, "strays",
                     searched ? json_of_strays(diff) : NULL, "hashes",
                     has_hashes ? json_of_machines(diff) : NULL, "referee_alone_from",
                     diff->isolated ? json_integer(diff->isolated_from) : NULL);
}

/* ---- Field dumps and logs -------------------------------------------------------------------- */

/* A value becomes an integer if it is written as JSON would write one, and otherwise a string. */
static json_t *json_of_dump_value(const char *value)
{
    char again[32];
    long long number = value ? strtoll(value, NULL, 10) : 0;
    snprintf(again, sizeof again, "%lld", number);
    return value && strcmp(value, again) == 0 ? json_integer(number) : json_of_text(value);
}

static json_t *json_of_turn(const struct turn_mark *mark)
{
    if (turn_mark_number(mark) != NO_TURN)
        return json_integer(turn_mark_number(mark));
    return json_of_text(mark->text[0] ? mark->text : NULL);
}

static json_t *json_of_line(uint64_t number)
{
    return number ? json_integer((json_int_t)number) : json_null();
}

static json_t *json_of_unread(struct line_tally a, struct line_tally b)
{
    return json_pack("[I, I]", (json_int_t)a.count, (json_int_t)b.count);
}

static json_t *json_of_value_changes(const struct value_changes *changes,
                                     json_t *(*json_of_side)(const char *value))
{
    json_t *list = json_array();
    for (size_t i = 0; i < changes->count; i++) {
        const struct value_change *change = &changes->list[i];
        json_array_append_new(list, json_pack("{s:o, s:o, s:o}", "path", json_of_text(change->path),
                                              "a", json_of_side(change->values[A]), "b",
                                              json_of_side(change->values[B])));
    }
    return list;
}

json_t *json_of_states_diff(const struct states_diff *diff)
{
    static const char *const causes[] = {
        [STATES_FIELDS] = "state", [STATES_UNREAD] = "unread", [STATES_LENGTH] = "length"};
    return json_pack("{s:b, s:o, s:s?, s:o, s:[], s:n, s:o, s:o, s:o}", "same",
                     diff->verdict == STATES_SAME, "turn", json_of_turn(&diff->turn), "cause",
                     causes[diff->verdict], "fields",
                     json_of_value_changes(&diff->changes, json_of_dump_value), "blame", "draws",
                     "line_a", json_of_line(diff->lines[A]), "line_b", json_of_line(diff->lines[B]),
                     "unread", json_of_unread(diff->unread[A], diff->unread[B]));
}

json_t *json_of_logs_diff(const struct logs_diff *diff)
{
    return json_pack("{s:b, s:o, s:o, s:o}", "same", diff->same, "line_a",
                     json_of_line(diff->lines[A].number), "line_b",
                     json_of_line(diff->lines[B].number), "fields",
                     json_of_value_changes(&diff->changes, json_of_text));
}

/* ---- Draw traces ----------------------------------------------------------------------------- */

static json_t *json_of_counts(const int64_t *counts)
{
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I}", "extra", (json_int_t)counts[FAULT_EXTRA],
                     "missing", (json_int_t)counts[FAULT_MISSING], "moved",
                     (json_int_t)counts[FAULT_EARLY] + counts[FAULT_LATE], "changed",
                     (json_int_t)counts[FAULT_CHANGED], "early", (json_int_t)counts[FAULT_EARLY],
                     "late", (json_int_t)counts[FAULT_LATE]);
}

static json_t *json_of_trace_diff(const struct trace_diff *diff)
{
    bool placed = !diff->same && diff->first >= 0;
    json_t *object =
        json_pack("{s:b, s:o?, s:o?}", "same", diff->same, "first",
                  placed ? json_integer(diff->first) : NULL, "turn", json_of_turn(&diff->turn));
    json_object_update_new(object, json_of_counts(diff->counts));
    json_object_set_new(object, "knock_on", json_integer(diff->knock_on));
    json_object_set_new(object, "rough", json_boolean(diff->rough));
    json_object_set_new(object, "unread",
                        json_of_unread(diff->totals[A].unread, diff->totals[B].unread));
    return object;
}

static json_t *json_of_sites(const struct trace_sites *sites)
{
    json_t *list = json_array();
    for (const struct trace_site *site = sites->list; site < sites->list + sites->count; site++)
        json_array_append_new(list,
                              json_pack("{s:o, s:I}", "function", json_of_text(site->function),
                                        "count", (json_int_t)faults_total(site->counts)));
    return list;
}

json_t *json_of_trace_set(const struct trace_set *set)
{
    json_t *pairs = set->folders ? json_array() : json_null();
    json_t *unpaired = set->folders ? json_array() : json_null();
    for (size_t i = 0; i < set->file_count; i++) {
        const struct trace_file *file = &set->files[i];
        if (file->only_in >= 0) {
            char path[TEXT_MAX_LINE];
            snprintf(path, sizeof path, "%s/%s", set->paths[file->only_in], file->name);
            json_array_append_new(unpaired, json_of_text(path));
        } else {
            json_t *pair = json_pack("{s:o}", "file", json_of_text(file->name));
            json_object_update_new(pair, json_of_trace_diff(&file->diff));
            json_array_append_new(pairs, pair);
        }
    }
    json_t *object = json_of_trace_diff(&set->total);
    json_object_set_new(object, "sites", json_of_sites(&set->sites));
    json_object_set_new(object, "pairs", pairs);
    json_object_set_new(object, "unpaired", unpaired);
    return object;
}

json_t *json_of_audit(const struct audit *audit)
{
    json_t *skips = json_array(), *wrong = json_array();
    for (size_t i = 0; i < audit->fault_count; i++) {
        const struct audit_fault *fault = &audit->faults[i];
        if (fault->skipped > 0)
            json_array_append_new(skips, json_pack("{s:I, s:I}", "before", (json_int_t)fault->draw,
                                                   "count", (json_int_t)fault->skipped));
        else
            json_array_append_new(wrong, json_integer(fault->draw));
    }
    return json_pack("{s:b, s:I, s:I, s:o, s:o}", "ok", audit_ok(audit), "draws",
                     (json_int_t)audit->totals.draws, "skipped", (json_int_t)audit->skipped,
                     "skips", skips, "wrong", wrong);
}
