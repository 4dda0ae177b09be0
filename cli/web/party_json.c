#include "cli/web/party_json.h"

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "core/game.h"
#include "replay/text/json.h"

static json_t *json_of_member(const struct panel_member *member)
{
    return json_pack("{s:s, s:b, s:b, s:b, s:s, s:b, s:b, s:o, s:o}", "name", SAFE(member->name),
                     "is_self", member->is_self, "playing", member->playing, "awaited",
                     member->awaited, "doing", member->doing, "is_missing", member->is_missing,
                     "may_be_dropped", member->may_be_dropped, "silent_s",
                     member->silent_ms < 0 ? json_null() : json_integer(member->silent_ms / 1000),
                     "rssi_dbm", member->has_signal ? json_integer(member->rssi_dbm) : json_null());
}

/* The games that a lobby can propose. */
static json_t *json_of_party_games(void)
{
    json_t *list = json_array();
    for (const struct karst_game *const *game = catalog_games(); *game; game++) {
        const struct karst_game *newest = NULL;
        game_named(catalog_games(), (*game)->name, &newest, NULL);
        if (newest == *game && newest->max_seats > 1 && !newest->tick_hz)
            json_array_append_new(
                list, json_pack("{s:s, s:o}", "name", newest->name, "title",
                                json_of_text(newest->title ? newest->title : newest->name)));
    }
    return list;
}

json_t *json_of_party(const struct party_panel *party)
{
    if (!party)
        return json_null();
    json_t *members = json_array();
    for (int i = 0; i < party->member_count; i++)
        json_array_append_new(members, json_of_member(&party->members[i]));
    struct panel_choices may = party->may;
    json_t *choices =
        json_pack("{s:b, s:b, s:b, s:b, s:b, s:b}", "call", may.call, "call_off", may.call_off,
                  "join", may.join, "stay", may.stay, "begin", may.begin, "leave", may.leave);
    return json_pack("{s:o, s:o, s:o, s:s, s:s, s:I, s:I, s:b, s:I}", "members", members, "may",
                     choices, "games", json_of_party_games(), "status", SAFE(party->status), "link",
                     SAFE(party->link), "airtime_allowed_ms", (json_int_t)party->airtime_allowed_ms,
                     "airtime_left_ms", (json_int_t)party->airtime_left_ms, "is_world",
                     party->is_world, "world", (json_int_t)party->world);
}
