#include "cli/party/events.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/party/identity.h"
#include "cli/report/diff/report.h"
#include "core/game.h"
#include "replay/session/party_recording.h"

/* ---- The lobby ------------------------------------------------------------------------------- */

static void show_arrival(struct live_party *live, const struct karst_player *player)
{
    live->has_heard_others = true;
    const char *name = SAFE(player->name);
    live_say(live, "%s%s is here.", name, player->bot[0] ? ", a bot," : "");
    if (identity_matches(player))
        return;
    if (strcmp(player->name, live->plan.player.name) == 0)
        live_warn(
            live,
            "Warning: somebody with another key (%s) has your nick. One of you should change.",
            SHORT_KEY(player));
    else
        live_warn(live,
                  "Warning: %s has a new key (%s), and so is on a new machine or is somebody else. "
                  "If /who shows them the same key, accept it with /trust %s.",
                  name, SHORT_KEY(player), name);
}

static void show_departure(struct live_party *live, const struct party_peer *peer)
{
    const struct party_game *game = party_game(live->party);
    bool is_needed = party_phase(live->party) == PARTY_PLAYING && peer->seat >= 0 &&
                     seats_have(game->members & ~game->leavers, peer->seat);
    live_say(live, "%s has gone%s.", SAFE(peer->player.name),
             is_needed ? ", and can come back to this game with --resume" : "");
}

/* Settings at their defaults are left out. */
static void say_terms(struct karst_text *text, const struct party_invite *invite)
{
    const struct karst_setup *setup = &invite->setup;
    const char *preset = setup_preset_name(setup);
    struct karst_setup usual;
    setup_begin(&usual, setup->game, SETUP_LIVE, NULL);
    setup_settle(&usual, NULL);
    karst_say(text, "%s", setup->game->name);
    if (preset && strcmp(preset, setup_presets(setup->game)->name) != 0)
        karst_say(text, ", %s rules", preset);
    for (int i = 0; !preset && i < game_setting_count(setup->game); i++) {
        if (setup->settings[i].number != usual.settings[i].number ||
            setup->settings[i].out_of != usual.settings[i].out_of) {
            karst_say(text, " %s=", setup->game->settings[i].key);
            setup_format(setup, i, text);
        }
    }
    if (invite->seed_chosen)
        karst_say(text, ", with the chosen seed %llu (so it is unranked)",
                  (unsigned long long)setup->seed);
}

static void show_invite(struct live_party *live)
{
    struct party_invite invite;
    if (!party_open_invite(live->party, &invite))
        return;
    const char *inviter = SAFE(invite.inviter.name);
    if (!invite.setup.game) {
        live_say(live, "%s calls a game that you cannot join: %s.", inviter,
                 SAFE(invite.problem.message));
        return;
    }
    char terms[TEXT_MAX_LINE];
    struct karst_text text = TEXT(terms);
    say_terms(&text, &invite);
    bool asks = !live->plan.bot && !live->plan.party_size;
    if (invite.is_ours)
        live_say(live, "You call %s.%s", terms, asks ? " Once others join, /begin sets off." : "");
    else
        live_say(live, "%s calls %s.%s", inviter, terms, asks ? " Answer /join or /stay." : "");
}

static void show_answer(struct live_party *live, const struct party_peer *peer)
{
    const char *name = SAFE(peer->player.name);
    struct party_invite invite;
    if (peer->answer != PARTY_CANNOT && peer->is_us)
        live_say(live, "You %s.", peer->answer == PARTY_JOINS ? "join" : "stay behind");
    else if (peer->answer != PARTY_CANNOT)
        live_say(live, "%s %s.", name, peer->answer == PARTY_JOINS ? "joins" : "stays behind");
    else if (peer->is_us || !party_open_invite(live->party, &invite) || !invite.setup.game)
        return;
    else if (peer->rules_version)
        live_say(live, "%s cannot join: the call is for version %u of the rules, and they have %u.",
                 name, (unsigned)invite.setup.game->rules_version, (unsigned)peer->rules_version);
    else
        live_say(live, "%s cannot join: their karst has no %s.", name, invite.setup.game->name);
}

static void show_pong(struct live_party *live, const struct party_peer *peer)
{
    live_say(live, "%s answers%s. You hear them: %s. They hear you: %s.", SAFE(peer->player.name),
             peer->link == PARTY_WIRE ? " over TCP" : "", SIGNAL(peer->inward),
             SIGNAL(peer->outward));
    live->pongs++;
}

static void show_quiet(struct live_party *live, const struct party_event *event)
{
    const char *wait = DURATION(event->wait_us);
    if (event->peer->is_us)
        live_say(live,
                 "Your airtime for the hour is running out: your next frame must wait %s. "
                 "The others are being told.",
                 wait);
    else
        live_say(live, "%s is short of airtime, and must keep quiet for %s.",
                 SAFE(event->peer->player.name), wait);
}

/* ---- A game ---------------------------------------------------------------------------------- */

/* -o names the first game's file; any more go to the data folder. */
static void open_recording(struct live_party *live, const struct karst_game *game)
{
    if ((live->recording.writer.path && live->recording.writer.size == 0) || !live_commit(live))
        return;
    writer_close(&live->recording.writer);
    live_check(live,
               store_create((struct destination){0}, game, &live->recording.writer, &live->error));
}

static void seat_bot(struct live_party *live, const struct party_game *game)
{
    struct agent agent;
    if (live_check(live, agent_open(&agent, catalog_bots(game->run->game), live->plan.bot,
                                    &game->run->setup, game->seat, &live->error)))
        session_seat(game->session, agent);
}

/* The display joins the session only now, since turn 0 was not on the disk before. */
static void begin_game(struct live_party *live, const struct party_game *game)
{
    struct display *display = &live->display;
    live->game = (struct live_game){.last_agreed = UINT32_MAX};
    live->router.half[0] = '\0';
    if (!live_check(live, display_begin(display, &game->run->setup,
                                        (struct note){.seat = game->seat}, &live->error)))
        return;
    session_listen(game->session, &display->listener);
    display->listener.on_step(display->listener.context, game->run, NULL);
    live_say(live, "(The party is %s.)", SEAT_NAMES(game, game->members));
    if (!display->screen->is_watched)
        live_say(live, "(Recording to %s.)", SAFE(live->recording.writer.path));
}

static void show_proposal(struct live_party *live, const struct party_game *game, int seat)
{
    unsigned fresh = game->drops[seat] & ~game->leavers;
    const char *names = SEAT_NAMES(game, fresh);
    unsigned open = fresh & ~game->drops[game->seat];
    const struct karst_player *players = game->run->setup.players;
    const char *proposer = SAFE(players[seat].name);
    if (!fresh)
        return;
    if (seat == game->seat)
        live_say(live, "You propose to go on without %s. All who would remain must agree.", names);
    else if (seats_have(fresh, game->seat))
        live_say(live, "%s proposes to go on without you.", proposer);
    else if (open && !live->plan.bot)
        live_say(live, "%s proposes to go on without %s. To agree: /drop %s", proposer, names,
                 SAFE(players[seats_first(open)].name));
    else
        live_say(live, "%s would go on without %s.", proposer, names);
}

static void show_stop(struct live_party *live, const struct party_game *game)
{
    static const char *const reasons[] = {
        [PARTY_LEFT] = "You have left the game.",
        [PARTY_DROPPED] = "The others have gone on without you.",
        [PARTY_STRANDED] = "Those who are left cannot go on by themselves.",
    };
    if (!run_over(game->run))
        agent_end(&game->session->agents[game->seat], game->run);
    if (game->ending == PARTY_DIVERGED) {
        transcript_ending(display_transcript(&live->display), game->run, END_DIVERGED);
        live->game.last_agreed = (uint32_t)least(live->game.last_agreed, game->run->turn);
        live->game.divergence_us = live->now_us + live_grace_us(live);
    } else if (game->ending >= PARTY_LEFT) {
        transcript_ending(display_transcript(&live->display), game->run, END_ABANDONED);
        live_say(live, "%s", reasons[game->ending]);
    }
}

void events_show_divergence(struct live_party *live)
{
    if (!live->game.divergence_us || !live_commit(live))
        return;
    live->game.divergence_us = 0;
    /* The report has every seat's input, and the game may yet go on with bots. */
    if (party_game(live->party)->run->game->input_audience) {
        live_say(live, "To see the cause, and with it the others' secrets: %s diff %s",
                 program_words(), QUOTED(live->recording.writer.path));
        return;
    }
    char *words = NULL;
    size_t size;
    struct karst_error error = {"out of memory"};
    FILE *out = open_memstream(&words, &size);
    bool found = out && report_divergence(out, live->recording.writer.path, &error) == KARST_OK;
    if (out && fclose(out) == 0 && found)
        live_say(live, "%s", words);
    else
        live_say(live, "The cause could not be looked for: %s.", SAFE(error.message));
    free(words);
}

static void show_signatures(struct live_party *live, const struct party_game *game)
{
    char hex[2 * DIGEST_SIZE + 1];
    uint8_t digest[DIGEST_SIZE];
    unsigned missing = game->members & ~game->signers;
    run_digest(game->run, digest);
    live_say(live, "Signed by %s%s%s. Digest %.16s.", SEAT_NAMES(game, game->signers),
             missing ? ", but not yet by " : "", SEAT_NAMES(game, missing),
             sodium_bin2hex(hex, sizeof hex, digest, DIGEST_SIZE));
}

static void end_game(struct live_party *live, const struct party_game *game)
{
    live->game.ended = true;
    events_show_divergence(live);
    if (game->ending == PARTY_FINISHED)
        show_signatures(live, game);
    if (game->ending == PARTY_UNCONFIRMED)
        live_say(live, "The last turn was not confirmed by %s, so nobody has signed yet.",
                 SEAT_NAMES(game, game->awaited));
    if (!live->plan.bot && live_can_branch(live))
        live_say(live, "Back in the lobby. /bots goes on from turn %s, with bots for the others.",
                 GROUPED(live_branch_turn(live)));
    else if (!live->plan.bot)
        live_say(live, "Back in the lobby. /%s calls another game.", game->run->game->name);
}

static void show_event(struct live_party *live, const struct party_event *event)
{
    const struct party_game *game = party_game(live->party);
    switch (event->kind) {
    case PARTY_EVENT_ARRIVED:
        show_arrival(live, &event->peer->player);
        break;
    case PARTY_EVENT_GONE:
        show_departure(live, event->peer);
        break;
    case PARTY_EVENT_INVITED:
        show_invite(live);
        break;
    case PARTY_EVENT_INVITE_OFF:
        live_say(live, "That call no longer stands.");
        break;
    case PARTY_EVENT_ANSWERED:
        show_answer(live, event->peer);
        break;
    case PARTY_EVENT_PONG:
        show_pong(live, event->peer);
        break;
    case PARTY_EVENT_QUIET:
        show_quiet(live, event);
        break;
    case PARTY_EVENT_CHAT:
        transcript_chat(display_transcript(&live->display), event->peer->player.name, event->text);
        break;
    case PARTY_EVENT_BEGAN:
        begin_game(live, game);
        break;
    case PARTY_EVENT_PROPOSED:
        show_proposal(live, game, event->seat);
        break;
    case PARTY_EVENT_LEAVING:
        live_say(live, "%s is leaving the game.", SAFE(game->run->setup.players[event->seat].name));
        break;
    case PARTY_EVENT_STOPPED:
        show_stop(live, game);
        break;
    case PARTY_EVENT_HEARD:
        live->game.last_agreed =
            (uint32_t)least(live->game.last_agreed, most((int64_t)event->heard->turn - 1, 0));
        break;
    case PARTY_EVENT_SIGNATURE:
        if (live->game.ended)
            show_signatures(live, game);
        break;
    case PARTY_EVENT_ENDED:
        end_game(live, game);
        break;
    default:
        break;
    }
}

void events_on_party_event(void *context, const struct party_event *event)
{
    struct live_party *live = context;
    const struct party_game *game = party_game(live->party);
    live->wake_us = live->now_us;
    if (event->kind == PARTY_EVENT_UNRECORDED && live->status == KARST_OK)
        live_check(live, fail(&live->error, KARST_SYSTEM, "%s", event->text));
    if (event->kind == PARTY_EVENT_OPENED && !event->replayed)
        open_recording(live, game->run->game);
    if (live->status != KARST_OK)
        return;
    recording_party_event(&live->recording, live->party, event);
    if (event->kind == PARTY_EVENT_OPENED && live->plan.bot)
        seat_bot(live, game);
    if (event->kind != PARTY_EVENT_OPENED && event->kind != PARTY_EVENT_JOURNAL &&
        live_commit(live))
        show_event(live, event);
}
