#include "cli/party/member.h"

#include <sodium.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/party/autoplay.h"
#include "cli/party/events.h"
#include "cli/party/identity.h"
#include "cli/party/links.h"
#include "cli/party/panel.h"
#include "cli/party/passphrase.h"
#include "cli/party/reminders.h"
#include "cli/party/slash_commands.h"
#include "cli/party/unfinished.h"
#include "cli/play/await.h"
#include "core/radio/pace.h"
#include "replay/session/rejoin.h"

#define HURRIED_GOODBYE_US (2 * SECOND_US)

enum { GOODBYE_FRAME = 40 };

static enum karst_status open_party(struct live_party *live, struct karst_error *error)
{
    struct karst_player *player = &live->plan.player;
    struct party_config config = {.games = catalog_games(),
                                  .player = *player,
                                  .radio = link_radio(&live->link),
                                  .duty = &live->duty,
                                  .wire = live->link.paths & LINK_TCP,
                                  .patience_us = live->plan.patience_us,
                                  .recording_may_be_cut =
                                      live->plan.resume && unfinished_may_be_cut(live->plan.resume),
                                  .on_event = events_on_party_event,
                                  .context = live};
    enum karst_status status =
        passphrase_key(live->plan.passphrase_file, live->loop, config.key, error);
    if (status == KARST_OK)
        status = identity_load(&config.player, config.secret, !player->has_key, error);
    if (status == KARST_OK && player->has_key &&
        memcmp(player->key, config.player.key, sizeof player->key) != 0)
        status = fail(error, KARST_REFUSED,
                      "%s played that game under another key; resume it where it was played",
                      player->name);
    if (status == KARST_OK) {
        /* The protocol charges a frame when it makes it, and the port when it sends it. */
        live->duty = live->link.port.airtime.duty;
        randombytes_buf(config.random, sizeof config.random);
        live->now_us = live->opened_us = loop_now_us(live->loop);
        status = party_open(&live->party, &config, live->now_us, error);
    }
    sodium_memzero(&config, sizeof config);
    return status;
}

/* A file that cannot be written is refused now, but it is made for good only as the game begins. */
static enum karst_status try_destination(struct destination destination, struct karst_error *error)
{
    struct writer writer;
    enum karst_status status = store_create(destination, NULL, &writer, error);
    writer_close(&writer);
    return status;
}

enum karst_status member_open(struct live_party *live, struct loop *loop, struct karst_error *error)
{
    const struct party_plan *plan = &live->plan;
    struct upload_options upload = {plan->board, loop, display_say_lasting, &live->display};
    live->loop = loop;
    enum karst_status status = uploader_open(&live->uploader, upload, error);
    if (status == KARST_OK && plan->resume)
        status = writer_resume(&live->recording.writer, plan->resume, error);
    else if (status == KARST_OK && plan->destination.path)
        status = try_destination(plan->destination, error);
    if (status == KARST_OK)
        status = link_open(&live->link, loop, &plan->link,
                           (struct link_listener){links_on_event, live}, error);
    return status == KARST_OK ? open_party(live, error) : status;
}

/* The picture may point into the party's game, so the screen is closed first. */
void member_close(struct live_party *live)
{
    if (live->loop)
        loop_remove(live->loop, &live->source);
    link_close(&live->link);
    uploader_close(live->uploader);
    display_close(&live->display, stderr);
    bot_thread_close(&live->bot_thread);
    party_close(live->party);
    writer_close(&live->recording.writer);
}

/* ---- Each round of the loop ------------------------------------------------------------------ */

static void take_answer(struct live_party *live)
{
    struct answer answer;
    if (!screen_take(live->display.screen, &answer))
        return;
    live->held = answer;
    live->game.is_put_away |= answer.kind == ANSWER_LINE && party_phase(live->party) == PARTY_LOBBY;
    live->held_us = live->now_us;
    live->stopping |= answer.kind == ANSWER_QUIT && (interrupted() || !live->plan.is_scripted);
}

/* We stay until our last input, line or signature has been acknowledged, and the others know that
 * we are going; but only as long as an answer takes, or less if a person is waiting. */
static bool may_go(struct live_party *live)
{
    bool is_hurried = interrupted() || (!live->plan.bot && !live->plan.is_scripted);
    const struct radio *radio = link_radio(&live->link);
    int64_t hurried_us =
        HURRIED_GOODBYE_US + (radio ? 2 * radio_latency_us(radio, GOODBYE_FRAME) : 0);
    return live->status != KARST_OK || party_settled(live->party) || live_others(live) == 0 ||
           !link_paths_up(&live->link) ||
           live_reached(live, live->goodbye_us + (is_hurried ? hurried_us : live_answer_us(live)));
}

static void conclude_game(struct live_party *live)
{
    const struct party_game *game = party_game(live->party);
    struct screen *screen = live->display.screen;
    bool is_done = game && game->ending == PARTY_FINISHED && (live->game.ended || live->stopped);
    if (!is_done || live->game.concluded || !live_commit(live))
        return;
    live->game.concluded = true;
    if (screen->conclude)
        screen->conclude(screen, game->run);
    uploader_post(live->uploader, live->recording.writer.path);
}

static void stop(struct live_party *live)
{
    int unheard = party_traffic(live->party).chat_queued;
    if (unheard > 0 && live->status == KARST_OK)
        live_say(live, "%d of your lines may not have been heard.", unheard);
    events_show_divergence(live);
    live->stopped = true;
    loop_remove(live->loop, &live->source);
}

static void prepare(void *context, struct loop *loop)
{
    const struct live_party *live = context;
    loop_wake_at(loop, min64(live->wake_us, party_wake_us(live->party)));
}

static void serve(void *context, struct loop *loop)
{
    struct live_party *live = context;
    live->now_us = loop_now_us(loop);
    live->wake_us = live->now_us + SECOND_US; /* the panel counts seconds */
    if (!live->stopping) {
        take_answer(live);
        slash_commands_serve(live);
        autoplay_serve(live);
        reminders_serve(live);
    }
    if (live->stopping && !live->goodbye_us) {
        live->goodbye_us = live->now_us;
        party_goodbye(live->party, live->now_us);
    }
    links_send(live);
    /* On the way out, a game's last scene stays on the screen. */
    if (live->status == KARST_OK && (!live->stopping || party_phase(live->party) != PARTY_LOBBY))
        panel_show(live);
    if (live->stopping && may_go(live))
        stop(live);
    conclude_game(live);
    live->display.screen->wants_answer =
        live->plan.takes_lines && !live->stopping && live->held.kind == ANSWER_NONE;
}

/* ---- Entering -------------------------------------------------------------------------------- */

static enum karst_status resume(struct live_party *live, struct karst_error *error)
{
    struct playback p;
    playback_open(&p, live->plan.resume, catalog_games(), RUN_QUIET);
    enum karst_status status = rejoin(live->party, &p, error);
    playback_close(&p, NULL);
    if (status != KARST_OK)
        error_prefix(error, "%s", live->plan.resume);
    return status;
}

static void welcome(struct live_party *live)
{
    const struct party_plan *plan = &live->plan;
    const struct party_game *game = party_game(live->party);
    live_say(live, "You are %s. Link: %s.", SAFE(plan->player.name), LINK_SETTINGS(&live->link));
    if (link_radio(&live->link)) {
        char pace[800];
        struct karst_text text = TEXT(pace);
        pace_describe(&text, link_radio(&live->link));
        live_say(live, "%s", pace);
    }
    live_say(live, "%s", live->early_notices);
    if (game && game->ending == PARTY_LEFT)
        live_say(live, "A game that you have left cannot be rejoined. Telling the others again.");
    else if (game)
        live_say(live, "Back at turn %s, and listening for the others.", GROUPED(game->run->turn));
    else if (plan->party_size)
        live_say(live, "Waiting for a party of %d.", plan->party_size);
    else if (plan->bot)
        live_say(live, "Waiting for somebody to call a game.");
    else
        live_say(live, "Type to talk, /%s to call a game, or /help.",
                 plan->request.setup.game->name);
}

enum karst_status member_enter(struct live_party *live, struct screen *screen,
                               struct karst_error *error)
{
    display_open(&live->display, screen);
    struct karst_text help = TEXT(live->help);
    slash_commands_help(&help);
    live->router = (struct input_router){&live->display, .commands = live->help};
    party_set_link(live->party, live->now_us, PARTY_RADIO, false);
    party_set_link(live->party, live->now_us, PARTY_WIRE, link_paths_up(&live->link) & LINK_TCP);
    enum karst_status status = live->plan.resume ? resume(live, error) : KARST_OK;
    if (status != KARST_OK)
        return status;
    welcome(live);
    live->source = (struct loop_source){prepare, serve, .context = live};
    loop_add(live->loop, &live->source);
    serve(live, live->loop);
    return KARST_OK;
}
