#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "cli/party/identity.h"
#include "cli/party/live.h"
#include "cli/report/diff/report.h"
#include "core/game.h"
#include "replay/session/party_recording.h"

enum { MAX_WORDS = 2048 };

/* ---- The lobby ------------------------------------------------------------------------------- */

static void tell_arrival(struct live *live, const struct karst_player *player)
{
    live->had_company = true;
    const char *name = SAFE(player->name);
    live_say(live, "%s%s is here.", name, player->bot[0] ? ", a bot," : "");
    if (identity_recognise(player))
        return;
    char key[32];
    struct karst_text text = TEXT(key);
    identity_say(&text, player);
    if (strcmp(player->name, live->player.name) == 0)
        display_say(
            &live->display, SAID_REFUSAL,
            "Warning: somebody with another key (%s) has your nick. One of you should change.",
            key);
    else
        display_say(
            &live->display, SAID_REFUSAL,
            "Warning: %s has a new key (%s), and so is on a new machine or is somebody else. "
            "If /who shows them the same key, accept it with /trust %s.",
            name, key, name);
}

static void tell_departure(struct live *live, const struct party_peer *peer)
{
    const struct party_game *game = party_game(live->party);
    bool is_needed = party_phase(live->party) == PARTY_PLAYING && peer->seat >= 0 &&
                     seats_have(game->members & ~game->leavers, peer->seat);
    live_say(live, "%s has gone%s.", SAFE(peer->player.name),
             is_needed ? ", and can come back to this game with --resume" : "");
}

/* Only what differs from the defaults is worth reading. */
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

static void tell_call(struct live *live)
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
    char terms[MAX_WORDS];
    struct karst_text text = TEXT(terms);
    say_terms(&text, &invite);
    bool asks = !live->bot && !live->party_size;
    if (invite.is_ours)
        live_say(live, "You call %s.%s", terms, asks ? " Once others join, /begin sets off." : "");
    else
        live_say(live, "%s calls %s.%s", inviter, terms, asks ? " Answer /join or /stay." : "");
}

static void tell_answer(struct live *live, const struct party_peer *peer)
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

static void tell_pong(struct live *live, const struct party_peer *peer)
{
    char words[MAX_WORDS];
    struct karst_text text = TEXT(words);
    karst_say(&text, "%s answers%s. You hear them: ", SAFE(peer->player.name),
              peer->link == PARTY_WIRE ? " over TCP" : "");
    panel_say_signal(&text, peer->inward);
    karst_say(&text, ". They hear you: ");
    panel_say_signal(&text, peer->outward);
    live_say(live, "%s.", words);
    live->pongs++;
}

static void tell_quiet(struct live *live, const struct party_event *news)
{
    char wait[32];
    struct karst_text text = TEXT(wait);
    panel_say_span(&text, news->wait_us);
    if (news->peer->is_us)
        live_say(live,
                 "Your airtime for the hour is running out: your next frame must wait %s. "
                 "The others are being told.",
                 wait);
    else
        live_say(live, "%s is short of airtime, and must keep quiet for %s.",
                 SAFE(news->peer->player.name), wait);
}

/* ---- A game ---------------------------------------------------------------------------------- */

/* -o names the first game's file; any more go to the data folder. */
static void open_recording(struct live *live, const struct karst_game *game)
{
    if ((live->recording.writer.path && live->recording.writer.size == 0) || !live_commit(live))
        return;
    writer_close(&live->recording.writer);
    live_check(live,
               store_create((struct destination){0}, game, &live->recording.writer, &live->error));
}

static void begin_game(struct live *live, const struct party_game *game)
{
    live->game = (struct live_game){.last_agreed = UINT32_MAX};
    char names[MAX_WORDS];
    struct karst_text text = TEXT(names);
    panel_say_seats(&text, game, game->members);
    live->router.half[0] = '\0';
    if (!live_check(live, display_begin(&live->display, &game->run->setup,
                                        (struct note){.seat = game->seat}, &live->error)))
        return;
    transcript_step(display_transcript(&live->display), game->run, NULL);
    live_say(live, "(The party is %s.)", names);
    if (!live->display.screen->is_watched)
        live_say(live, "(Recording to %s.)", SAFE(live->recording.writer.path));
    if (live->bot &&
        live_check(live, agent_open(&live->agent, catalog_bots(party_game(live->party)->run->game),
                                    live->bot, &game->run->setup, game->seat, &live->error)))
        agent_begin(&live->agent, game->run);
}

static void tell_proposal(struct live *live, const struct party_game *game, int seat)
{
    unsigned fresh = game->drops[seat] & ~game->leavers;
    char names[MAX_WORDS];
    struct karst_text text = TEXT(names);
    panel_say_seats(&text, game, fresh);
    unsigned open = fresh & ~game->drops[game->seat];
    const struct karst_player *players = game->run->setup.players;
    const char *proposer = SAFE(players[seat].name);
    if (!fresh)
        return;
    if (seat == game->seat)
        live_say(live, "You propose to go on without %s. All who would remain must agree.", names);
    else if (seats_have(fresh, game->seat))
        live_say(live, "%s proposes to go on without you.", proposer);
    else if (open && !live->bot)
        live_say(live, "%s proposes to go on without %s. To agree: /drop %s", proposer, names,
                 SAFE(players[seats_first(open)].name));
    else
        live_say(live, "%s would go on without %s.", proposer, names);
}

static void tell_stop(struct live *live, const struct party_game *game)
{
    static const char *const reasons[] = {
        [PARTY_LEFT] = "You have left the game.",
        [PARTY_DROPPED] = "The others have gone on without you.",
        [PARTY_STRANDED] = "Those who are left cannot go on by themselves.",
    };
    agent_end(&live->agent, game->run);
    if (game->ending == PARTY_DIVERGED) {
        transcript_ending(display_transcript(&live->display), game->run, END_DIVERGED);
        live->game.last_agreed = (uint32_t)least(live->game.last_agreed, game->run->turn);
        live->game.finding_us = live->now_us + live_grace_us(live);
    } else if (game->ending >= PARTY_LEFT) {
        transcript_ending(display_transcript(&live->display), game->run, END_ABANDONED);
        live_say(live, "%s", reasons[game->ending]);
    }
}

void news_show_finding(struct live *live)
{
    if (!live->game.finding_us || !live_commit(live))
        return;
    live->game.finding_us = 0;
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

static void tell_signatures(struct live *live, const struct party_game *game)
{
    char words[MAX_WORDS], hex[2 * DIGEST_SIZE + 1];
    uint8_t digest[DIGEST_SIZE];
    struct karst_text text = TEXT(words);
    run_digest(game->run, digest);
    karst_say(&text, "Signed by ");
    panel_say_seats(&text, game, game->signers);
    if (game->members & ~game->signers) {
        karst_say(&text, ", but not yet by ");
        panel_say_seats(&text, game, game->members & ~game->signers);
    }
    live_say(live, "%s. Digest %.16s.", words,
             sodium_bin2hex(hex, sizeof hex, digest, DIGEST_SIZE));
}

static void end_game(struct live *live, const struct party_game *game)
{
    live->game.ended = true;
    news_show_finding(live);
    if (game->ending == PARTY_FINISHED)
        tell_signatures(live, game);
    if (game->ending == PARTY_UNCONFIRMED) {
        char names[MAX_WORDS];
        struct karst_text text = TEXT(names);
        panel_say_seats(&text, game, game->awaited);
        live_say(live, "The last turn was not confirmed by %s, so nobody has signed yet.", names);
    }
    if (!live->bot && alone_can_branch(live))
        live_say(live, "Back in the lobby. /bots goes on from turn %s, with bots for the others.",
                 GROUPED(alone_branch_turn(live)));
    else if (!live->bot)
        live_say(live, "Back in the lobby. /%s calls another game.", game->run->game->name);
}

static void tell(struct live *live, const struct party_event *news)
{
    const struct party_game *game = party_game(live->party);
    switch (news->kind) {
    case PARTY_EVENT_ARRIVED:
        tell_arrival(live, &news->peer->player);
        break;
    case PARTY_EVENT_GONE:
        tell_departure(live, news->peer);
        break;
    case PARTY_EVENT_INVITED:
        tell_call(live);
        break;
    case PARTY_EVENT_INVITE_OFF:
        live_say(live, "That call no longer stands.");
        break;
    case PARTY_EVENT_ANSWERED:
        tell_answer(live, news->peer);
        break;
    case PARTY_EVENT_PONG:
        tell_pong(live, news->peer);
        break;
    case PARTY_EVENT_QUIET:
        tell_quiet(live, news);
        break;
    case PARTY_EVENT_CHAT:
        transcript_chat(display_transcript(&live->display), news->peer->player.name, news->text);
        break;
    case PARTY_EVENT_BEGAN:
        begin_game(live, game);
        break;
    case PARTY_EVENT_STEP:
        transcript_step(display_transcript(&live->display), game->run, news->step);
        agent_follow(&live->agent, game->run);
        break;
    case PARTY_EVENT_PROPOSED:
        tell_proposal(live, game, news->seat);
        break;
    case PARTY_EVENT_LEAVING:
        live_say(live, "%s is leaving the game.", SAFE(game->run->setup.players[news->seat].name));
        break;
    case PARTY_EVENT_STOPPED:
        tell_stop(live, game);
        break;
    case PARTY_EVENT_HEARD:
        live->game.last_agreed =
            (uint32_t)least(live->game.last_agreed, most((int64_t)news->heard->turn - 1, 0));
        break;
    case PARTY_EVENT_SIGNATURE:
        if (live->game.ended)
            tell_signatures(live, game);
        break;
    case PARTY_EVENT_ENDED:
        end_game(live, game);
        break;
    case PARTY_EVENT_UNRECORDED:
        live_check(live, fail(&live->error, KARST_SYSTEM, "%s", news->text));
        break;
    case PARTY_EVENT_OPENED:
    case PARTY_EVENT_RESUMED:
    case PARTY_EVENT_EVIDENCE:
    case PARTY_EVENT_JOURNAL:
        break;
    }
}

void news_hear(void *context, const struct party_event *news)
{
    struct live *live = context;
    live->wake_us = live->now_us;
    if (news->kind == PARTY_EVENT_OPENED && !news->replayed)
        open_recording(live, party_game(live->party)->run->game);
    if (live->status != KARST_OK)
        return;
    recording_party_event(&live->recording, live->party, news);

    /* Turn 0 waits for the notes that follow it, without which it could not be resumed. */
    bool is_history = news->kind == PARTY_EVENT_STEP || news->kind == PARTY_EVENT_STOPPED;
    if (!is_history || live_commit(live))
        tell(live, news);
}
