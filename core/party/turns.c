#include "core/party/turns.h"

#include <string.h>

#include "core/party/neighbours.h"
#include "core/party/peers.h"
#include "core/party/send_schedule.h"

enum { MIN_GAP_SLOTS = 20, CROSSING_SLOTS = 10, RELAYED_QUIET_S = 20, MAX_EXCUSES = 8 };
enum { PAUSE_SLOTS = 2 * RESEND_SLOTS };

/* After this long, a lost frame is likelier than a slow player. */
#define USUAL_TURN_US (11 * SECOND_US)
#define ROUNDING_US (2 * SECOND_US)  /* of a wait that is relayed */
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

int64_t turns_waiting_since_us(const struct party *party)
{
    const struct lockstep *game = &party->game;
    int64_t since_us = max64(game->view.turn_began_us, game->moved_us);
    FOR_EACH_SEAT (seat, game->view.awaited | seat_bit(game->view.seat))
        since_us = max64(since_us, game->excuses[seat].until_us);
    return since_us;
}

/* Does not count the time until then against a seat. It can send between two waits, so one that
 * goes on announcing them is not excused for ever. */
static void excuse(struct lockstep *game, int seat, int64_t until_us)
{
    if (game->excuses[seat].count >= MAX_EXCUSES || until_us <= game->excuses[seat].until_us)
        return;
    game->excuses[seat].count += until_us > game->excuses[seat].until_us + ROUNDING_US;
    game->excuses[seat].until_us = until_us;
}

void turns_note_own_wait(struct party *party, const struct node_link *link)
{
    if (link->ready_us[PRIORITY_REPAIR] > link->resend_us)
        excuse(&party->game, party->game.view.seat, link->ready_us[PRIORITY_REPAIR]);
}

int64_t turns_link_delay_us(const struct party *party)
{
    const struct lockstep *game = &party->game;
    unsigned relayed = game->here->members & ~seat_bit(game->view.seat) &
                       ~neighbours_seats(party, PARTY_RADIO) & ~neighbours_seats(party, PARTY_WIRE);
    /* At turn 0 the start has to go out before an entry can come back. */
    return (1 + seats_count(relayed)) * (game->here->turn == 0 ? 2 : 1) *
           schedule_hop_us(party->config.radio);
}

/* Those on a wire do not know that our radio is slow, so we announce its delay as a wait. */
static uint32_t quiet_s_of(const struct party *party, const struct node_link *link, int seat)
{
    const struct lockstep *game = &party->game;
    int64_t until_us = game->view.quiet_until_us[seat];
    if (node_time_scale(party, link) > 1 && !seats_have(game->here->next.held, seat))
        until_us = max64(until_us, turns_waiting_since_us(party) + turns_link_delay_us(party));
    int64_t quiet_s = min64((until_us - party->now_us) / SECOND_US, MAX_QUIET_S);
    return quiet_s >= RELAYED_QUIET_S ? (uint32_t)quiet_s : 0;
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
    gap_us = min64(max64(gap_us, least_us), link->keep_alive_us * 2 / 3);
    /* A member that lacks the start cannot decrypt turn frames, so leave room for gossip. */
    if (game->here->turn == 0 && link->gossip_priority == PRIORITY_REPAIR)
        gap_us *= 3;
    link->resend_us =
        max64(party->now_us + gap_us, expected_us) + node_jitter_us(party, gap_us / 2);
}

void turns_arrive(struct party *party)
{
    FOR_EACH_LINK (link, party) {
        lower_to(&link->pause_us, party->now_us);
        link->repair_us = PARTY_NEVER;
        link->repair_number = party->game.here->number;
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

static bool is_very_late(const struct party *party)
{
    return party->now_us - party->game.view.turn_began_us > 2 * USUAL_TURN_US;
}

bool turns_are_late(const struct party *party)
{
    return party->phase == PARTY_PLAYING && is_very_late(party);
}

/* Turn 0 may be waiting for the start, and any turn for a greeting, so neither is held back. */
void turns_pause_gossip(const struct party *party, struct node_link *link)
{
    const struct lockstep *game = &party->game;
    bool pauses = turns_are_late(party) && game->here->turn > 0 &&
                  neighbours_are_lossy(party, link) && !greeting_is_wanted(party, link);
    if (pauses)
        link->pause_us =
            max64(game->view.turn_began_us, game->moved_us) + PAUSE_SLOTS * link->slot_us;
    else
        lower_to(&link->pause_us, party->now_us);
}

void turns_share_gossip_slots(const struct party *party, struct node_link *link)
{
    if (turns_are_late(party))
        link->turn_slots = link->gossip_slots;
}

/* After each turn frame the members have a slot each, in rotation from the seat after its
 * sender's, so that those who heard it do not collide. */
void turns_take_slot(struct party *party, struct node_link *link, int sender, int64_t end_us,
                     size_t size)
{
    const struct party_game *view = &party->game.view;
    int rank = 0;
    for (int seat = (sender + 1) % PARTY_MAX_SEATS; seat != view->seat;
         seat = (seat + 1) % PARTY_MAX_SEATS)
        rank += seats_have(view->members, seat);
    /* A module with carrier sense avoids collisions by itself after the first round. */
    bool listens = party->config.radio && party->config.radio->module->senses_carrier;
    link->turn_slots = schedule_turn_slots(party, link, rank,
                                           listens ? 0 : seats_count(view->members), end_us, size);

    /* New notes can make a frame outlast its slot, and the same two frames would collide at every
     * try. So whenever there may be some, a repair or a resend skips up to two rounds at random. */
    bool may_be_long = is_very_late(party) || party->phase != PARTY_PLAYING ||
                       party->game.ballot.votes[view->seat].drop_request;
    link->skip_us = link->which == PARTY_RADIO && may_be_long
                        ? node_jitter_us(party, 3) * PARTY_MAX_SEATS * link->slot_us
                        : 0;
}

/* A position that we have reached and still keep, or NULL. */
static const struct position *position_numbered(const struct lockstep *game, uint32_t number)
{
    const struct position *position = &game->history[number % HISTORY];
    return number <= game->here->number && position->number == number ? position : NULL;
}

/* The position of a member that is behind us and has not left, or NULL. */
static const struct position *past_position_of(const struct lockstep *game,
                                               const struct turn_frame *frame)
{
    const struct position *position = game->here;
    if (!seats_have(position->members & ~ballot_leavers(&game->ballot), frame->seat))
        return NULL;
    while (position && position->number > 0) {
        position = position_numbered(game, position->number - 1);
        if (position && position->turn == frame->turn && position->members == frame->members)
            return position;
    }
    return NULL;
}

/* Notes the votes of a member that we have left behind, and returns whether to pass them on. If it
 * has voted to drop us, our being ahead does not free it, and it may hear the other voters only
 * through us. It may also need to know who else is ahead, so we send each half of the time. */
static bool relays_votes(struct party *party, const struct position *past,
                         const struct turn_frame *frame)
{
    struct vote *votes = party->game.history[past->number % HISTORY].votes;
    FOR_EACH_SEAT (seat, past->members)
        vote_merge(&votes[seat], &frame->votes[seat]);
    unsigned keep = frame->votes[frame->seat].keep;
    return keep && !seats_have(keep, party->game.view.seat) && karst_dice_bits(&party->jitter) & 1;
}

static void plan_repair(struct party *party, struct node_link *link, const struct turn_frame *frame)
{
    /* A wire loses little, so there what is lacking is most likely on its way. */
    int64_t delay_us = link->which == PARTY_WIRE ? CROSSING_SLOTS * link->slot_us : 0;
    if (link->repair_us == PARTY_NEVER)
        link->repair_us = party->now_us + delay_us;
    const struct position *past = past_position_of(&party->game, frame);
    if (!past)
        return;
    /* The next position brings it on, unless it lacks a vote of its own position. */
    bool lacks_vote = past->carried.keep ? frame->votes[frame->seat].keep != past->carried.keep
                                         : relays_votes(party, past, frame);
    link->repair_last |= !past->carried.keep;
    link->repair_number = (uint32_t)min64(link->repair_number, past->number + !lacks_vote);
}

/* ---- Sending --------------------------------------------------------------------------------- */

void turns_compose(struct party *party, struct node_link *link, struct buffer *out)
{
    struct lockstep *game = &party->game;
    /* Only somebody whose recording was cut can be more than a turn behind. */
    const struct position *position = position_numbered(game, link->repair_number);
    if (!position)
        position = game->here;
    const struct position *last = position_numbered(game, position->number - 1);
    struct turn_frame frame = {.seat = game->view.seat,
                               .members = position->members,
                               .left = position == game->here ? game->ballot.left : position->left,
                               .turn = position->turn,
                               .hash = position->hash,
                               .next = position->next};
    if (last && !last->carried.keep && (game->seen != position->members || link->repair_last))
        frame.last = last->next;
    memcpy(frame.votes, position->votes, sizeof frame.votes);
    FOR_EACH_SEAT (seat, position->carried.keep)
        frame.votes[seat] = position->carried;
    if (position == game->here) {
        if (has_entered(game) && !game->entry_sent && link->which == PARTY_RADIO) {
            game->entry_sent = true;
            game->moved_us = party->now_us;
        }
        memcpy(frame.votes, game->ballot.votes, sizeof frame.votes);
        if (game->reports.held)
            frame.reports = game->reports;
    }
    FOR_EACH_SEAT (seat, position->members & ~seat_bit(frame.seat))
        frame.quiet_s[seat] = quiet_s_of(party, link, seat);
    turn_frame_encode(&frame, (uint32_t)karst_dice_bits(&party->jitter), out);

    link->repair_us = link->resend_us = PARTY_NEVER;
    link->repair_number = game->here->number;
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
    excuse(&party->game, seat, *until_us);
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
        return seats_have(ballot_leavers(&game->ballot) & ~turn_frame_leavers(frame), us);
    if (frame->members != here->members)
        return !(here->members & ~frame->members);
    if (frame->turn < here->turn || seats_have(turn_frame_leavers(frame), frame->seat))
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
    /* That member may not reach those whom we do, so it cannot speak for us for long. */
    if (is_very_late(party))
        return;
    link->repair_us = PARTY_NEVER;
    if (party->phase == PARTY_PLAYING && frame->next.held == party->game.here->next.held &&
        has_entered(&party->game))
        plan_resend(party, link);
}

void turns_plan_reply(struct party *party, struct node_link *link, const struct turn_frame *frame)
{
    const struct position *here = party->game.here;
    if (is_lacking(party, frame)) {
        plan_repair(party, link, frame);
        /* It cannot move before it has our answer, which may have to wait for airtime. */
        if (frame->turn < here->turn)
            excuse(&party->game, frame->seat,
                   max64(party->now_us, link->ready_us[PRIORITY_REPAIR]));
    } else if (link->which == PARTY_RADIO && !frame->partial && frame->turn == here->turn &&
               frame->members == here->members && (frame->last.held || !link->repair_last))
        cancel_repair(party, link, frame);
    if (!has_more_to_send(party))
        link->resend_us = PARTY_NEVER;
}
