#include "replay/session/options.h"

#include <sodium.h>

#include "core/bot.h"
#include "core/game.h"
#include "core/setup.h"
#include "replay/text/setting_file.h"

enum karst_status start_sodium(struct karst_error *error)
{
    return sodium_init() < 0 ? fail(error, KARST_SYSTEM, "libsodium cannot start") : KARST_OK;
}

static enum karst_status make_setup(struct karst_setup *setup, const struct karst_game *game,
                                    const struct karst_options *options, struct buffer *file,
                                    struct karst_error *error)
{
    enum setup_use use = options->simulated ? SETUP_SIMULATED : SETUP_LIVE;
    if (setup_begin(setup, game, use, error) ||
        (options->preset && setup_preset(setup, options->preset, use, error)) ||
        (options->settings && setup_assign(setup, options->settings, error)) ||
        (options->file &&
         setting_file_take(setup, options->file, options->file_size, file, error)) ||
        (options->seats && setup_seats(setup, options->seats, error)) || setup_settle(setup, error))
        return KARST_REFUSED;
    setup->seed = options->seed;
    for (int seat = 0; seat < setup->seats; seat++) {
        struct karst_player usual = setup->players[seat];
        struct karst_bot bot = {.name = ""};
        if ((options->bots && options->bots[seat] && bot_adopt(options->bots[seat], &bot, error)) ||
            setup_any_player(&setup->players[seat],
                             options->names ? options->names[seat] : usual.name, bot.name, error))
            return KARST_REFUSED;
    }
    return KARST_OK;
}

enum karst_status options_read(const struct karst_game *game, const struct karst_options *options,
                               struct karst_game *table, struct karst_options *known,
                               struct karst_setup *setup, struct buffer *file,
                               struct karst_error *error)
{
    *known = (struct karst_options){0};
    if (!game)
        return fail(error, KARST_REFUSED, "there is no game to create: its table is NULL");
    if (options && table_adopt(options, known, sizeof *known, "karst_options", NULL) != KARST_OK)
        return fail(error, KARST_REFUSED, "the options need .size = sizeof(struct karst_options)");
    enum karst_status status;
    if ((status = start_sodium(error)) || (status = game_adopt(game, table, error)))
        return status;
    return make_setup(setup, table, known, file, error);
}
