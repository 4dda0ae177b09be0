/* Spreading bulletins. A member sends one for three reasons:
 *
 *     to announce   something of its own: an entry, a vote, a divergence;
 *     to repair     another, whose bulletin shows that it lacks something, unless a third does
 * first; to resend     when a turn has taken longer than it should, at ever longer gaps.
 *
 * All three send the same thing, all that the member holds, so with no loss there is one frame from
 * each member a turn and no frame is only an acknowledgement. */
#include <string.h>

#include "core/party/node.h"

enum { MIN_GAP_SLOTS = 20, CROSSING_SLOTS = 10, RELAYED_QUIET_S = 20, LONG_BULLETIN_ROUNDS = 4 };

#define USUAL_TURN_US (11 * SECOND_US) /* longer than that, a loss is likelier than a thinker */
#define THINKING_US (25 * SECOND_US)   /* after that we say that we are still here */

static bool has_entered(const struct game *game)
{
    return seats_have(game->here->next.held, game->view.seat);
}

/* ---- When ------------------------------------------------------------------------------------ */

static int64_t usual_turn_us(const struct game *game)
{
    return least(2 * game->typical_us, USUAL_TURN_US);
}

static bool has_more_to_tell(const struct party *party)
{
    const struct game *game = &party->game;
    if (party->phase == PARTY_LOBBY || game->view.ending == PARTY_FINISHED || game->told)
        return false;
    return game->view.ending != PARTY_DIVERGED || game->findings.aware != game->view.members;
}

static void plan_resend(struct party *party, struct link *link)
{
    const struct game *game = &party->game;
    int64_t began_us = most(game->view.turn_began_us, game->stopped_us);
    int64_t expected_us = began_us;
    if (party->phase == PARTY_PLAYING && game->in_touch &&
        !game->ballot.votes[game->view.seat].wish)
        expected_us += has_entered(game) ? usual_turn_us(game) : THINKING_US;
    FOR_EACH_SEAT (seat, game->view.members & ~game->here->next.held)
        if (game->view.quiet_until_us[seat] < party->now_us + party->beacon_us)
            expected_us = most(expected_us, game->view.quiet_until_us[seat] + 4 * link->slot_us);

    /* The gap is a share of the wait so far: a smaller one where frames are known to get lost. */
    int64_t gap_us =
        (party->now_us - began_us) / (!link->rationed || earshot_is_lossy(party, link) ? 8 : 2);
    int64_t least_us =
        MIN_GAP_SLOTS * link->slot_us / (link->which == PARTY_RADIO && !link->rationed ? 2 : 1);
    gap_us = least(most(gap_us, least_us), party->beacon_us * 2 / 3);
    /* One who lacks the start cannot read this. */
    if (game->here->turn == 0 && link->post_urgency == URGENCY_REPAIR)
        gap_us *= 3;
    link->resend_us = most(party->now_us + gap_us, expected_us) + node_jitter_us(party, gap_us / 2);
}

void turns_arrive(struct party *party)
{
    FOR_EACH_LINK (link, party) {
        link->repair_us = PARTY_NEVER;
        link->repair_turn = party->game.here->turn;
        plan_resend(party, link);
    }
    if (has_entered(&party->game))
        turns_announce(party);
}

void turns_announce(struct party *party)
{
    FOR_EACH_LINK (link, party)
        hasten(&link->announce_us, party->now_us);
}

/* After each bulletin the members have a slot each, from the seat after its sender's, round and
 * round, so that those who heard it do not collide. */
void turns_take_slot(struct party *party, struct link *link, int sender, int64_t end_us)
{
    const struct party_game *view = &party->game.view;
    int rank = 0;
    for (int seat = (sender + 1) % PARTY_MAX_SEATS; seat != view->seat;
         seat = (seat + 1) % PARTY_MAX_SEATS)
        rank += seats_have(view->members, seat);
    /* A module that listens before it sends needs keeping apart only from those who answer too. */
    bool listens = party->config.radio && party->config.radio->module->senses_carrier;
    /* Findings make a bulletin outlast its slot, so it would meet the next seat's in every round.
     */
    if (party->game.findings.held)
        rank += seats_count(view->members) * (int)karst_below(&party->jitter, LONG_BULLETIN_ROUNDS);
    link->slots = pace_rota(link, rank, listens ? 0 : seats_count(view->members), end_us);
}

static void plan_repair(struct party *party, struct link *link, const struct bulletin *bulletin)
{
    /* A wire loses little, so there what is lacking is most likely on its way. */
    int64_t delay_us = link->which == PARTY_WIRE ? CROSSING_SLOTS * link->slot_us : 0;
    /* Votes and findings make a bulletin overrun its slot, and then the same two would collide at
     * every try. So wherever there may be some, sit out a round or two by chance. */
    bool late = party->now_us - party->game.view.turn_began_us > 2 * USUAL_TURN_US;
    if (link->which == PARTY_RADIO && link->repair_us == PARTY_NEVER &&
        (late || party->phase != PARTY_PLAYING ||
         party->game.ballot.votes[party->game.view.seat].wish))
        delay_us = node_jitter_us(party, 3) * PARTY_MAX_SEATS * link->slot_us;
    if (link->repair_us == PARTY_NEVER)
        link->repair_us = party->now_us + delay_us;
    if (bulletin->turn < party->game.here->turn && bulletin->members == party->game.here->members) {
        link->repair_last = true;
        link->repair_turn = (uint32_t)least(link->repair_turn, bulletin->turn + 1);
    }
}

/* ---- Sending --------------------------------------------------------------------------------- */

/* A place that we have passed with the members that we have now, or NULL. */
static const struct place *recall(const struct game *game, uint32_t turn)
{
    const struct place *place = &game->history[turn % HISTORY];
    return place->turn == turn && place->members == game->here->members ? place : NULL;
}

void turns_compose(struct party *party, struct link *link, struct buffer *out)
{
    struct game *game = &party->game;
    /* Only somebody whose recording was cut can be more than a turn behind. */
    const struct place *place =
        recall(game, link->repair_turn) ? recall(game, link->repair_turn) : game->here;
    const struct place *last = place->turn > 0 ? recall(game, place->turn - 1) : NULL;
    struct bulletin bulletin = {.seat = game->view.seat,
                                .members = place->members,
                                .left = game->ballot.left,
                                .turn = place->turn,
                                .hash = place->hash,
                                .next = place->next};
    if (last && (game->seen != place->members || link->repair_last))
        bulletin.last = last->next;
    if (place == game->here) {
        memcpy(bulletin.votes, game->ballot.votes, sizeof bulletin.votes);
        if (game->findings.held)
            bulletin.findings = game->findings;
    }
    FOR_EACH_SEAT (seat, place->members & ~seat_bit(bulletin.seat)) {
        int64_t quiet_s = (game->view.quiet_until_us[seat] - party->now_us) / SECOND_US;
        bulletin.quiet_s[seat] = quiet_s >= RELAYED_QUIET_S ? (uint32_t)quiet_s : 0;
    }
    bulletin_encode(&bulletin, (uint32_t)dice_bits(&party->jitter), out);

    link->repair_us = link->resend_us = PARTY_NEVER;
    link->repair_turn = game->here->turn;
    link->repair_last = false;
    if (place == game->here)
        link->announce_us = PARTY_NEVER;
    if (has_more_to_tell(party))
        plan_resend(party, link);
}

/* ---- Taking in ------------------------------------------------------------------------------- */

static void note_life(struct party *party, int seat)
{
    struct peer *latest = NULL;
    party->game.view.heard_us[seat] = party->now_us;
    for (struct peer *peer = party->peers + 1; peer < party->peers + party->peer_count; peer++)
        if (peer->seat == seat && (!latest || peer->heard_us > latest->heard_us))
            latest = peer;
    if (latest)
        latest->heard_us = party->now_us;
}

void turns_note_quiet(struct party *party, int seat, uint32_t seconds)
{
    int64_t *until_us = &party->game.view.quiet_until_us[seat];
    bool is_news = party->now_us + (seconds - (int64_t)LONG_QUIET_S) * SECOND_US >=
                   most(*until_us, party->now_us);
    *until_us = most(*until_us, party->now_us + seconds * SECOND_US);
    for (const struct peer *peer = party->peers; is_news && peer < party->peers + party->peer_count;
         peer++)
        if (peer->seat == seat && peer->shown)
            node_tell_of(party, peer,
                         (struct party_news){NEWS_QUIET, .wait_us = seconds * SECOND_US});
}

/* Ours is taken too: we can lack an entry that others hold only if our recording was cut. */
static void take_entries(struct party *party, const struct entries *entries)
{
    struct entries *next = &party->game.here->next;
    const struct run *run = &party->game.run;
    bool allowed = true;
    FOR_EACH_SEAT (seat, entries->held & ~next->held) {
        const struct karst_input *input = &entries->inputs[seat];
        allowed &= seats_have(run_due(run), seat) ? run_check(run, seat, input, NULL) == KARST_OK
                                                  : input->size == 0;
        next->inputs[seat] = *input;
        next->held |= seat_bit(seat);
        if (seat != party->game.view.seat)
            note_life(party, seat);
    }
    if (!allowed)
        closing_refuse(party);
}

static void take_votes(struct party *party, const struct bulletin *bulletin)
{
    struct game *game = &party->game;
    FOR_EACH_SEAT (seat, bulletin->members) {
        const struct vote *vote = &bulletin->votes[seat];
        struct vote *known = &game->ballot.votes[seat];
        if (!vote_is_news(vote, known) || (vote->wish | vote->keep) & ~bulletin->members)
            continue;
        bool proposed = vote->wish & ~known->wish & ~game->ballot.left;
        vote_merge(known, vote);
        game->view.drops[seat] = known->wish;
        note_life(party, seat);
        if (proposed)
            node_tell(party, (struct party_news){NEWS_PROPOSED, .seat = seat});
    }
}

static void take_leavers(struct party *party, unsigned left)
{
    struct game *game = &party->game;
    game->told |= seats_have(left, game->view.seat);
    FOR_EACH_SEAT (seat, left & ~game->ballot.left & ~seat_bit(game->view.seat)) {
        game->view.leavers = game->ballot.left |= seat_bit(seat);
        node_tell(party, (struct party_news){NEWS_LEAVING, .seat = seat});
        if (party->phase == PARTY_PLAYING)
            lockstep_wish(party, seat_bit(seat));
    }
}

/* A bulletin from where we are, with a hash that may or may not be ours. */
static void take_same_place(struct party *party, const struct bulletin *bulletin)
{
    struct game *game = &party->game;

    game->seen |= seat_bit(bulletin->seat) | bulletin->next.held;
    if (bulletin->hash != game->here->hash) {
        FOR_EACH_SEAT (seat, seat_bit(bulletin->seat) | bulletin->next.held)
            closing_diverge(party, &(struct heard){bulletin->turn, seat, bulletin->members,
                                                   .hash = bulletin->hash});
    } else if (lockstep_is_open(party)) {
        take_votes(party, bulletin);
        take_entries(party, &bulletin->next);
    }
}

/* A bulletin from a member who has the same members as we have. */
static void take_bulletin(struct party *party, const struct bulletin *bulletin)
{
    struct game *game = &party->game;
    take_leavers(party, bulletin->left);
    if (bulletin->turn == game->here->turn + 1 && lockstep_is_open(party)) {
        /* It could not have got there without our confirming its last hash. */
        game->ballot.ahead |= seat_bit(bulletin->seat) | bulletin->next.held;
        game->here->next.held &= ~bulletin->last.held;
        take_entries(party, &bulletin->last);
        lockstep_advance(party);
    }
    if (bulletin->members != game->here->members ||
        (bulletin->turn > game->here->turn && lockstep_is_open(party)))
        return;
    if (bulletin->turn == game->here->turn)
        take_same_place(party, bulletin);
    FOR_EACH_SEAT (seat, bulletin->findings.held) {
        /* A turn that another refused is played if it can be, for our own hash of it. */
        if (bulletin->findings.heard[seat].turn > game->here->turn)
            lockstep_advance(party);
        closing_diverge(party, &bulletin->findings.heard[seat]);
    }
    if (game->findings.held)
        game->findings.aware |= bulletin->findings.aware;
    lockstep_advance(party);
}

/* Whether its sender would learn something that it needs from a bulletin of ours. */
static bool is_lacking(const struct party *party, const struct bulletin *bulletin)
{
    const struct game *game = &party->game;
    const struct place *here = game->here;
    int us = game->view.seat;
    if (!seats_have(bulletin->members, us))
        return false;
    if (game->view.ending >= PARTY_LEFT)
        return seats_have(game->ballot.left & ~bulletin->left, us);
    if (bulletin->members != here->members)
        return !(here->members & ~bulletin->members);
    if (bulletin->turn < here->turn || seats_have(bulletin->left, bulletin->seat))
        return true;
    if (bulletin->partial)
        return false;
    if (game->findings.held)
        return game->findings.held & ~bulletin->findings.held ||
               game->findings.aware & ~bulletin->findings.aware;
    if (bulletin->turn > here->turn)
        return false;
    FOR_EACH_SEAT (seat, here->members)
        if (vote_is_news(&game->ballot.votes[seat], &bulletin->votes[seat]))
            return true;
    /* Until the turn is late, somebody is yet to send an entry, and the rest will go with that. */
    bool late = party->phase != PARTY_PLAYING ||
                party->now_us - game->view.turn_began_us > usual_turn_us(game);
    return late && has_entered(game) && here->next.held & ~bulletin->next.held;
}

/* Another has just said all that we would have. */
static void stand_down(struct party *party, struct link *link, const struct bulletin *bulletin)
{
    /* Once a turn is very late, two repairs are better than one. */
    if (party->now_us - party->game.view.turn_began_us > 2 * USUAL_TURN_US &&
        link->repair_us != PARTY_NEVER)
        return;
    link->repair_us = PARTY_NEVER;
    if (party->phase == PARTY_PLAYING && bulletin->next.held == party->game.here->next.held &&
        has_entered(&party->game))
        plan_resend(party, link);
}

/* A number that changes whenever we learn something that another would want to. */
static uint64_t knowledge(const struct game *game)
{
    uint64_t sum = game->here->hash + game->ballot.left + ((uint64_t)game->findings.held << 8) +
                   ((uint64_t)game->findings.aware << 16) + ((uint64_t)game->here->turn << 32);
    sum += has_entered(game) ? (uint64_t)game->here->next.held << 24 : 0;
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++)
        sum = sum * 31 + game->ballot.votes[seat].wish +
              16 * (uint64_t)game->ballot.votes[seat].round;
    return sum;
}

void turns_receive(struct party *party, struct link *link, struct neighbour *from,
                   struct cursor body)
{
    struct game *game = &party->game;
    struct bulletin bulletin;
    int us = game->view.seat;
    if (!bulletin_decode(body, &bulletin) || bulletin.seat == us ||
        bulletin.members & ~game->run.seated)
        return;
    uint64_t known = knowledge(game);
    bool was_finished = game->view.ending == PARTY_FINISHED;
    from->quiet_until_us = party->now_us + bulletin.quiet_s[bulletin.seat] * SECOND_US;
    note_life(party, bulletin.seat);
    game->view.quiet_until_us[bulletin.seat] =
        bulletin.quiet_s[bulletin.seat] ? game->view.quiet_until_us[bulletin.seat] : 0;
    FOR_EACH_SEAT (seat, bulletin.members & ~seat_bit(us))
        if (bulletin.quiet_s[seat])
            turns_note_quiet(party, seat, bulletin.quiet_s[seat]);

    unsigned members = game->here->members;
    if (bulletin.members != members && !(bulletin.members & ~members)) {
        /* A vote has carried. If it keeps us, we cast it too. */
        if (!seats_have(bulletin.members, us))
            closing_abandon(party, PARTY_DROPPED);
        else if (lockstep_is_open(party) && game->ballot.votes[us].keep == bulletin.members)
            lockstep_regroup(party, bulletin.members);
    }
    if (bulletin.members == game->here->members && game->view.ending != PARTY_DROPPED)
        take_bulletin(party, &bulletin);

    game->in_touch |= bulletin.turn <= game->here->turn;
    turns_take_slot(party, link, bulletin.seat, party->now_us);
    /* A signature that is about to go out says all that a repair would. */
    if (!was_finished && game->view.ending == PARTY_FINISHED)
        link->repair_us = PARTY_NEVER;
    else if (is_lacking(party, &bulletin))
        plan_repair(party, link, &bulletin);
    else if (link->which == PARTY_RADIO && !bulletin.partial && bulletin.turn == game->here->turn &&
             bulletin.members == game->here->members && (bulletin.last.held || !link->repair_last))
        stand_down(party, link, &bulletin);
    if (!has_more_to_tell(party))
        link->resend_us = PARTY_NEVER;

    /* Others on a wire hear only through us, as do those on our other link. */
    FOR_EACH_LINK (other, party)
        if ((other != link || link->which == PARTY_WIRE) && knowledge(game) != known)
            hasten(&other->announce_us, party->now_us);
}
