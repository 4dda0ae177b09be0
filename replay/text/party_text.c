#include "replay/text/party_text.h"

#include <sodium.h>
#include <string.h>

#include "core/game.h"
#include "core/setup.h"

enum { SPOKEN_KEY_BYTES = 8, NEARLY_SPENT_PERCENT = 10 };

#define ESCAPED(raw) PHRASE(phrase_escaped, raw)

static const char *phrase_escaped(struct karst_text text, const char *raw)
{
    text_escape(&text, raw);
    return text.data;
}

const char *phrase_seats(struct karst_text text, const struct party_game *game, unsigned seats)
{
    size_t said = 0;
    FOR_EACH_SEAT (seat, seats) {
        text_separate(&text, said++, seats_count(seats), "and");
        text_escape(&text, game->run->setup.players[seat].name);
    }
    return text.data;
}

const char *phrase_duration(struct karst_text text, int64_t span_us)
{
    text_duration(&text, span_us / MILLISECOND_US);
    return text.data;
}

const char *phrase_signal(struct karst_text text, struct party_signal signal)
{
    int lost = signal.sent - signal.received;
    karst_say(&text, "%d%% loss (%d of %d)",
              (int)((100 * lost + signal.sent / 2) / max64(signal.sent, 1)), lost, signal.sent);
    if (signal.rssi_dbm)
        karst_say(&text, ", %d dBm", signal.rssi_dbm);
    return text.data;
}

const char *phrase_wait_reason(struct karst_text text, struct party_traffic traffic)
{
    int percent = (int)(100 * traffic.left_us / max64(traffic.allowance_us, 1));
    karst_say(&text, "%s (%d%% is left)",
              percent < NEARLY_SPENT_PERCENT ? "as your airtime for the hour is nearly spent"
                                             : "to spread your airtime over the hour",
              percent);
    return text.data;
}

const char *phrase_key(struct karst_text text, const struct karst_player *player)
{
    for (int i = 0; i < SPOKEN_KEY_BYTES; i += 2)
        karst_say(&text, "%s%02x%02x", i ? " " : "", player->key[i], player->key[i + 1]);
    return text.data;
}

/* ---- Events ---------------------------------------------------------------------------------- */

static void say_departure(struct karst_text *text, const struct party *party,
                          const struct party_peer *peer)
{
    const struct party_game *game = party_game(party);
    bool is_needed = party_phase(party) == PARTY_PLAYING && peer->seat >= 0 &&
                     seats_have(game->members & ~game->leavers, peer->seat);
    karst_say(text, "%s has gone%s.", ESCAPED(peer->player.name),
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

static void say_invite(struct karst_text *text, const struct party *party, bool asks)
{
    struct party_invite invite;
    if (!party_open_invite(party, &invite))
        return;
    const char *inviter = ESCAPED(invite.inviter.name);
    if (!invite.setup.game) {
        karst_say(text, "%s calls a game that you cannot join: %s.", inviter,
                  ESCAPED(invite.problem.message));
        return;
    }
    karst_say(text, "%s call%s ", invite.is_ours ? "You" : inviter, invite.is_ours ? "" : "s");
    say_terms(text, &invite);
    karst_say(text, !asks            ? "."
                    : invite.is_ours ? ". Once others join, /begin sets off."
                                     : ". Answer /join or /stay.");
}

static void say_answer(struct karst_text *text, const struct party *party,
                       const struct party_peer *peer)
{
    const char *name = ESCAPED(peer->player.name);
    struct party_invite invite;
    if (peer->answer != PARTY_CANNOT && peer->is_us)
        karst_say(text, "You %s.", peer->answer == PARTY_JOINS ? "join" : "stay behind");
    else if (peer->answer != PARTY_CANNOT)
        karst_say(text, "%s %s.", name, peer->answer == PARTY_JOINS ? "joins" : "stays behind");
    else if (peer->is_us || !party_open_invite(party, &invite) || !invite.setup.game)
        return;
    else if (peer->rules_version)
        karst_say(text,
                  "%s cannot join: the call is for version %u of the rules, and they have %u.",
                  name, (unsigned)invite.setup.game->rules_version, (unsigned)peer->rules_version);
    else
        karst_say(text, "%s cannot join: their karst has no %s.", name, invite.setup.game->name);
}

static void say_pong(struct karst_text *text, const struct party_peer *peer)
{
    karst_say(text, "%s answers%s. You hear them: %s. They hear you: %s.",
              ESCAPED(peer->player.name), peer->link == PARTY_WIRE ? " over TCP" : "",
              SIGNAL(peer->inward), SIGNAL(peer->outward));
}

static bool has_company(const struct party *party)
{
    return party_peers(party, (struct party_peer[PARTY_MAX_PEERS]){0}) > 1;
}

static void say_quiet(struct karst_text *text, const struct party *party,
                      const struct party_event *event)
{
    const char *wait = DURATION(event->wait_us);
    if (event->peer->is_us)
        karst_say(text, "Your next frame waits %s, %s.%s", wait, WAIT_REASON(party_traffic(party)),
                  has_company(party) ? " The others are being told." : "");
    else
        karst_say(text, "%s keeps quiet for %s, to stay within the band's airtime.",
                  ESCAPED(event->peer->player.name), wait);
}

static void say_proposal(struct karst_text *text, const struct party_game *game, int seat,
                         bool asks)
{
    unsigned fresh = game->drops[seat] & ~game->leavers;
    const char *names = SEAT_NAMES(game, fresh);
    unsigned open = fresh & ~game->drops[game->seat];
    const struct karst_player *players = game->run->setup.players;
    const char *proposer = ESCAPED(players[seat].name);
    if (!fresh)
        return;
    if (seat == game->seat)
        karst_say(text, "You propose to go on without %s. All who would remain must agree.", names);
    else if (seats_have(fresh, game->seat))
        karst_say(text, "%s proposes to go on without you.", proposer);
    else if (open && asks)
        karst_say(text, "%s proposes to go on without %s. To agree: /drop %s", proposer, names,
                  ESCAPED(players[seats_first(open)].name));
    else
        karst_say(text, "%s would go on without %s.", proposer, names);
}

static void say_signatures(struct karst_text *text, const struct party_game *game)
{
    char hex[2 * DIGEST_SIZE + 1];
    uint8_t digest[DIGEST_SIZE];
    unsigned missing = game->members & ~game->signers;
    run_digest(game->run, digest);
    karst_say(text, "Signed by %s%s%s. Digest %.16s.", SEAT_NAMES(game, game->signers),
              missing ? ", but not yet by " : "", SEAT_NAMES(game, missing),
              sodium_bin2hex(hex, sizeof hex, digest, DIGEST_SIZE));
}

void party_text_event(struct karst_text *text, const struct party *party,
                      const struct party_event *event, struct party_prompts prompts)
{
    static const char *const exits[] = {
        [PARTY_LEFT] = "You have left the game.",
        [PARTY_DROPPED] = "The others have gone on without you.",
        [PARTY_STRANDED] = "Those who are left cannot go on by themselves.",
    };
    const struct party_game *game = party_game(party);
    enum party_event_kind kind = event->kind;
    if (kind == PARTY_EVENT_GONE)
        say_departure(text, party, event->peer);
    else if (kind == PARTY_EVENT_INVITED)
        say_invite(text, party, prompts.for_invites);
    else if (kind == PARTY_EVENT_INVITE_OFF)
        karst_say(text, "That call no longer stands.");
    else if (kind == PARTY_EVENT_ANSWERED)
        say_answer(text, party, event->peer);
    else if (kind == PARTY_EVENT_PONG)
        say_pong(text, event->peer);
    else if (kind == PARTY_EVENT_QUIET)
        say_quiet(text, party, event);
    else if (kind == PARTY_EVENT_BEGAN)
        karst_say(text, "(The party is %s.)", SEAT_NAMES(game, game->members));
    else if (kind == PARTY_EVENT_PROPOSED)
        say_proposal(text, game, event->seat, prompts.for_drops);
    else if (kind == PARTY_EVENT_LEAVING)
        karst_say(text, "%s is leaving the game.", SEAT_NAMES(game, seat_bit(event->seat)));
    else if (kind == PARTY_EVENT_STOPPED && game->ending >= PARTY_LEFT)
        karst_say(text, "%s", exits[game->ending]);
    else if (kind == PARTY_EVENT_ENDED && game->ending == PARTY_UNCONFIRMED)
        karst_say(text, "The last turn was not confirmed by %s, so nobody has signed yet.",
                  SEAT_NAMES(game, game->awaited));
    else if ((kind == PARTY_EVENT_ENDED && game->ending == PARTY_FINISHED) ||
             (kind == PARTY_EVENT_SIGNATURE && party_phase(party) == PARTY_LOBBY))
        say_signatures(text, game);
}

/* ---- The status ------------------------------------------------------------------------------ */

static void say_lobby(struct karst_text *text, const struct party *party,
                      const struct karst_game *usual_game, bool is_meeting)
{
    struct party_invite invite;
    if (!party_open_invite(party, &invite)) {
        if (has_company(party))
            karst_say(text, "/%s calls a game.", usual_game->name);
        else if (is_meeting)
            karst_say(text, "Somebody is heard. Waiting for their name.");
        else
            karst_say(text, "Nobody is heard. /bots plays without them.");
    } else if (!invite.setup.game) {
        karst_say(text, "%s calls a game that you cannot join.", ESCAPED(invite.inviter.name));
    } else if (invite.is_ours && invite.joined < PARTY_MIN_SEATS) {
        karst_say(text, "You have called %s. Waiting for answers.", invite.setup.game->name);
    } else if (invite.is_ours) {
        karst_say(text, "%d are ready for %s. /begin sets off.", invite.joined,
                  invite.setup.game->name);
    } else if (invite.answer == PARTY_JOINS) {
        karst_say(text, "Waiting for %s to /begin.", ESCAPED(invite.inviter.name));
    } else {
        karst_say(text, "%s calls %s: /join%s", ESCAPED(invite.inviter.name),
                  invite.setup.game->name,
                  invite.answer == PARTY_STAYS ? " if you change your mind." : " or /stay?");
    }
}

void party_text_status(struct karst_text *text, const struct party *party, int64_t now_us,
                       const struct karst_game *usual_game, bool is_meeting)
{
    if (party_phase(party) == PARTY_LOBBY) {
        say_lobby(text, party, usual_game, is_meeting);
        return;
    }
    const struct party_game *game = party_game(party);
    unsigned others = game->awaited & ~seat_bit(game->seat), proposed = 0;
    FOR_EACH_SEAT (seat, game->members)
        proposed |= game->drops[seat];
    if (game->ending > PARTY_UNCONFIRMED) {
        karst_say(text, "The game has stopped. Telling the others.");
    } else if (party_phase(party) == PARTY_CLOSING && others) {
        karst_say(text, "Waiting for %s to %s.", SEAT_NAMES(game, others),
                  game->ending == PARTY_FINISHED ? "sign" : "confirm");
    } else if (party_phase(party) == PARTY_CLOSING) {
        karst_say(text, "Making sure that the others have everything.");
    } else if (proposed) {
        karst_say(text, "Proposed: to go on without %s.", SEAT_NAMES(game, proposed));
    } else if (game->has_input) {
        karst_say(text, "You play: ");
        game->run->game->format(&game->input, text);
        karst_say(text, ".");
    } else if (seats_have(game->awaited, game->seat) && !party_owes_input(party)) {
        karst_say(text, "Listening for the party before going on.");
    }
    FOR_EACH_SEAT (seat, others)
        if (game->quiet_until_us[seat] >= now_us + SECOND_US)
            karst_say(text, "%s%s may send in %s.", text->length ? " " : "",
                      SEAT_NAMES(game, seat_bit(seat)),
                      DURATION(game->quiet_until_us[seat] - now_us));
}
