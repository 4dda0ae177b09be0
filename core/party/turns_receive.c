#include "core/party/turns_receive.h"

#include "core/party/closing.h"
#include "core/party/journal.h"
#include "core/party/lockstep.h"
#include "core/party/turns.h"

/* Of several logs of one member, the newest is the one last heard, or else the one last known. */
static void note_heard(struct party *party, int seat)
{
    struct known_node *latest = NULL;
    party->game.view.heard_us[seat] = party->now_us;
    for (struct known_node *peer = party->peers + 1; peer < party->peers + party->peer_count;
         peer++)
        if (peer->seat == seat && (!latest || peer->heard_us >= latest->heard_us))
            latest = peer;
    if (latest)
        latest->heard_us = party->now_us;
}

static void note_progress(struct party *party, const struct entries *entries)
{
    if (entries->held & ~party->game.here->next.held)
        party->game.moved_us = party->now_us;
}

/* Our own entry is accepted too: if our recording was cut short, others may hold one that we
 * lost. */
static void take_entries(struct party *party, const struct entries *entries)
{
    struct entries *next = &party->game.here->next;
    const struct run *run = party->game.run;
    bool allowed = true, has_ours = seats_have(entries->held & ~next->held, party->game.view.seat);
    FOR_EACH_SEAT (seat, entries->held & ~next->held) {
        const struct karst_input *input = &entries->inputs[seat];
        allowed &= seats_have(run_due(run), seat)
                       ? run_check_ordinary(run, seat, input, NULL) == KARST_OK
                       : input->size == 0;
        next->inputs[seat] = *input;
        next->held |= seat_bit(seat);
        if (seat != party->game.view.seat)
            note_heard(party, seat);
    }
    if (!allowed)
        closing_refuse(party);
    else if (has_ours && next->held != party->game.here->members)
        journal_vote(party);
}

/* Another remembers a vote that our disk has lost. One that we have cast since is not replaced. */
static void recall_vote(struct party *party, const struct vote *vote)
{
    struct ballot *ballot = &party->game.ballot;
    int us = party->game.view.seat;
    struct vote was = ballot->votes[us];
    ballot_recall(ballot, us,
                  was.round ? &(struct vote){.drop_request = vote->drop_request} : vote);
    if (!vote_is_newer(&ballot->votes[us], &was))
        return;
    journal_vote(party);
    turns_announce(party);
}

static void take_votes(struct party *party, const struct turn_frame *frame)
{
    struct lockstep *game = &party->game;
    FOR_EACH_SEAT (seat, frame->members) {
        const struct vote *vote = &frame->votes[seat];
        struct vote *known = &game->ballot.votes[seat];
        if (!vote_is_newer(vote, known) || (vote->drop_request | vote->keep) & ~frame->members)
            continue;
        if (seat == game->view.seat) {
            recall_vote(party, vote);
            continue;
        }
        bool proposed = vote->drop_request & ~known->drop_request & ~game->view.leavers;
        vote_merge(known, vote);
        game->voted_us = party->now_us;
        game->view.drops[seat] = known->drop_request & ~seat_bit(seat);
        note_heard(party, seat);
        if (proposed)
            node_emit(party, (struct party_event){PARTY_EVENT_PROPOSED, .seat = seat});
    }
}

/* A `left` note from before a drop is of a disk that has forgotten the drop. It makes no quorum
 * smaller, and counts as a request. */
static void take_leavers(struct party *party, const struct turn_frame *frame)
{
    struct lockstep *game = &party->game;
    struct ballot *ballot = &game->ballot;
    int us = game->view.seat;
    unsigned leavers = turn_frame_leavers(frame) & ballot->members;
    unsigned fresh = leavers & ~ballot_leavers(ballot);
    ballot->left |= frame->members == ballot->members ? frame->left : 0;
    FOR_EACH_SEAT (seat, fresh & ~ballot->left)
        ballot->votes[seat].drop_request |= seat_bit(seat);
    game->view.leavers = ballot_leavers(ballot);
    game->exit_known |= seats_have(leavers, us);
    /* The others count without us, even if our disk has forgotten that we left. */
    if (seats_have(fresh, us))
        closing_abandon(party, PARTY_LEFT);
    FOR_EACH_SEAT (seat, fresh & ~seat_bit(us)) {
        node_emit(party, (struct party_event){PARTY_EVENT_LEAVING, .seat = seat});
        if (party->phase == PARTY_PLAYING)
            lockstep_request_drop(party, seat_bit(seat));
    }
}

/* Takes a frame from our own position, whose hash may differ from ours. */
static void take_same_position(struct party *party, const struct turn_frame *frame)
{
    struct lockstep *game = &party->game;

    game->seen |= seat_bit(frame->seat) | frame->next.held;
    if (frame->hash != game->here->hash) {
        FOR_EACH_SEAT (seat, seat_bit(frame->seat) | frame->next.held)
            closing_diverge(
                party, &(struct heard){frame->turn, seat, frame->members, .hash = frame->hash});
    } else if (node_game_is_open(party)) {
        take_votes(party, frame);
        note_progress(party, &frame->next);
        /* Its copy of our own entry may be one that our disk lost, and that has been played. */
        if (game->ballot.in_doubt && frame->next.held == frame->members)
            game->here->next.held &= ~seat_bit(game->view.seat);
        take_entries(party, &frame->next);
    }
}

/* Takes a frame that lists the same members as we have. */
static void take_turn_frame(struct party *party, const struct turn_frame *frame)
{
    struct lockstep *game = &party->game;
    if (frame->turn == game->here->turn + 1 && node_game_is_open(party)) {
        /* It could not have got there without our confirming its last hash. */
        game->ballot.ahead |= seat_bit(frame->seat) | frame->next.held;
        FOR_EACH_SEAT (seat, frame->reports.held)
            if (frame->reports.heard[seat].turn >= frame->turn + frame->reports.heard[seat].refused)
                game->ballot.ahead |= seat_bit(seat);
        note_progress(party, &frame->last);
        game->here->next.held &= ~frame->last.held;
        take_entries(party, &frame->last);
        lockstep_advance(party);
    }
    if (frame->members != game->here->members ||
        (frame->turn > game->here->turn && node_game_is_open(party)))
        return;
    if (frame->turn == game->here->turn)
        take_same_position(party, frame);
    FOR_EACH_SEAT (seat, frame->reports.held) {
        /* If another refused the next turn, we play it if we can, so as to report our own hash
         * of it. */
        if (frame->reports.heard[seat].turn > game->here->turn)
            lockstep_advance(party);
        closing_diverge(party, &frame->reports.heard[seat]);
    }
    if (game->reports.held)
        game->reports.aware |= frame->reports.aware;
    lockstep_advance(party);
}

/* A number that changes whenever we learn something that another would want to. */
static uint64_t knowledge_sum(const struct lockstep *game)
{
    uint64_t sum = game->here->hash + game->ballot.left + ((uint64_t)game->reports.held << 8) +
                   ((uint64_t)game->reports.aware << 16) + ((uint64_t)game->here->turn << 32);
    sum += seats_have(game->here->next.held, game->view.seat)
               ? (uint64_t)game->here->next.held << 24
               : 0;
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++)
        sum = sum * 31 + game->ballot.votes[seat].drop_request +
              16 * (uint64_t)game->ballot.votes[seat].round;
    return sum;
}

void turns_receive(struct party *party, struct node_link *link, struct neighbour *from,
                   struct cursor body, size_t size)
{
    struct lockstep *game = &party->game;
    struct turn_frame frame;
    int us = game->view.seat;
    if (!turn_frame_decode(body, &frame) || frame.seat == us || frame.members & ~game->run->seated)
        return;
    uint64_t known = knowledge_sum(game);
    bool was_finished = game->view.ending == PARTY_FINISHED;
    from->quiet_until_us = party->now_us + frame.quiet_s[frame.seat] * SECOND_US;
    note_heard(party, frame.seat);
    game->view.quiet_until_us[frame.seat] =
        frame.quiet_s[frame.seat] ? game->view.quiet_until_us[frame.seat] : 0;
    /* What comes to a bridge by wire about third parties is only what it said itself. */
    bool is_bridge = link->which == PARTY_WIRE && party->config.radio;
    FOR_EACH_SEAT (seat, is_bridge ? seat_bit(frame.seat) : frame.members & ~seat_bit(us))
        if (frame.quiet_s[seat])
            turns_note_quiet(party, seat, frame.quiet_s[seat]);

    unsigned members = game->here->members;
    if (frame.members != members && !(frame.members & ~members)) {
        /* A vote has carried. If it keeps us, we cast it too. */
        if (!seats_have(frame.members, us))
            closing_abandon(party, PARTY_DROPPED);
        else if (node_game_is_open(party) && game->ballot.votes[us].keep == frame.members &&
                 frame.turn == game->here->turn)
            lockstep_regroup(party, frame.members);
    }
    if (game->view.ending != PARTY_DROPPED) {
        take_leavers(party, &frame);
        if (frame.members == game->here->members)
            take_turn_frame(party, &frame);
        lockstep_advance(party);
    }

    game->in_touch |= frame.turn <= game->here->turn && frame.members == game->here->members &&
                      !seats_have(game->view.leavers, frame.seat);
    turns_take_slot(party, link, frame.seat, party->now_us, size);
    /* A signature that is about to go out says all that a repair would. */
    if (!was_finished && game->view.ending == PARTY_FINISHED)
        link->repair_us = link->resend_us = PARTY_NEVER;
    else
        turns_plan_reply(party, link, &frame);

    /* Others on a wire hear only through us, as do those on our other link. */
    FOR_EACH_LINK (other, party)
        if ((other != link || link->which == PARTY_WIRE) && knowledge_sum(game) != known)
            lower_to(&other->announce_us, party->now_us);
}
