#include "core/party/lockstep.h"

#include <stdlib.h>
#include <string.h>

#include "core/party/closing.h"
#include "core/party/journal.h"
#include "core/party/peers.h"
#include "core/party/turns.h"

static void note_draw(void *draws, const struct draw *draw)
{
    put_bytes(draws, draw, sizeof *draw);
}

static void refresh_view(struct lockstep *game)
{
    struct party_game *view = &game->view;
    view->members = game->ballot.members;
    view->leavers = ballot_leavers(&game->ballot);
    view->in_doubt = game->ballot.in_doubt;
    view->awaited =
        view->members & ~(view->ending == PARTY_FINISHED ? view->signers : game->here->next.held);
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++)
        view->drops[seat] = game->ballot.votes[seat].drop_request & ~seat_bit(seat);
    view->has_input = seats_have(game->here->next.held & run_due(game->run), view->seat);
    if (view->has_input)
        view->input = game->here->next.inputs[view->seat];
}

/* Makes the position that the run has reached the current one. */
static void arrive(struct party *party)
{
    struct lockstep *game = &party->game;
    int us = game->view.seat;
    unsigned members = game->ballot.members;
    const struct position *was = game->here;
    bool same_turn = was && was->turn == game->run->turn;
    uint32_t number = was ? was->number + 1 : 0;
    struct position *here = game->here = &game->history[number % HISTORY];
    here->number = number;
    here->turn = game->run->turn;
    here->members = members;
    here->hash = run_hash(game->run);
    here->carried = (struct vote){0};
    memset(here->votes, 0, sizeof here->votes);
    FOR_EACH_SEAT (seat, members)
        here->next.inputs[seat].size = 0;
    /* An input outlives a drop, unless the drop has made it illegal. */
    bool has_input = same_turn && seats_have(was->next.held, us) &&
                     run_check_ordinary(game->run, us, &was->next.inputs[us], NULL) == KARST_OK;
    if (has_input)
        here->next.inputs[us] = was->next.inputs[us];
    here->next.held = has_input || !seats_have(run_due(game->run), us) ? seat_bit(us) : 0;
    game->entry_sent = false;
    FOR_EACH_SEAT (seat, members)
        game->excuses[seat].count = 0;
    game->seen = seat_bit(us);
    game->in_touch |= seats_count(members) == 1;

    game->ballot = ballot_next(&game->ballot, !same_turn);
    game->ballot.in_doubt = here->turn < game->doubt_until_turn;
    game->ballot.votes[us].drop_request |=
        (game->next_drop_request | ballot_leavers(&game->ballot)) & members;
    if (!same_turn)
        game->next_drop_request = 0;
    refresh_view(game);
    turns_arrive(party);
}

static void close_sessions(struct session_pair *pair)
{
    if (!pair)
        return;
    run_close(&pair->before);
    session_close(&pair->now);
    free(pair);
}

static enum karst_status open_sessions(struct session_pair *pair, const struct karst_setup *setup,
                                       const struct run *like, struct karst_error *error)
{
    if (session_open_like(&pair->now, setup, like, error) != KARST_OK)
        return KARST_SYSTEM;
    return run_open_like(&pair->before, setup, RUN_QUIET, pair->now.run, error);
}

void lockstep_close(struct party *party)
{
    close_sessions(party->game.sessions);
    buffer_free(&party->game.draws);
}

enum karst_status lockstep_open(struct party *party, const struct karst_setup *setup, int seat,
                                bool seed_chosen, struct karst_error *error)
{
    struct session_pair *pair = calloc(1, sizeof *pair);
    if ((pair ? open_sessions(pair, setup, party->config.like, error) : fail_memory(error)) !=
        KARST_OK) {
        close_sessions(pair);
        return KARST_SYSTEM;
    }
    struct karst_session *session = &pair->now;
    lockstep_close(party);
    struct lockstep *game = &party->game;
    *game = (struct lockstep){
        .view = {.session = session, .run = session->run, .seat = seat, .seed_chosen = seed_chosen},
        .sessions = pair,
        .run = session->run,
        .ballot = {.members = seats_below(setup->seats)},
        .in_touch = !party->replaying,
        .typical_us = 6 * SECOND_US,
        .tracer = {note_draw, &game->draws},
    };
    game->began_us = game->view.turn_began_us = party->now_us;
    memset(game->view.heard_us, -1, sizeof game->view.heard_us);
    game->run->tracer = &game->tracer;
    node_emit(party, (struct party_event){.kind = PARTY_EVENT_OPENED});
    struct karst_error why;
    if (session_start(session, &why) != KARST_OK)
        node_emit(party, (struct party_event){PARTY_EVENT_UNRECORDED, .text = why.message});
    party->phase = PARTY_PLAYING;
    peers_find_seats(party);
    arrive(party);
    return KARST_OK;
}

enum karst_status lockstep_apply(struct party *party, const struct step *step,
                                 struct karst_error *error)
{
    struct lockstep *game = &party->game;
    if (step->kind == STEP_TURN && party->config.before_turn && !party->replaying)
        party->config.before_turn(party->config.context, game->run);
    game->step = *step;
    game->draws.size = 0;
    run_copy(&game->sessions->before, game->run);
    struct karst_error why;
    if (session_step(game->view.session, step, &why) != KARST_OK) {
        const struct run *before = &game->sessions->before;
        if (game->run->turn == before->turn && game->run->present == before->present)
            return fail(error, KARST_REFUSED, "%s", why.message);
        node_emit(party, (struct party_event){PARTY_EVENT_UNRECORDED, .text = why.message});
    }

    if (step->kind == STEP_TURN) {
        int64_t took_us = party->now_us - game->view.turn_began_us;
        if (!party->replaying)
            game->typical_us += (min64(took_us, 2 * party->beacon_us) - game->typical_us) / 4;
        game->here->next.held = game->here->members;
        memcpy(game->here->next.inputs, step->inputs, sizeof game->here->next.inputs);
    }
    game->here->left = game->ballot.left;
    if (step->kind == STEP_LEAVE)
        game->here->carried = game->ballot.votes[game->view.seat];
    game->view.turn_began_us = party->now_us;
    /* Dropping two seats takes two steps, but makes one new position. */
    if (game->run->present == game->ballot.members || run_over(game->run))
        arrive(party);
    node_emit(party, (struct party_event){.kind = PARTY_EVENT_STEP, .step = step});
    return KARST_OK;
}

void lockstep_regroup(struct party *party, unsigned members)
{
    struct lockstep *game = &party->game;
    journal_members(party, members);
    game->ballot.members = members;
    /* We were about to give up, but the drop is what we were waiting for. */
    if (game->leaving == PARTY_STRANDED) {
        game->leaving = PARTY_UNENDED;
        party->phase = PARTY_PLAYING;
    }
    FOR_EACH_SEAT (seat, game->run->present & ~members)
        if (!run_over(game->run) &&
            lockstep_apply(party, &(struct step){.kind = STEP_LEAVE, .seat = seat}, NULL) !=
                KARST_OK)
            closing_abandon(party, PARTY_STRANDED);
    turns_announce(party);
}

static void take_turn(struct party *party)
{
    const struct position *here = party->game.here;
    struct step step = {.kind = STEP_TURN};
    FOR_EACH_SEAT (seat, here->members)
        step.inputs[seat] = here->next.inputs[seat];
    if (lockstep_apply(party, &step, NULL) != KARST_OK)
        closing_refuse(party);
}

/* Whether so many have gone that the rest can never go on. */
static bool is_stranded(const struct lockstep *game)
{
    unsigned leavers = ballot_leavers(&game->ballot);
    return leavers && (!game->run->game->leave ||
                       !ballot_is_quorum(&game->ballot, game->ballot.members & ~leavers));
}

/* Takes one turn or casts one vote, and returns whether there may be more to do. */
static bool move_on(struct party *party)
{
    struct lockstep *game = &party->game;
    struct ballot *ballot = &game->ballot;
    int us = game->view.seat;
    bool complete = game->here->next.held == ballot->members;
    if (run_over(game->run)) {
        closing_begin(party);
        if (complete)
            closing_finish(party);
        return false;
    }
    if (ballot_carried(ballot, us)) {
        lockstep_regroup(party, ballot->votes[us].keep);
        return true;
    }
    if (ballot_binds(ballot, us))
        return false;
    if (game->leaving) {
        ballot_leave(ballot, us);
        journal_vote(party);
        closing_abandon(party, game->leaving);
    } else if (complete) {
        take_turn(party);
    } else if (is_stranded(game)) {
        game->leaving = PARTY_STRANDED;
    } else if (ballot_cast(ballot, us)) {
        game->voted_us = party->now_us;
        journal_vote(party);
        turns_announce(party);
    } else {
        return false;
    }
    return true;
}

void lockstep_advance(struct party *party)
{
    while (node_game_is_open(party) && move_on(party))
        continue;
    refresh_view(&party->game);
}

void lockstep_request_drop(struct party *party, unsigned seats)
{
    struct lockstep *game = &party->game;
    struct vote *vote = &game->ballot.votes[game->view.seat];
    if (!(seats & ~vote->drop_request))
        return;
    vote->drop_request |= seats;
    refresh_view(game);
    journal_vote(party);
    turns_announce(party);
    if (seats & ~game->view.leavers)
        node_emit(party, (struct party_event){PARTY_EVENT_PROPOSED, .seat = game->view.seat});
}

static void begin_leaving(struct party *party, enum party_ending ending)
{
    party->game.leaving = ending;
    closing_begin(party);
    lockstep_advance(party);
}

void lockstep_check_timeout(struct party *party)
{
    struct lockstep *game = &party->game;
    int64_t patience_us = party->config.patience_us;
    const struct node_link *radio = &party->links[PARTY_RADIO];
    /* Time spent waiting for airtime does not count, whether ours or theirs. */
    if (party->phase != PARTY_PLAYING || patience_us == 0 ||
        (radio->up && radio->announce_us != PARTY_NEVER))
        return;
    int64_t timeout_us = max64(patience_us, turns_link_delay_us(party));
    int64_t timeouts = (party->now_us - turns_waiting_since_us(party)) / timeout_us;

    unsigned late_seats = timeouts >= 1 ? game->view.awaited : 0;
    /* A seat whose entry is in may be gone as well, and then it backs no proposal. */
    FOR_EACH_SEAT (seat, timeouts >= 2 ? game->view.members : 0)
        late_seats |= game->ballot.votes[seat].drop_request ? 0 : seat_bit(seat);
    /* A vote that is still moving gets the time that the link needs. */
    if (timeouts >= 3 && party->now_us - game->voted_us >= turns_link_delay_us(party)) {
        begin_leaving(party, PARTY_STRANDED);
    } else if (late_seats && game->run->game->leave &&
               !seats_have(game->view.awaited, game->view.seat)) {
        lockstep_request_drop(party, late_seats & ~seat_bit(game->view.seat));
        lockstep_advance(party);
    }
}

/* ---- What a user does ------------------------------------------------------------------------ */

bool party_owes_input(const struct party *party)
{
    const struct lockstep *game = &party->game;
    return party->phase == PARTY_PLAYING && game->in_touch &&
           !seats_have(game->here->next.held, game->view.seat);
}

static enum karst_status enter_game(struct party *party, int64_t now_us, struct karst_error *error)
{
    party->now_us = now_us;
    if (party->phase != PARTY_PLAYING)
        return fail(error, KARST_REFUSED, "No game is being played.");
    return KARST_OK;
}

enum karst_status party_input(struct party *party, int64_t now_us, const struct karst_input *input,
                              struct karst_error *error)
{
    struct lockstep *game = &party->game;
    int us = game->view.seat;
    if (enter_game(party, now_us, error) != KARST_OK)
        return KARST_REFUSED;
    if (!party_owes_input(party))
        return fail(error, KARST_REFUSED,
                    game->view.has_input ? "You have played this turn, and it cannot be taken back."
                    : seats_have(run_due(game->run), us) ? "Wait until one of the party is heard."
                                                         : "You have no move in this turn.");
    if (run_check_ordinary(game->run, us, input, error) != KARST_OK)
        return KARST_REFUSED;
    FOR_EACH_LINK (link, party) {
        size_t room = link->max_frame - seal_overhead(&link->session, FRAME_TURN) -
                      TURN_FRAME_MAX_HEAD - QUIET_NOTE_SIZE - 1;
        if (input->size > room)
            return fail(
                error, KARST_REFUSED,
                "That takes %d bytes, and at these radio settings a frame has room for %zu.",
                input->size, room);
    }

    game->here->next.inputs[us] = *input;
    game->here->next.held |= seat_bit(us);
    journal_vote(party);
    lockstep_advance(party);
    turns_announce(party);

    return KARST_OK;
}

enum karst_status party_drop(struct party *party, int64_t now_us, int seat,
                             struct karst_error *error)
{
    struct lockstep *game = &party->game;
    if (enter_game(party, now_us, error) != KARST_OK)
        return KARST_REFUSED;
    if (seat < 0 || seat >= PARTY_MAX_SEATS || !seats_have(game->view.members, seat))
        return fail(error, KARST_REFUSED, "They are not in the game.");
    if (seat == game->view.seat)
        return fail(error, KARST_REFUSED, "You cannot drop yourself, but you can leave.");
    if (!game->run->game->leave)
        return fail(error, KARST_REFUSED, "A game of %s cannot go on without one of its players.",
                    game->run->game->name);
    unsigned rest = game->view.members & ~game->view.leavers & ~seat_bit(seat);
    if (!ballot_is_quorum(&game->ballot, rest))
        return fail(error, KARST_REFUSED,
                    "Half of a party may go on only if it has the lowest seat, and that is %s's.",
                    game->run->setup.players[seat].name);
    game->next_drop_request |= seat_bit(seat);
    lockstep_request_drop(party, seat_bit(seat));
    lockstep_advance(party);
    return KARST_OK;
}

void party_trust_recording(struct party *party, int64_t now_us)
{
    party->now_us = now_us;
    if (!party->game.ballot.in_doubt)
        return;
    party->game.ballot.in_doubt = false;
    party->game.doubt_until_turn = 0;
    journal_doubt(party);
    lockstep_advance(party);
}

enum karst_status party_leave(struct party *party, int64_t now_us, struct karst_error *error)
{
    if (enter_game(party, now_us, error) != KARST_OK)
        return KARST_REFUSED;
    begin_leaving(party, PARTY_LEFT);
    return KARST_OK;
}
