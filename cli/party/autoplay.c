#include "cli/party/autoplay.h"

#include <string.h>

#include "cli/base/catalog.h"

enum { STEPS_A_GRACE = 8, LOBBY_TURNS = 16 };

#define WATCHED_PAUSE_US (500 * MILLISECOND_US)

/* Rival invites resolve themselves, but cost airtime and leave the seats to chance. So nodes
 * take turns to invite: those that were given settings first, and otherwise in order of name. */
static void invite_in_turn(struct live_party *live)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    int count = party_peers(live->party, peers);
    if (count < live->plan.party_size)
        live->gathered_us = 0;
    else if (live->gathered_us == 0)
        live->gathered_us = live->now_us;
    int rank = live->plan.has_terms ? 0 : live->plan.party_size;
    for (int i = 1; i < count; i++)
        rank += strcmp(peers[i].player.name, live->plan.player.name) < 0;
    int64_t since_us = max64(live->gathered_us, live->plan.has_terms ? 0 : live->yield_us);
    if (live->gathered_us &&
        live_reached(live, since_us + rank * live_grace_us(live) / STEPS_A_GRACE))
        live_check(live, party_invite(live->party, live->now_us, &live->plan.request.setup,
                                      live->plan.request.seed_chosen, &live->error));
}

static bool would_play(const struct live_party *live, const struct karst_game *game)
{
    const struct karst_bot *bot;
    if (live->plan.names_game && game != live->plan.request.setup.game)
        return false;
    return !live->plan.bot || bot_named(catalog_bots(game), live->plan.bot, &bot, NULL) == KARST_OK;
}

static void form_party(struct live_party *live)
{
    struct party_invite invite;
    if (!party_open_invite(live->party, &invite)) {
        if (live->plan.party_size)
            invite_in_turn(live);
    } else if (invite.is_ours && live->plan.party_size && invite.joined >= live->plan.party_size) {
        live_check(live, party_begin(live->party, live->now_us, &live->error));
    } else if (invite.answer == PARTY_UNDECIDED && invite.setup.game) {
        struct karst_error why;
        if (!would_play(live, invite.setup.game))
            live_say(live, "This node was not started to play %s.", invite.setup.game->name);
        else if (party_answer(live->party, live->now_us, true, &why) == KARST_OK)
            return;
        else
            live_warn(live, "%s", SAFE(why.message));
        party_answer(live->party, live->now_us, false, NULL);
    }
}

static void play_bot(struct live_party *live, const struct party_game *game)
{
    struct karst_input input;
    int64_t pause_us = live->display.screen->is_watched ? WATCHED_PAUSE_US : 0;
    if (!party_owes_input(live->party) || !live_reached(live, game->turn_began_us + pause_us))
        return;
    enum karst_status status = bot_thread_ask(&live->bot_thread, live->loop, game->session,
                                              game->seat, &input, &live->error);
    if (status != KARST_UNFINISHED && live_check(live, status))
        live_check(live, party_input(live->party, live->now_us, &input, &live->error));
}

/* A bot agrees to drop a seat that has held the turn up for longer than an answer takes. */
static void second_drop_requests(struct live_party *live, const struct party_game *game)
{
    unsigned proposed = 0;
    FOR_EACH_SEAT (seat, game->members)
        proposed |= game->drops[seat];
    int seat =
        seats_first(proposed & game->awaited & ~game->drops[game->seat] & ~seat_bit(game->seat));
    if (seat >= 0 && live_reached(live, max64(game->turn_began_us, game->quiet_until_us[seat]) +
                                            live_answer_us(live)))
        party_drop(live->party, live->now_us, seat, NULL);
}

/* A resumed game that has every signature only serves members that lack one, if any are here. */
static bool is_unneeded(struct live_party *live, const struct party_game *game)
{
    return game->ending == PARTY_FINISHED && game->signers == game->members && !live->contact_us &&
           live_reached(live, live->opened_us + 2 * live_grace_us(live));
}

/* Once somebody is heard, the time that the link takes to form a party does not count. */
static int64_t lobby_patience_us(const struct live_party *live)
{
    return live->plan.patience_us + (live->contact_us ? LOBBY_TURNS * live_turn_us(live) : 0);
}

void autoplay_serve(struct live_party *live)
{
    const struct party_game *game = party_game(live->party);
    if (live->stopping)
        return;
    if (game && live->plan.bot) {
        play_bot(live, game);
        second_drop_requests(live, game);
        live->stopping |= live->game.ended || is_unneeded(live, game);
    } else if (!game && live->plan.patience_us &&
               live_reached(live, live->opened_us + lobby_patience_us(live))) {
        live_check(live, fail(&live->error, KARST_REFUSED,
                              "no game began within %lld s; --patience sets how long to wait",
                              (long long)(lobby_patience_us(live) / SECOND_US)));
    } else if (!game && (live->plan.bot || live->plan.party_size)) {
        form_party(live);
    }
}
