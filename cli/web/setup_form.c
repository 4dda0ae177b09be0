#include "cli/web/setup_form.h"

#include <sodium.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "core/number.h"
#include "replay/view/page_model.h"

static unsigned bot_seats(const struct request *request)
{
    unsigned bots = 0;
    for (int seat = 0; seat < request->setup.seats; seat++)
        bots |= request->bots[seat][0] ? seat_bit(seat) : 0;
    return bots;
}

json_t *json_of_setup_form(const struct request *like)
{
    const struct karst_setup *setup = &like->setup;
    const struct karst_game *game = setup->game;
    json_t *presets = json_array(), *people = json_array();
    for (const struct karst_preset *preset = game->presets; preset && preset->name; preset++)
        json_array_append_new(presets,
                              json_pack("{s:s, s:s?}", "name", preset->name, "help", preset->help));
    FOR_EACH_SEAT (seat, seats_below(setup->seats) & ~bot_seats(like))
        json_array_append_new(people, json_string(setup->players[seat].name));
    int bots = seats_count(bot_seats(like));
    return json_pack("{s:o, s:o, s:o, s:i, s:i}", "game", page_model_game(setup, catalog_ui(game)),
                     "presets", presets, "people", people, "min_people",
                     (int)max64(game->min_seats - bots, 0), "max_people", game->max_seats - bots);
}

/* A name that was left empty stays the usual one. */
static enum karst_status seat_players(struct request *made, const struct request *like,
                                      const json_t *names, struct karst_error *error)
{
    struct karst_setup *setup = &made->setup;
    int seats = (int)json_array_size(names);
    if (setup_seats(setup, seats + seats_count(bot_seats(like)), error) != KARST_OK)
        return KARST_REFUSED;
    memset(made->bots, 0, sizeof made->bots);
    for (int seat = 0; seat < seats; seat++) {
        const char *name = json_string_value(json_array_get(names, seat));
        if (!name)
            return fail(error, KARST_REFUSED, "a name is a string");
        if (*name && setup_player(&setup->players[seat], name, "", error) != KARST_OK)
            return KARST_REFUSED;
    }
    FOR_EACH_SEAT (seat, bot_seats(like)) {
        setup->players[seats] = like->setup.players[seat];
        memcpy(made->bots[seats++], like->bots[seat], sizeof like->bots[seat]);
    }
    return request_check_names(made, error);
}

enum karst_status setup_form_accept(struct request *request, json_t *filled,
                                    struct karst_error *error)
{
    json_t *names;
    const char *rules = "", *seed = "";
    if (json_unpack(filled, "{s:o, s?s, s?s}", "players", &names, "rules", &rules, "seed", &seed) ||
        !json_is_array(names))
        return fail(error, KARST_REFUSED,
                    "a set-up has a list of players, and may have rules and a seed as strings");
    struct request made = *request;
    made.seed_chosen = *seed;
    randombytes_buf(&made.setup.seed, sizeof made.setup.seed);
    if (seat_players(&made, request, names, error) ||
        (*rules && setup_preset(&made.setup, rules, SETUP_LIVE, error)) ||
        (*seed && number_seed(seed, &made.setup.seed, error)) || setup_settle(&made.setup, error))
        return KARST_REFUSED;
    *request = made;
    return KARST_OK;
}
