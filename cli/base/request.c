#include "cli/base/request.h"

#include <sodium.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/commands/flags/config.h"
#include "core/game.h"
#include "core/number.h"

#define BOT_PREFIX "bot:"

const struct flag setup_flags[] = {
    {"seed", "SEED", "a number or a word; the same seed gives the same game", 0},
    {"rules", "PRESET", "a preset of settings, from karst games", 0},
    {"config", "FILE", "a settings file; karst games GAME --settings prints one", 0},
    {"set", "KEY=VALUE", "change a setting; may be repeated", 0},
    {"players", "N|NAME,...", "how many play, or their names; bot:NAME seats a bot", 0},
    {0},
};

static bool name_taken(const struct karst_setup *setup, int seat)
{
    for (int other = 0; other < setup->seats; other++)
        if (other != seat && strcmp(setup->players[other].name, setup->players[seat].name) == 0)
            return true;
    return false;
}

enum karst_status request_check_names(const struct request *request, struct karst_error *error)
{
    for (int seat = 0; seat < request->setup.seats; seat++)
        if (name_taken(&request->setup, seat))
            return fail(error, KARST_REFUSED, "two players are called '%s'; tell them apart",
                        request->setup.players[seat].name);
    return KARST_OK;
}

enum karst_status request_bot(struct request *request, int seat, const char *spec,
                              struct karst_error *error)
{
    struct karst_setup *setup = &request->setup, usual = *setup;
    const struct bot *bot;
    if (bot_named(catalog_bots(), setup->game, spec, &bot, error) ||
        setup_seats(&usual, setup->seats, error))
        return KARST_REFUSED;
    if (strlen(spec) >= sizeof request->bots[seat])
        return fail(error, KARST_REFUSED, "a bot's command has at most %zu bytes",
                    sizeof request->bots[seat] - 1);
    memmove(request->bots[seat], spec, strlen(spec) + 1);

    struct karst_player *player = &setup->players[seat];
    struct karst_text kind = TEXT(player->bot);
    karst_say(&kind, "%s", bot->name);
    bool unnamed = strcmp(player->name, usual.players[seat].name) == 0;
    for (int twin = 1; unnamed && (twin == 1 || name_taken(setup, seat)); twin++) {
        struct karst_text name = TEXT(player->name);
        karst_say(&name, "%s", bot->name);
        if (twin > 1)
            karst_say(&name, " %d", twin);
    }
    return KARST_OK;
}

enum karst_status request_players(struct request *request, const char *list,
                                  struct karst_error *error)
{
    int64_t count = 1;
    bool counted = number_whole(list, -1000, 1000, &count, NULL) == KARST_OK;
    for (const char *c = list; !counted && *c; c++)
        count += *c == ',';
    memset(request->bots, 0, sizeof request->bots);
    enum karst_status status = setup_seats(&request->setup, (int)count, error);

    for (int seat = 0; !counted && seat < count && status == KARST_OK; seat++) {
        char entry[TEXT_MAX_LINE];
        struct karst_text text = TEXT(entry);
        size_t length = strcspn(list, ",");
        karst_say(&text, "%.*s", (int)length, list);
        list += length + (list[length] == ',');
        const char *bot = entry + strspn(entry, " ");
        if (strncmp(bot, BOT_PREFIX, strlen(BOT_PREFIX)) == 0)
            status = request_bot(request, seat, bot + strlen(BOT_PREFIX), error);
        else
            status = setup_player(&request->setup.players[seat], entry, "", error);
    }
    return status == KARST_OK ? request_check_names(request, error) : status;
}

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
        bool several = strchr(equals + 1, '=');
        status =
            several ? setup_assign(setup, text, error) : setup_set(setup, key, equals + 1, error);
    }
    return status;
}

enum karst_status request_read(struct request *request, const struct args *args, const char *game,
                               enum setup_use use, int seats, struct karst_error *error)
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
    return setup_seats(setup, (int)least(most(seats, table->min_seats), table->max_seats), error);
}
