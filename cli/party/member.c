#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/config.h"
#include "cli/commands/flags/files.h"
#include "cli/commands/flags/screen.h"
#include "cli/commands/flags/setup.h"
#include "cli/party/identity.h"
#include "cli/party/live.h"
#include "cli/party/passphrase.h"
#include "replay/session/rejoin.h"

enum { BOT_PATIENCE_S = 300, MAX_PATIENCE_S = 7 * 24 * 3600 };

/* A remembered radio is not switched on for somebody who asked only for TCP. */
static enum karst_status recall_flags(struct args *args, struct karst_error *error)
{
    bool wired = !args_has(args, "port") && (args_has(args, "listen") || args_has(args, "connect"));
    enum karst_status status = config_recall_flags(args, error);
    for (int i = 0; wired && i < args->count; i++)
        if (strcmp(args->given[i].flag->name, "port") == 0)
            args->given[i] = args->given[--args->count];
    return status;
}

/* Takes the game and our part in it from the recording. */
static enum karst_status recall_seat(struct live *live, const char *path, const char **game,
                                     struct karst_error *error)
{
    struct playback p;
    bool began = open_chosen_game(live->args, path, RUN_QUIET, NULL, &p);
    bool is_ours = began && playback_is_party(&p) && p.note.seat >= 0;
    if (is_ours) {
        live->player = p.run.setup.players[p.note.seat];
        *game = p.run.game->name;
        playback_drain(&p);
    }
    bool closed = p.ended && p.ending != END_FINISHED, diverged = p.ending == END_DIVERGED;
    uint32_t turn = p.run.turn - (diverged && p.run.turn > 0);
    enum karst_status status = playback_close(&p, error);
    if (status != KARST_OK)
        return status;

    const char *nick = args_text(live->args, "nick"), *output = args_text(live->args, "output");
    if (!is_ours)
        return fail(error, KARST_REFUSED, "that is not a party's game; try: karst play --resume %s",
                    QUOTED(path));
    if (closed)
        return fail(error, KARST_REFUSED,
                    "that game %s, so its party cannot go on; go on with bots by: karst play "
                    "--resume %s --at %u",
                    diverged ? "diverged" : "was abandoned", QUOTED(path), (unsigned)turn);
    if (nick && strcmp(nick, live->player.name) != 0)
        return fail(error, KARST_REFUSED, "%s is the recording of %s, not of %s; leave --nick out",
                    path, live->player.name, nick);
    if (output && strcmp(output, path) != 0)
        return fail(error, KARST_REFUSED, "a resumed game goes on in its own file; leave -o out");
    if (!live->bot && live->player.bot[0])
        live->bot = live->player.bot;
    return KARST_OK;
}

/* The roster says for good whether a seat is a bot's, and which. */
static enum karst_status name_player(struct live *live, struct karst_error *error)
{
    const struct karst_bot *bot = NULL;
    if (live->bot && bot_named(catalog_bots(live->request.setup.game), live->bot, &bot, error))
        return KARST_REFUSED;
    const char *kind = bot ? bot->name : "", *nick = args_text(live->args, "nick");
    if (live->player.has_key && strcmp(kind, live->player.bot) != 0)
        return fail(error, KARST_REFUSED, "that game was not begun by %s; leave --bot out", kind);
    if (live->player.has_key)
        return KARST_OK;
    if (!nick)
        return fail(error, KARST_REFUSED,
                    "say who you are with --nick NAME; add --remember to keep it for next time");
    return setup_player(&live->player, nick, kind, error);
}

static void say_upload_news(void *live, const char *line)
{
    live_say((struct live *)live, "%s", line);
}

static enum karst_status open_uploader(struct live *live, struct karst_error *error)
{
    live->loop = LOOP(&system_clock);
    struct upload_options options = {args_text(live->args, "board"), &live->loop, say_upload_news,
                                     live};
    return uploader_open(&live->uploader, options, error);
}

static enum karst_status read_wishes(struct live *live, struct args *args,
                                     struct karst_error *error)
{
    const char *game = args->operand_count ? args->operands[0] : "delve";
    if (strstr(game, ".karst"))
        return fail(error, KARST_REFUSED, "to go on with a recording, put --resume before it");
    live->bot = args_text(args, "bot");
    enum karst_status status = KARST_OK;
    if (args_has(args, "resume"))
        status = recall_seat(live, args_text(args, "resume"), &game, error);
    if (status != KARST_OK)
        return status;
    if (live->bot && !args_has(args, "web") && !args_has(args, "remember"))
        args_suggest(args, "skin", "plain");

    int64_t size = 0, patience_s = live->bot ? BOT_PATIENCE_S : 0;
    if (args_whole(args, "players", PARTY_MIN_SEATS, PARTY_MAX_SEATS, &size, NULL) != KARST_OK)
        return fail(error, KARST_REFUSED,
                    "here --players is the size of the party, %d to %d; each gives its own --nick",
                    PARTY_MIN_SEATS, PARTY_MAX_SEATS);
    if (args_whole(args, "party-size", PARTY_MIN_SEATS, PARTY_MAX_SEATS, &size, error) ||
        args_whole(args, "patience", 0, MAX_PATIENCE_S, &patience_s, error) ||
        recall_flags(args, error) || open_uploader(live, error) ||
        read_setup_flags(&live->request, args, game, SETUP_LIVE, PARTY_MIN_SEATS, error) ||
        (size && setup_seats(&live->request.setup, (int)size, error)))
        return KARST_REFUSED;
    live->party_size = (int)size;
    live->patience_us = patience_s * SECOND_US;
    live->scripted = !isatty(STDIN_FILENO) && !args_has(args, "web");
    live->takes_lines = !live->bot || live->scripted || args_has(args, "web");
    struct karst_setup trial = live->request.setup;
    return setup_settle(&trial, error) ? KARST_REFUSED : name_player(live, error);
}

/* Better to learn now than as the others set off that the file cannot be written. */
static enum karst_status claim_recording(struct live *live, struct karst_error *error)
{
    const struct args *args = live->args;
    if (args_has(args, "resume"))
        return writer_resume(&live->recording.writer, args_text(args, "resume"), error);
    return args_has(args, "output")
               ? store_create(read_destination(args), NULL, &live->recording.writer, error)
               : KARST_OK;
}

static enum karst_status open_party(struct live *live, struct karst_error *error)
{
    const struct args *args = live->args;
    struct party_config config = {.games = catalog_games(),
                                  .player = live->player,
                                  .patience_us = live->patience_us,
                                  .on_event = news_hear,
                                  .context = live};
    struct link_options options;
    enum karst_status status = link_read_flags(&options, args, error);
    if (status == KARST_OK)
        status =
            link_open(&live->link, &options, (struct link_listener){live_hear_link, live}, error);
    if (status == KARST_OK)
        status = passphrase_key(args_text(args, "passphrase-file"), config.key, error);
    if (status == KARST_OK)
        status = identity_load(&config.player, config.secret, !live->player.has_key, error);
    if (status == KARST_OK && live->player.has_key &&
        memcmp(live->player.key, config.player.key, sizeof live->player.key) != 0)
        status = fail(error, KARST_REFUSED,
                      "%s played that game under another key; resume it where it was played",
                      live->player.name);
    if (status == KARST_OK) {
        live->player = config.player;
        config.wire = link_paths(live->link) & LINK_TCP;
        config.radio = link_radio(live->link);
        config.duty = &live->duty;
        if (config.radio)
            live->duty = *link_duty(live->link);
        randombytes_buf(config.random, sizeof config.random);
        live->now_us = live->opened_us = link_now_us();
        status = party_open(&live->party, &config, live->now_us, error);
    }
    sodium_memzero(&config, sizeof config);
    return status;
}

static enum karst_status resume(struct live *live, const char *path, struct karst_error *error)
{
    struct playback p;
    playback_open(&p, path, catalog_games(), RUN_QUIET);
    enum karst_status status = rejoin(live->party, &p, error);
    playback_close(&p, NULL);
    if (status != KARST_OK)
        error_prefix(error, "%s", path);
    return status;
}

static void welcome(struct live *live)
{
    char settings[200];
    struct karst_text text = TEXT(settings);
    panel_say_link(live, &text);
    live_say(live, "You are %s. Link: %s.", SAFE(live->player.name), settings);
    live_say(live, "%s", live->listening);

    const struct party_game *game = party_game(live->party);
    if (game)
        live_say(live, "Back at turn %s, and listening for the others.", GROUPED(game->run->turn));
    else if (live->party_size)
        live_say(live, "Waiting for a party of %d.", live->party_size);
    else if (live->bot)
        live_say(live, "Waiting for somebody to call a game.");
    else
        live_say(live, "Type to talk, /%s to call a game, or /help.",
                 live->request.setup.game->name);
}

enum karst_status live_open(struct live *live, struct args *args, struct karst_error *error)
{
    live->args = args;
    interrupt_catch();
    struct screen *screen = NULL;
    enum karst_status status = read_wishes(live, args, error);
    struct screen_choice choice;
    if (status == KARST_OK)
        status = read_screen_flags(args, &choice, error);
    if (status == KARST_OK)
        status = claim_recording(live, error);
    if (status == KARST_OK)
        status = open_party(live, error);
    if (status == KARST_OK)
        status = screen_open(choice, &live->loop, &screen, error);
    if (status != KARST_OK)
        return status;

    display_open(&live->display, screen);
    live->router = (struct input_router){&live->display, .commands = orders_help};
    party_set_link(live->party, live->now_us, PARTY_RADIO, false);
    party_set_link(live->party, live->now_us, PARTY_WIRE, false);
    if (args_has(args, "resume"))
        status = resume(live, args_text(args, "resume"), error);
    if (status == KARST_OK)
        welcome(live);
    return status;
}

void live_disconnect(struct live *live)
{
    struct link *link = live->link;
    party_close(live->party);
    live->party = NULL;
    live->link = NULL;
    link_close(link);
    agent_close(&live->agent);
    writer_close(&live->recording.writer);
}

void live_close(struct live *live)
{
    uploader_close(live->uploader);
    live->uploader = NULL;
    display_close(&live->display);
}
