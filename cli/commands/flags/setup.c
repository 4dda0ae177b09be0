#include "cli/commands/flags/setup.h"

#include <sodium.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/file_setting.h"
#include "cli/commands/flags/config.h"
#include "core/game.h"
#include "core/number.h"

const struct flag setup_flags[] = {
    {"seed", "SEED", "a number or a word; the same seed gives the same game", 0},
    {"rules", "PRESET", "a preset of settings, from karst games", 0},
    {"config", "FILE", "a settings file; karst games GAME --settings prints one", 0},
    {"set", "KEY=VALUE", "change a setting; may be repeated", 0},
    {"players", "N|NAME,...", "how many play, or their names; bot:NAME seats a bot", 0},
    {0},
};

static enum karst_status read_settings(struct karst_setup *setup, const struct args *args,
                                       enum setup_use use, struct karst_error *error)
{
    const char *preset = args_text(args, "rules"), *text;
    enum karst_status status = KARST_OK;
    if (preset)
        status = setup_preset(setup, preset, use, error);
    else if (use == SETUP_LIVE)
        status = config_recall_settings(setup, error);
    for (int place = 0; status == KARST_OK && (text = args_each(args, "config", &place));)
        status = config_apply(text, setup, use, preset != NULL, error);
    for (int place = 0; status == KARST_OK && (text = args_each(args, "set", &place));) {
        const char *equals = strchr(text, '=');
        if (!equals)
            return fail(error, KARST_REFUSED, "--set takes KEY=VALUE, not '%.64s'", text);
        char key[80];
        struct karst_text name = TEXT(key);
        karst_say(&name, "%.*s", (int)(equals - text), text);
        bool several = strchr(equals + 1, '=') && !file_setting_is(setup->game, key);
        status = several ? setup_assign(setup, text, error)
                         : file_setting_set(setup, key, equals + 1, "", error);
    }
    return status;
}

enum karst_status read_setup_flags(struct request *request, const struct args *args,
                                   const char *game, enum setup_use use, int seats,
                                   struct karst_error *error)
{
    *request = (struct request){.seed_chosen = args_has(args, "seed")};
    struct karst_setup *setup = &request->setup;
    const struct karst_game *table;
    enum karst_status status = game_named(catalog_games(), game, &table, error);
    if (status == KARST_OK)
        status = setup_begin(setup, table, use, error);
    if (status == KARST_OK)
        status = read_settings(setup, args, use, error);
    if (status != KARST_OK)
        return status;

    if (request->seed_chosen && number_seed(args_text(args, "seed"), &setup->seed, error))
        return KARST_REFUSED;
    if (!request->seed_chosen && use == SETUP_LIVE)
        randombytes_buf(&setup->seed, sizeof setup->seed);
    if (args_has(args, "players"))
        return request_players(request, args_text(args, "players"), error);
    return setup_seats(setup, (int)min64(max64(seats, table->min_seats), table->max_seats), error);
}
