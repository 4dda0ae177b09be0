#include "cli/party/panel.h"

#include <string.h>

#include "cli/party/identity.h"
#include "cli/party/links.h"
#include "core/party/ballot.h"

enum { MISSING_MS = 30000 };

_Static_assert(PARTY_MAX_PEERS + PARTY_MAX_SEATS <= PANEL_MAX_MEMBERS, "a row for everybody");

/* A game whose other members have all been dropped goes on without a link. */
static bool needs_link(const struct live_party *live)
{
    const struct party_game *game = party_game(live->party);
    return party_phase(live->party) == PARTY_LOBBY ||
           game->members & ~game->leavers & ~seat_bit(game->seat);
}

static void say_status(const struct live_party *live, struct karst_text *text)
{
    unsigned up = link_paths_up(&live->link);
    struct party_traffic traffic = party_traffic(live->party);
    bool is_paused = !up && needs_link(live);
    if (live->link.paths & ~up & LINK_RADIO)
        karst_say(text,
                  is_paused ? "Paused until the module is back." : "The module is unplugged. ");
    else if (is_paused && party_phase(live->party) != PARTY_LOBBY)
        karst_say(text, "Paused until there is a connection.");
    if (!is_paused || text->length == 0)
        party_text_status(text, live->party, live->now_us, live->plan.request.setup.game,
                          live_is_meeting(live));
    if (traffic.wait_us >= SECOND_US)
        karst_say(text, "%sYou may send in %s.", text->length ? " " : "",
                  DURATION(traffic.wait_us));
    if (traffic.chat_queued > 0 && link_radio(&live->link))
        karst_say(text, "%s%d line%s on the way.", text->length ? " " : "", traffic.chat_queued,
                  text_plural(traffic.chat_queued));
}

/* `peer` is NULL for a player who has gone. */
static struct panel_member *add_member(const struct live_party *live, struct party_panel *panel,
                                       const struct karst_player *player,
                                       const struct party_peer *peer, int64_t heard_us)
{
    struct panel_member *member = &panel->members[panel->member_count++];
    memcpy(member->name, player->name, sizeof member->name);
    member->silent_ms = heard_us < 0 ? -1 : (live->now_us - heard_us) / MILLISECOND_US;
    if (peer) {
        member->is_self = peer->is_us;
        member->has_signal = peer->direct && peer->inward.rssi_dbm;
        member->rssi_dbm = peer->inward.rssi_dbm;
    }
    bool is_cut_off = !member->is_self && links_have_lost(live, player->name);
    member->doing = is_cut_off ? "cut off" : NULL;
    member->is_missing = is_cut_off || (!member->is_self && member->silent_ms >= MISSING_MS);
    return member;
}

/* They are listed in their seats, whether they are present or not. */
static void list_players(const struct live_party *live, const struct party_peer *peers, int count,
                         struct party_panel *panel)
{
    const struct party_game *game = party_game(live->party);
    struct panel_member *members[PARTY_MAX_SEATS];
    unsigned doubted = 0;
    FOR_EACH_SEAT (seat, game->members) {
        const struct party_peer *peer = NULL;
        for (int i = count - 1; i >= 0; i--)
            peer = peers[i].seat == seat ? &peers[i] : peer;
        struct panel_member *member = members[seat] =
            add_member(live, panel, &game->run->setup.players[seat], peer,
                       max64(game->heard_us[seat], peer ? peer->heard_us : -1));
        member->playing = true;
        member->awaited = seats_have(game->awaited, seat);
        member->is_missing |= !peer && member->awaited;
        if (!member->doing)
            member->doing = member->awaited                        ? "awaited"
                            : seats_have(run_due(game->run), seat) ? "ready"
                                                                   : "watching";
        doubted |= (member->is_missing ? seat_bit(seat) : 0) | game->drops[seat];
    }
    doubted &= game->members & ~game->leavers & ~seat_bit(game->seat);
    struct ballot ballot = {.members = game->members, .left = game->leavers};
    if (party_phase(live->party) == PARTY_PLAYING && game->run->game->leave &&
        ballot_is_quorum(&ballot, game->members & ~game->leavers & ~doubted))
        FOR_EACH_SEAT (seat, doubted & ~game->drops[game->seat])
            members[seat]->may_be_dropped = true;
}

/* Nothing tells us whether somebody outside our game is in another, so they are only "here". */
static void list_members(const struct live_party *live, struct party_panel *panel)
{
    static const char *const answers[] = {[PARTY_UNDECIDED] = "here",
                                          [PARTY_JOINS] = "joined",
                                          [PARTY_STAYS] = "stays out",
                                          [PARTY_CANNOT] = "cannot join"};
    struct party_peer peers[PARTY_MAX_PEERS];
    int count = party_peers(live->party, peers);
    unsigned playing =
        party_phase(live->party) == PARTY_LOBBY ? 0 : party_game(live->party)->members;
    if (playing)
        list_players(live, peers, count, panel);
    for (const struct party_peer *peer = peers; peer < peers + count; peer++) {
        if (peer->seat >= 0 && seats_have(playing, peer->seat))
            continue;
        struct panel_member *member = add_member(live, panel, &peer->player, peer, peer->heard_us);
        member->playing = peer->answer == PARTY_JOINS;
        if (!member->doing)
            member->doing = playing ? "not playing" : answers[peer->answer];
    }
}

static struct panel_choices find_choices(const struct live_party *live)
{
    struct party_invite invite;
    if (party_phase(live->party) != PARTY_LOBBY)
        return (struct panel_choices){.leave = party_phase(live->party) == PARTY_PLAYING};
    if (!party_open_invite(live->party, &invite))
        return (struct panel_choices){.call = live_others(live) > 0};
    if (invite.is_ours)
        return (struct panel_choices){.call_off = true, .begin = invite.joined >= PARTY_MIN_SEATS};
    return (struct panel_choices){
        .call = !invite.setup.game || invite.answer == PARTY_STAYS,
        .join = invite.setup.game && invite.answer != PARTY_JOINS,
        .stay = invite.setup.game && invite.answer != PARTY_STAYS,
    };
}

/* A game's last picture stays in the lobby until its player types a line, or a game is called. */
static struct scene find_scene(struct live_party *live)
{
    const struct party_game *game = party_game(live->party);
    if (party_phase(live->party) != PARTY_LOBBY) {
        bool asked = party_owes_input(live->party) && !live->plan.bot && !live->stopping;
        struct scene scene = display_scene(&live->display, game->run, asked ? game->seat : -1);
        scene.due = game->awaited;
        return scene;
    }
    router_cancel(&live->router);
    live->game.is_put_away |= party_open_invite(live->party, &(struct party_invite){0});
    if (!game || live->game.is_put_away)
        return (struct scene){.seat = -1};
    struct scene last = display_scene(&live->display, game->run, -1);
    last.setup = NULL;
    last.due = 0;
    return last;
}

void panel_show(struct live_party *live)
{
    struct party_traffic traffic = party_traffic(live->party);
    struct party_panel panel = {.may = find_choices(live),
                                .airtime_allowed_ms = traffic.allowance_us / MILLISECOND_US,
                                .airtime_left_ms = traffic.left_us / MILLISECOND_US};
    struct karst_text status = TEXT(panel.status);
    phrase_link(TEXT(panel.link), &live->link);
    say_status(live, &status);
    list_members(live, &panel);

    struct scene scene = find_scene(live);
    router_describe(&live->router, &scene);
    scene.party = &panel;
    scene.recording = party_game(live->party) ? live->recording.writer.path : NULL;
    live->display.screen->show(live->display.screen, &scene);
}

static void say_peer(struct live_party *live, const struct party_peer *peer)
{
    char words[512];
    struct karst_text text = TEXT(words);
    karst_say(&text, "  %s%s: key %s", SAFE(peer->player.name), peer->is_us ? " (you)" : "",
              SHORT_KEY(&peer->player));
    if (!peer->is_us)
        karst_say(&text, "%s; heard %s ago, %s", identity_matches(&peer->player) ? "" : " (NEW)",
                  DURATION(live->now_us - peer->heard_us),
                  !peer->direct              ? "through others"
                  : peer->link == PARTY_WIRE ? "over TCP"
                                             : SIGNAL(peer->inward));
    live_say(live, "%s", words);
}

void panel_say(struct live_party *live)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    int count = party_peers(live->party, peers);
    for (int i = 0; i < count; i++)
        say_peer(live, &peers[i]);

    struct party_traffic traffic = party_traffic(live->party);
    const struct party_game *game = party_game(live->party);
    live_say(live, "Link: %s.", LINK_SETTINGS(&live->link));
    if (traffic.allowance_us)
        live_say(live, "Airtime left this hour: %.1f s of %.0f s.",
                 (double)traffic.left_us / SECOND_US, (double)traffic.allowance_us / SECOND_US);
    if (party_phase(live->party) == PARTY_PLAYING && game->awaited)
        live_say(live, "Turn %s waits for %s.", GROUPED(game->run->turn + 1),
                 SEAT_NAMES(game, game->awaited));
    char status[1024];
    struct karst_text text = TEXT(status);
    say_status(live, &text);
    live_say(live, "%s", status);
}
