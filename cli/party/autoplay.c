#include <string.h>

#include "cli/base/catalog.h"
#include "cli/commands/flags/setup.h"
#include "cli/party/live.h"

enum { STEPS_A_GRACE = 8 };

#define WATCHED_PAUSE_US (500 * MILLISECOND_US)

static bool has_own_terms(const struct live *live)
{
    bool has_terms = false;
    for (const struct flag *flag = setup_flags; flag->name; flag++)
        has_terms |= args_has(live->args, flag->name) && strcmp(flag->name, "players") != 0;
    return has_terms;
}

/* Rival calls sort themselves out, but cost airtime and leave the seats to chance. So nodes take
 * turns to call: those that were given settings first, and otherwise in order of name. */
static void call_in_turn(struct live *live)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    int count = party_peers(live->party, peers);
    if (count < live->party_size)
        live->gathered_us = 0;
    else if (live->gathered_us == 0)
        live->gathered_us = live->now_us;
    int place = has_own_terms(live) ? 0 : live->party_size;
    for (int i = 1; i < count; i++)
        place += strcmp(peers[i].player.name, live->player.name) < 0;
    if (live->gathered_us &&
        live_reached(live, live->gathered_us + place * live_grace_us(live) / STEPS_A_GRACE))
        live_check(live, party_invite(live->party, live->now_us, &live->request.setup,
                                      live->request.seed_chosen, &live->error));
}

static bool would_play(const struct live *live, const struct karst_game *game)
{
    const struct karst_bot *bot;
    if (live->args->operand_count > 0 && game != live->request.setup.game)
        return false;
    return !live->bot || bot_named(catalog_bots(game), live->bot, &bot, NULL) == KARST_OK;
}

static void form_party(struct live *live)
{
    struct party_invite invite;
    if (!party_open_invite(live->party, &invite)) {
        if (live->party_size)
            call_in_turn(live);
    } else if (invite.is_ours && live->party_size && invite.joined >= live->party_size) {
        live_check(live, party_begin(live->party, live->now_us, &live->error));
    } else if (invite.answer == PARTY_UNDECIDED && invite.setup.game) {
        bool joins = would_play(live, invite.setup.game);
        if (!joins)
            live_say(live, "This node was not started to play %s.", invite.setup.game->name);
        party_answer(live->party, live->now_us, joins, NULL);
    }
}

static void play_for_us(struct live *live, const struct party_game *game)
{
    struct karst_input input;
    int64_t pause_us = live->display.screen->is_watched ? WATCHED_PAUSE_US : 0;
    if (party_owes_input(live->party) && live_reached(live, game->turn_began_us + pause_us) &&
        live_check(live, agent_choose(&live->agent, game->run, &input, &live->error))) {
        live->now_us = link_now_us(); /* an outside bot may think for long */
        live_check(live, party_input(live->party, live->now_us, &input, &live->error));
    }
}

/* A bot backs a proposal against somebody who is plainly holding the turn up. */
static void back_proposals(struct live *live, const struct party_game *game)
{
    unsigned proposed = 0;
    FOR_EACH_SEAT (seat, game->members)
        proposed |= game->drops[seat];
    int seat =
        seats_first(proposed & game->awaited & ~game->drops[game->seat] & ~seat_bit(game->seat));
    if (seat >= 0 && live_reached(live, most(game->turn_began_us, game->quiet_until_us[seat]) +
                                            live_grace_us(live)))
        party_drop(live->party, live->now_us, seat, NULL);
}

/* Resuming a game that all have signed serves only those who lack a signature, if any are here. */
static bool is_unneeded(struct live *live, const struct party_game *game)
{
    return game->ending == PARTY_FINISHED && game->signers == game->members && !live->had_company &&
           live_reached(live, live->opened_us + 2 * live_grace_us(live));
}

void pilot_serve(struct live *live)
{
    const struct party_game *game = party_game(live->party);
    if (live->stopping)
        return;
    if (game && live->bot) {
        play_for_us(live, game);
        back_proposals(live, game);
        live->stopping |= live->game.ended || is_unneeded(live, game);
    } else if (!game && live->patience_us &&
               live_reached(live, live->opened_us + live->patience_us)) {
        live_check(live, fail(&live->error, KARST_REFUSED,
                              "no game began within %lld s; --patience sets how long to wait",
                              (long long)(live->patience_us / SECOND_US)));
    } else if (!game && (live->bot || live->party_size)) {
        form_party(live);
    }
}
