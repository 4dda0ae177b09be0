#include "cli/base/request.h"

#include <string.h>

#include "cli/base/catalog.h"
#include "core/number.h"

#define BOT_PREFIX "bot:"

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
    const struct karst_bot *bot;
    if (bot_named(catalog_bots(setup->game), spec, &bot, error) ||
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
    /* A larger number, such as a year or an account's, is a name. */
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
