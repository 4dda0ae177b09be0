#include "core/party/turns.h"

#include <string.h>

#include "core/party/neighbours.h"
#include "core/party/peers.h"
#include "core/party/send_schedule.h"

enum { MIN_GAP_SLOTS = 20, CROSSING_SLOTS = 10, RELAYED_QUIET_S = 20, LONG_FRAME_ROUNDS = 4 };

#define USUAL_TURN_US                                                                           \
    (11 * SECOND_US)                 /* after this, a lost frame is likelier than a slow player \
                                      */
#define THINKING_US (25 * SECOND_US) /* after this, we send a keep-alive */

static bool has_entered(const struct lockstep *game)
{
    return seats_have(game->here->next.held, game->view.seat);
}

/* ---- When ------------------------------------------------------------------------------------ */

static int64_t usual_turn_us(const struct lockstep *game)
{
    return min64(2 * game->typical_us, USUAL_TURN_US);
}

static bool has_more_to_send(const struct party *party)
{
    const struct lockstep *game = &party->game;
    if (party->phase == PARTY_LOBBY || game->view.ending == PARTY_FINISHED || game->exit_known)
        return false;
    return game->view.ending != PARTY_DIVERGED || game->reports.aware != game->view.members;
}

static void plan_resend(struct party *party, struct node_link *link)
{
    const struct lockstep *game = &party->game;
    int64_t began_us = max64(game->view.turn_began_us, game->stopped_us);
    int64_t expected_us = began_us;
    if (party->phase == PARTY_PLAYING && game->in_touch &&
        !game->ballot.votes[game->view.seat].drop_request)
        expected_us += has_entered(game) ? usual_turn_us(game) : THINKING_US;
    FOR_EACH_SEAT (seat, game->view.members & ~game->here->next.held)
        if (game->view.quiet_until_us[seat] < party->now_us + party->beacon_us)
            expected_us = max64(expected_us, game->view.quiet_until_us[seat] + 4 * link->slot_us);

    /* The gap is a share of the wait so far: a smaller one where frames are known to get lost. */
    int64_t gap_us = (party->now_us - began_us) /
                     (!link->duty_limited || neighbours_are_lossy(party, link) ? 8 : 2);
    int64_t least_us =
        MIN_GAP_SLOTS * link->slot_us / (link->which == PARTY_RADIO && !link->duty_limited ? 2 : 1);
    gap_us = min64(max64(gap_us, least_us), party->beacon_us * 2 / 3);
    /* A member that lacks the start cannot decrypt turn frames, so leave room for gossip. */
    if (game->here->turn == 0 && link->gossip_priority == PRIORITY_REPAIR)
        gap_us *= 3;
    link->resend_us =
        max64(party->now_us + gap_us, expected_us) + node_jitter_us(party, gap_us / 2);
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
        lower_to(&link->announce_us, party->now_us);
}

/* After each turn frame the members have a slot each, in rotation from the seat after its
 * sender's, so that those who heard it do not collide. */
void turns_take_slot(struct party *party, struct node_link *link, int sender, int64_t end_us)
{
    const struct party_game *view = &party->game.view;
    int rank = 0;
    for (int seat = (sender + 1) % PARTY_MAX_SEATS; seat != view->seat;
         seat = (seat + 1) % PARTY_MAX_SEATS)
        rank += seats_have(view->members, seat);
    /* A module with carrier sense avoids collisions by itself after the first round. */
    bool listens = party->config.radio && party->config.radio->module->senses_carrier;
    /* Hash reports make a frame outlast its slot, so it would collide with the next seat's in
     * every round. */
    if (party->game.reports.held)
        rank += seats_count(view->members) * (int)karst_below(&party->jitter, LONG_FRAME_ROUNDS);
    link->turn_slots = schedule_slots(link, rank, listens ? 0 : seats_count(view->members), end_us);
}

static void plan_repair(struct party *party, struct node_link *link, const struct turn_frame *frame)
{
    /* A wire loses little, so there what is lacking is most likely on its way. */
    int64_t delay_us = link->which == PARTY_WIRE ? CROSSING_SLOTS * link->slot_us : 0;
    /* Votes and hash reports make a frame outlast its slot, and the same two frames would
     * collide at every try. So whenever there may be some, we skip up to two rounds at random. */
    bool late = party->now_us - party->game.view.turn_began_us > 2 * USUAL_TURN_US;
    if (link->which == PARTY_RADIO && link->repair_us == PARTY_NEVER &&
        (late || party->phase != PARTY_PLAYING ||
         party->game.ballot.votes[party->game.view.seat].drop_request))
        delay_us = node_jitter_us(party, 3) * PARTY_MAX_SEATS * link->slot_us;
    if (link->repair_us == PARTY_NEVER)
        link->repair_us = party->now_us + delay_us;
    if (frame->turn < party->game.here->turn && frame->members == party->game.here->members) {
        link->repair_last = true;
        link->repair_turn = (uint32_t)min64(link->repair_turn, frame->turn + 1);
    }
}

/* ---- Sending --------------------------------------------------------------------------------- */

/* A position that we have passed with the members that we have now, or NULL. */
static const struct position *past_position(const struct lockstep *game, uint32_t turn)
{
    const struct position *position = &game->history[turn % HISTORY];
    return position->turn == turn && position->members == game->here->members ? position : NULL;
}

void turns_compose(struct party *party, struct node_link *link, struct buffer *out)
{
    struct lockstep *game = &party->game;
    /* Only somebody whose recording was cut can be more than a turn behind. */
    const struct position *position = past_position(game, link->repair_turn)
                                          ? past_position(game, link->repair_turn)
                                          : game->here;
    const struct position *last =
        position->turn > 0 ? past_position(game, position->turn - 1) : NULL;
    struct turn_frame frame = {.seat = game->view.seat,
                               .members = position->members,
                               .left = game->ballot.left,
                               .turn = position->turn,
                               .hash = position->hash,
                               .next = position->next};
    if (last && (game->seen != position->members || link->repair_last))
        frame.last = last->next;
    if (position == game->here) {
        memcpy(frame.votes, game->ballot.votes, sizeof frame.votes);
        if (game->reports.held)
            frame.reports = game->reports;
    }
    FOR_EACH_SEAT (seat, position->members & ~seat_bit(frame.seat)) {
        int64_t quiet_s = (game->view.quiet_until_us[seat] - party->now_us) / SECOND_US;
        frame.quiet_s[seat] = quiet_s >= RELAYED_QUIET_S ? (uint32_t)quiet_s : 0;
    }
    turn_frame_encode(&frame, (uint32_t)dice_bits(&party->jitter), out);

    link->repair_us = link->resend_us = PARTY_NEVER;
    link->repair_turn = game->here->turn;
    link->repair_last = false;
    if (position == game->here)
        link->announce_us = PARTY_NEVER;
    if (has_more_to_send(party))
        plan_resend(party, link);
}

/* ---- Replying -------------------------------------------------------------------------------- */

void turns_note_quiet(struct party *party, int seat, uint32_t seconds)
{
    int64_t *until_us = &party->game.view.quiet_until_us[seat];
    bool is_new = party->now_us + (seconds - (int64_t)LONG_QUIET_S) * SECOND_US >=
                  max64(*until_us, party->now_us);
    *until_us = max64(*until_us, party->now_us + seconds * SECOND_US);
    for (const struct known_node *peer = party->peers;
         is_new && peer < party->peers + party->peer_count; peer++)
        if (peer->seat == seat && peer->shown)
            peer_emit(party, peer,
                      (struct party_event){PARTY_EVENT_QUIET, .wait_us = seconds * SECOND_US});
}

/* Whether a frame's sender needs something that a frame of ours would carry. */
static bool is_lacking(const struct party *party, const struct turn_frame *frame)
{
    const struct lockstep *game = &party->game;
    const struct position *here = game->here;
    int us = game->view.seat;
    if (!seats_have(frame->members, us))
        return false;
    if (game->view.ending >= PARTY_LEFT)
        return seats_have(game->ballot.left & ~frame->left, us);
    if (frame->members != here->members)
        return !(here->members & ~frame->members);
    if (frame->turn < here->turn || seats_have(frame->left, frame->seat))
        return true;
    if (frame->partial)
        return false;
    if (game->reports.held)
        return game->reports.held & ~frame->reports.held ||
               game->reports.aware & ~frame->reports.aware;
    if (frame->turn > here->turn)
        return false;
    FOR_EACH_SEAT (seat, here->members)
        if (vote_is_newer(&game->ballot.votes[seat], &frame->votes[seat]))
            return true;
    /* Until the turn is late, somebody is yet to send an entry, and the rest will go with that. */
    bool late = party->phase != PARTY_PLAYING ||
                party->now_us - game->view.turn_began_us > usual_turn_us(game);
    return late && has_entered(game) && here->next.held & ~frame->next.held;
}

/* Another member has just sent all that our repair would. */
static void cancel_repair(struct party *party, struct node_link *link,
                          const struct turn_frame *frame)
{
    /* Once a turn is very late, two repairs are better than one. */
    if (party->now_us - party->game.view.turn_began_us > 2 * USUAL_TURN_US &&
        link->repair_us != PARTY_NEVER)
        return;
    link->repair_us = PARTY_NEVER;
    if (party->phase == PARTY_PLAYING && frame->next.held == party->game.here->next.held &&
        has_entered(&party->game))
        plan_resend(party, link);
}

void turns_plan_reply(struct party *party, struct node_link *link, const struct turn_frame *frame)
{
    const struct position *here = party->game.here;
    if (is_lacking(party, frame))
        plan_repair(party, link, frame);
    else if (link->which == PARTY_RADIO && !frame->partial && frame->turn == here->turn &&
             frame->members == here->members && (frame->last.held || !link->repair_last))
        cancel_repair(party, link, frame);
    if (!has_more_to_send(party))
        link->resend_us = PARTY_NEVER;
}
