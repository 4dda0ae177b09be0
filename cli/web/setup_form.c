#include "cli/web/setup_form.h"

#include <sodium.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "core/bot.h"
#include "core/number.h"
#include "replay/view/page_model.h"

#define CUSTOM "custom"

static unsigned bot_seats(const struct request *request)
{
    unsigned bots = 0;
    for (int seat = 0; seat < request->setup.seats; seat++)
        bots |= request->bots[seat][0] ? seat_bit(seat) : 0;
    return bots;
}

void setup_form_offer(struct setup_form *form, struct request *request)
{
    form->request = request;
    struct karst_setup settled = request ? request->setup : (struct karst_setup){0};
    if (request && setup_settle(&settled, NULL) == KARST_OK && !setup_preset_name(&settled))
        form->custom = request->setup;
}

static enum karst_status choose_rules(const struct setup_form *form, const char *name,
                                      struct karst_setup *setup, struct karst_error *error)
{
    if (!form->custom.game || strcmp(name, CUSTOM) != 0)
        return setup_preset(setup, name, SETUP_LIVE, error);
    for (int i = 0; i < KARST_MAX_SETTINGS; i++)
        setup_copy_setting(setup, &form->custom, i);
    return KARST_OK;
}

static json_t *json_of_rules(const struct setup_form *form, const char *name, const char *help)
{
    struct karst_setup setup = form->request->setup;
    choose_rules(form, name, &setup, NULL);
    setup_settle(&setup, NULL);
    return json_pack("{s:s, s:s?, s:o}", "name", name, "help", help, "instructions",
                     page_model_instructions(&setup));
}

json_t *json_of_setup_form(const struct setup_form *form)
{
    const struct request *like = form->request;
    if (!like)
        return json_null();
    const struct karst_setup *setup = &like->setup;
    const struct karst_game *game = setup->game;
    json_t *presets = json_array(), *people = json_array(), *bots = json_array();
    for (const struct karst_preset *preset = game->presets; preset && preset->name; preset++)
        json_array_append_new(presets, json_of_rules(form, preset->name, preset->help));
    if (form->custom.game)
        json_array_append_new(
            presets, json_of_rules(form, CUSTOM, "the settings that karst was started with"));
    for (int seat = 0; seat < setup->seats; seat++)
        json_array_append_new(like->bots[seat][0] ? bots : people,
                              json_string(setup->players[seat].name));
    int taken = seats_count(bot_seats(like));
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:i, s:i}", "game",
                     page_model_game(setup, catalog_ui(game)), "poster",
                     json_of_poster(catalog_ui(game)), "presets", presets, "people", people, "bots",
                     bots, "min_people", (int)max64(game->min_seats - taken, 0), "max_people",
                     game->max_seats - taken);
}

/* The list comes from a URL, so it must not be able to name a program to run. */
enum karst_status setup_form_seat(struct setup_form *form, const char *list,
                                  struct karst_error *error)
{
    struct request made = *form->request;
    if (request_players(&made, list, error) != KARST_OK)
        return KARST_REFUSED;
    FOR_EACH_SEAT (seat, bot_seats(&made)) {
        struct agent trial;
        if (strchr(made.bots[seat], ':'))
            return fail(error, KARST_REFUSED, "only --players can give a bot a command or options");
        if (agent_open(&trial, catalog_bots(made.setup.game), made.bots[seat], &made.setup, seat,
                       error))
            return KARST_REFUSED;
        agent_close(&trial);
    }
    *form->request = made;
    return KARST_OK;
}

/* The bots keep their places among the people. A name that was left empty stays the usual one. */
static enum karst_status seat_players(struct request *made, const struct request *like,
                                      const json_t *names, struct karst_error *error)
{
    struct karst_setup *setup = &made->setup;
    size_t people = json_array_size(names), seated = 0;
    if (setup_seats(setup, (int)people + seats_count(bot_seats(like)), error) != KARST_OK)
        return KARST_REFUSED;
    memset(made->bots, 0, sizeof made->bots);
    for (int seat = 0, old = 0; seat < setup->seats; old++) {
        if (old < like->setup.seats && like->bots[old][0]) {
            setup->players[seat] = like->setup.players[old];
            memcpy(made->bots[seat++], like->bots[old], sizeof like->bots[old]);
        } else if (seated < people) {
            const char *name = json_string_value(json_array_get(names, seated++));
            if (!name)
                return fail(error, KARST_REFUSED, "a name is a string");
            if (*name && setup_player(&setup->players[seat], name, "", error) != KARST_OK)
                return KARST_REFUSED;
            seat++;
        }
    }
    return request_check_names(made, error);
}

enum karst_status setup_form_accept(struct setup_form *form, json_t *filled,
                                    struct karst_error *error)
{
    struct request *request = form->request;
    json_t *names;
    const char *rules = "", *seed = "";
    int wizard = false;
    if (json_unpack(filled, "{s:o, s?s, s?s, s?b}", "players", &names, "rules", &rules, "seed",
                    &seed, "wizard", &wizard) ||
        !json_is_array(names))
        return fail(error, KARST_REFUSED,
                    "a set-up has a list of players, and may have rules and a seed as strings "
                    "and wizard as true or false");
    struct request made = *request;
    made.seed_chosen = *seed;
    made.wizard = wizard;
    randombytes_buf(&made.setup.seed, sizeof made.setup.seed);
    if (seat_players(&made, request, names, error) ||
        (*rules && choose_rules(form, rules, &made.setup, error)) ||
        (*seed && number_seed(seed, &made.setup.seed, error)) || setup_settle(&made.setup, error))
        return KARST_REFUSED;
    *request = made;
    return KARST_OK;
}
