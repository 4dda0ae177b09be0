#include "replay/text/json.h"

#include <stdlib.h>

#include "cli/report/diff/names.h"
#include "cli/report/diff/report.h"

static json_t *json_of_value(const struct term *term, int side)
{
    const char *value = term->values[side];
    if (term->is_number)
        return json_integer(strtoll(value, NULL, 10));
    return json_of_text(*value ? value : NULL);
}

static void add_terms(json_t *list, const struct term *terms, int count)
{
    for (const struct term *term = terms; term < terms + count; term++)
        json_array_append_new(list, json_pack("{s:s, s:o, s:o, s:b, s:n}", "path", term->name, "a",
                                              json_of_value(term, 0), "b", json_of_value(term, 1),
                                              "root", true, "when"));
}

static void add_change(json_t *list, const struct diff *diff, struct change change)
{
    json_array_append_new(list, json_pack("{s:o, s:I, s:I, s:b, s:s}", "path",
                                          json_of_text(FIELD(diff, change.field)), "a",
                                          (json_int_t)change.values[0], "b",
                                          (json_int_t)change.values[1], "root", change.root, "when",
                                          change.before ? "before" : "after"));
}

static json_t *json_of_fields_changed(const struct diff *diff)
{
    json_t *list = json_array();
    struct term inputs[KARST_MAX_SEATS];
    add_terms(list, diff->terms, diff->term_count);
    if (diff->cause == CAUSE_INPUT)
        add_terms(list, inputs, name_inputs(diff, inputs));
    for (size_t i = 0; i < diff->change_count; i++)
        add_change(list, diff, diff->changes[i]);
    return list;
}

static json_t *json_of_draws(const struct diff *diff)
{
    const struct parting *parting = &diff->parting;
    if (!parting->counted)
        return json_null();
    const struct draw *site = parting->found ? &parting->site.draw : NULL;
    return json_pack("{s:I, s:I, s:o, s:o}", "a", (json_int_t)parting->counts[0], "b",
                     (json_int_t)parting->counts[1], "site", json_of_text(site ? SITE(site) : NULL),
                     "function", json_of_text(site ? site->function : NULL));
}

static json_t *json_of_strays(const struct diff *diff)
{
    json_t *list = json_array();
    for (size_t i = 0; i < diff->search.count; i++) {
        const struct lead *lead = &diff->search.leads[i];
        if (lead->kind == LEAD_STRAY)
            json_array_append_new(list, json_pack("{s:I, s:I}", "count", (json_int_t)lead->strays,
                                                  "after", (json_int_t)lead->after_draws));
    }
    return list;
}

static json_t *json_of_accounts(const struct diff *diff)
{
    json_t *list = json_array();
    for (int i = 0; i < diff->account_count; i++) {
        const struct account *account = &diff->accounts[i];
        json_t *agrees = json_boolean(account->stance == STANCE_AGREES);
        json_array_append_new(
            list, json_pack("{s:o, s:o?, s:o?, s:b, s:o?}", "file", json_of_text(account->path),
                            "seat", account->seat >= 0 ? json_integer(account->seat) : NULL, "hash",
                            account->has_hash ? json_of_hash(account->hash) : NULL, "refused",
                            account->refused, "agrees",
                            account->stance != STANCE_SILENT ? agrees : NULL));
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
                     has_hashes ? json_of_accounts(diff) : NULL, "referee_alone_from",
                     diff->isolated ? json_integer(diff->parted) : NULL);
}
