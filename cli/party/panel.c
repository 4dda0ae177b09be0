#include "cli/party/panel.h"

#include <string.h>

#include "cli/party/identity.h"

_Static_assert(PARTY_MAX_PEERS + PARTY_MAX_SEATS <= PANEL_MAX_MEMBERS, "a row for everybody");

static void say_status(const struct live_party *live, struct karst_text *text)
{
    unsigned up = link_paths_up(&live->link);
    struct party_traffic traffic = party_traffic(live->party);
    if (live->link.paths & ~up & LINK_RADIO)
        karst_say(text, up ? "The module is unplugged. " : "Paused until the module is back.");
    else if (!up && party_phase(live->party) != PARTY_LOBBY)
        karst_say(text, "Paused until there is a connection.");
    if (up || text->length == 0)
        party_text_status(text, live->party, live->now_us, live->plan.request.setup.game);
    if (traffic.wait_us >= SECOND_US)
        karst_say(text, "%sYou have airtime in %s.", text->length ? " " : "",
                  DURATION(traffic.wait_us));
    if (traffic.chat_queued > 0 && link_radio(&live->link))
        karst_say(text, "%s%d line%s on the way.", text->length ? " " : "", traffic.chat_queued,
                  text_plural(traffic.chat_queued));
}

static struct panel_member *add_member(const struct live_party *live, struct party_panel *panel,
                                       const struct karst_player *player, int64_t heard_us)
{
    struct panel_member *member = &panel->members[panel->member_count++];
    memcpy(member->name, player->name, sizeof member->name);
    member->silent_ms = heard_us < 0 ? -1 : (live->now_us - heard_us) / MILLISECOND_US;
    return member;
}

static void take_signal(struct panel_member *member, const struct party_peer *peer)
{
    member->is_self = peer->is_us;
    member->has_signal = peer->direct && peer->inward.rssi_dbm;
    member->rssi_dbm = peer->inward.rssi_dbm;
}

/* The players come first, in their seats, whether they are present or not. */
static void list_members(const struct live_party *live, struct party_panel *panel)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    int count = party_peers(live->party, peers);
    const struct party_game *game = party_game(live->party);
    unsigned playing = party_phase(live->party) == PARTY_LOBBY ? 0 : game->members;
    FOR_EACH_SEAT (seat, playing) {
        const struct party_peer *peer = NULL;
        for (int i = count - 1; i >= 0; i--)
            peer = peers[i].seat == seat ? &peers[i] : peer;
        struct panel_member *member =
            add_member(live, panel, &game->run->setup.players[seat],
                       max64(game->heard_us[seat], peer ? peer->heard_us : -1));
        member->playing = true;
        member->awaited = seats_have(game->awaited, seat);
        if (peer)
            take_signal(member, peer);
    }
    for (const struct party_peer *peer = peers; peer < peers + count; peer++) {
        if (peer->seat >= 0 && seats_have(playing, peer->seat))
            continue;
        struct panel_member *member = add_member(live, panel, &peer->player, peer->heard_us);
        member->playing = peer->answer == PARTY_JOINS;
        take_signal(member, peer);
    }
}

void panel_show(struct live_party *live)
{
    struct party_traffic traffic = party_traffic(live->party);
    struct party_panel panel = {.airtime_allowed_ms = traffic.allowance_us / MILLISECOND_US,
                                .airtime_left_ms = traffic.left_us / MILLISECOND_US};
    struct karst_text status = TEXT(panel.status);
    phrase_link(TEXT(panel.link), &live->link);
    say_status(live, &status);
    list_members(live, &panel);

    struct scene scene = {.seat = -1};
    if (party_phase(live->party) != PARTY_LOBBY) {
        const struct party_game *game = party_game(live->party);
        bool asked = party_owes_input(live->party) && !live->plan.bot && !live->stopping;
        scene = display_scene(&live->display, game->run, asked ? game->seat : -1);
        scene.due = game->awaited;
        scene.question = router_question(&live->router);
    }
    scene.party = &panel;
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
