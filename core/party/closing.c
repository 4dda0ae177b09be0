#include "core/party/closing.h"

#include <sodium.h>
#include <string.h>

#include "core/party/gossip.h"
#include "core/party/neighbours.h"
#include "core/party/turns.h"

/* How many beacon periods a node answers for: while it lacks something, and once only others do. */
enum { WAITING_BEACONS = 5, HELPING_BEACONS = 1, MOST_BEACONS = 30, GRACE_SLOTS = 60 };

void closing_begin(struct party *party)
{
    if (party->phase != PARTY_PLAYING)
        return;
    party->phase = PARTY_CLOSING;
    party->game.stopped_us = party->now_us;
    party->game.deadline_us = party->now_us + WAITING_BEACONS * party->beacon_us;
}

static void stop(struct party *party, enum party_ending ending)
{
    closing_begin(party);
    party->game.view.ending = ending;
    party->game.stopped_us = party->now_us;
    node_emit(party, (struct party_event){.kind = PARTY_EVENT_STOPPED});
}

static void shorten_deadline(struct party *party)
{
    lower_to(&party->game.deadline_us, party->now_us + HELPING_BEACONS * party->beacon_us);
}

/* ---- Signing --------------------------------------------------------------------------------- */

static void keep_signature(struct party *party, int seat, const uint8_t *signature)
{
    struct lockstep *game = &party->game;
    memcpy(game->signatures[seat], signature, PARTY_SIGNATURE_SIZE);
    game->view.signers |= seat_bit(seat);
    game->view.awaited = game->view.members & ~game->view.signers;
    node_emit(party, (struct party_event){PARTY_EVENT_SIGNATURE, .seat = seat, .bytes = signature,
                                          .size = PARTY_SIGNATURE_SIZE});
    if (!game->view.awaited && !party->replaying)
        shorten_deadline(party);
}

/* A signature may be seen twice, and verifying is slow, so good ones are remembered. */
static bool is_good(struct lockstep *game, int seat, const uint8_t *signature)
{
    if (seats_have(game->checked, seat) &&
        memcmp(game->signatures[seat], signature, PARTY_SIGNATURE_SIZE) == 0)
        return true;
    uint8_t digest[DIGEST_SIZE];
    run_digest(game->run, digest);
    if (crypto_sign_verify_detached(signature, digest, sizeof digest,
                                    game->run->setup.players[seat].key) != 0)
        return false;
    memcpy(game->signatures[seat], signature, PARTY_SIGNATURE_SIZE);
    game->checked |= seat_bit(seat);
    return true;
}

void closing_take_signature(struct party *party, int seat, const uint8_t *signature)
{
    struct lockstep *game = &party->game;
    if (seat < 0 || seat >= PARTY_MAX_SEATS ||
        !seats_have(game->view.members & ~game->view.signers, seat))
        return;
    if (!is_good(game, seat, signature))
        return;
    /* Nobody signs until every member has confirmed. */
    if (node_game_is_open(party) && !party->replaying) {
        game->here->next.held = game->view.members;
        closing_finish(party);
    }
    if (!seats_have(game->view.signers, seat))
        keep_signature(party, seat, signature);
}

void closing_collect(struct party *party, const struct known_node *peer)
{
    const struct party_game *view = &party->game.view;
    if (!view->run || !run_over(view->run) || view->ending > PARTY_UNCONFIRMED ||
        peer == party->peers)
        return;
    const struct message *message = log_latest(&peer->log, MESSAGE_SIGNATURES);
    /* A message from before this game began signs another game, and is not worth verifying. */
    if (!message || message->taken_us < party->game.began_us)
        return;
    for (struct cursor in = message_body(message); in.left > PARTY_SIGNATURE_SIZE;) {
        int seat = get_u8(&in);
        closing_take_signature(party, seat, get_span(&in, PARTY_SIGNATURE_SIZE));
    }
}

void closing_prolong(struct party *party)
{
    struct lockstep *game = &party->game;
    if (game->view.ending == PARTY_FINISHED)
        game->deadline_us =
            max64(game->deadline_us, min64(party->now_us + 2 * party->beacon_us,
                                           game->stopped_us + MOST_BEACONS * party->beacon_us));
}

void closing_sign(struct party *party)
{
    struct lockstep *game = &party->game;
    if (!seats_have(game->view.signers, game->view.seat)) {
        uint8_t digest[DIGEST_SIZE], signature[PARTY_SIGNATURE_SIZE];
        run_digest(game->run, digest);
        crypto_sign_detached(signature, NULL, digest, sizeof digest, party->config.secret);
        keep_signature(party, game->view.seat, signature);
    }
    /* We publish all that we hold. On resuming that includes those of members who may have gone. */
    uint8_t bytes[PARTY_MAX_SEATS * (1 + PARTY_SIGNATURE_SIZE)];
    struct buffer body = BUFFER(bytes);
    FOR_EACH_SEAT (seat, game->view.signers) {
        put_u8(&body, (unsigned)seat);
        put_bytes(&body, game->signatures[seat], PARTY_SIGNATURE_SIZE);
    }
    gossip_publish(party, MESSAGE_SIGNATURES, &body);
    for (int i = 1; i < party->peer_count; i++)
        closing_collect(party, &party->peers[i]);
}

void closing_finish(struct party *party)
{
    stop(party, PARTY_FINISHED);
    /* Our signature implies our confirmation, so a turn frame that is still to go is cancelled. */
    FOR_EACH_LINK (link, party)
        link->announce_us = link->resend_us = PARTY_NEVER;
    closing_sign(party);
}

/* ---- Diverging ------------------------------------------------------------------------------- */

static void keep_report(struct party *party, const struct heard *heard)
{
    struct hash_reports *reports = &party->game.reports;
    if (seats_have(reports->held, heard->seat))
        return;
    reports->held |= seat_bit(heard->seat);
    reports->heard[heard->seat] = *heard;
    if (heard->seat == party->game.view.seat && !heard->refused)
        return;
    uint8_t bytes[32];
    struct buffer record = BUFFER(bytes);
    heard_encode(heard, &record);
    node_emit(party, (struct party_event){PARTY_EVENT_HEARD, .seat = heard->seat, .heard = heard,
                                          .bytes = record.data, .size = record.size});
}

/* Encodes the step that brought us here or, if `cause` is a later turn, the turn that we
 * refused. */
static void encode_evidence(const struct lockstep *game, const struct heard *cause,
                            struct buffer *out)
{
    struct buffer now = {0}, before = {0}, draws = {0};
    run_snapshot(game->run, &now);
    struct evidence evidence = {.seat = game->view.seat, .turn = game->run->turn};
    if (cause->turn > game->run->turn) {
        evidence.turn++;
        evidence.step.kind = STEP_TURN;
        FOR_EACH_SEAT (seat, game->here->next.held)
            evidence.step.inputs[seat] = game->here->next.inputs[seat];

        evidence.before = cursor_over(now.data, now.size);
    } else {
        for (size_t at = 0; at < game->draws.size; at += sizeof(struct draw)) {
            struct draw draw;
            memcpy(&draw, game->draws.data + at, sizeof draw);
            evidence_put_draw(&draw, &draws);
        }
        if (game->step.kind)
            run_snapshot(&game->sessions->before, &before);
        evidence.step = game->step;
        evidence.before = cursor_over(before.data, before.size);
        evidence.after = cursor_over(now.data, now.size);
        evidence.draws = cursor_over(draws.data, draws.size);
    }
    evidence.has_step = evidence.step.kind != 0;
    evidence_encode(&evidence, out);
    out->failed |= now.failed || before.failed || draws.failed || game->draws.failed;
    buffer_free(&now);
    buffer_free(&before);
    buffer_free(&draws);
}

static void give_evidence(struct party *party, const struct heard *cause)
{
    struct buffer body = {0};
    put_bytes(&body, party->game.id, GAME_ID_SIZE);
    encode_evidence(&party->game, cause, &body);
    if (!body.failed)
        node_emit(party, (struct party_event){PARTY_EVENT_EVIDENCE, .seat = party->game.view.seat,
                                              .bytes = body.data + GAME_ID_SIZE,
                                              .size = body.size - GAME_ID_SIZE});
    party->game.witnesses |= seat_bit(party->game.view.seat);
    if (party->config.wire && body.size <= EVIDENCE_MAX_SIZE)
        gossip_publish(party, MESSAGE_EVIDENCE, &body);
    buffer_free(&body);
}

void closing_take_evidence(struct party *party, const struct known_node *peer)
{
    struct lockstep *game = &party->game;
    struct cursor in = message_body(log_latest(&peer->log, MESSAGE_EVIDENCE));
    const uint8_t *id = get_span(&in, GAME_ID_SIZE);
    struct evidence evidence;
    if (game->view.ending != PARTY_DIVERGED || !id || memcmp(id, game->id, GAME_ID_SIZE) != 0 ||
        !evidence_decode(in.at, in.left, &evidence) || evidence.seat != peer->seat ||
        seats_have(game->witnesses, evidence.seat))
        return;
    game->witnesses |= seat_bit(evidence.seat);
    node_emit(party, (struct party_event){PARTY_EVENT_EVIDENCE, .seat = evidence.seat,
                                          .bytes = in.at, .size = in.left});
}

void closing_diverge(struct party *party, const struct heard *heard)
{
    struct lockstep *game = &party->game;
    const struct position *here = game->here;
    bool first = node_game_is_open(party);
    if (!first && game->view.ending != PARTY_DIVERGED)
        return;
    keep_report(party, heard);
    /* Whoever has made an entry here has our hash. */
    unsigned agreeing = here->next.held | seat_bit(game->view.seat);
    FOR_EACH_SEAT (seat, heard->turn == here->turn ? agreeing : 0)
        keep_report(party, &(struct heard){here->turn, seat, here->members, .hash = here->hash});
    if (!first)
        return;
    game->reports.aware = seat_bit(game->view.seat);
    give_evidence(party, heard);
    stop(party, PARTY_DIVERGED);
    for (int i = 1; i < party->peer_count; i++)
        closing_take_evidence(party, &party->peers[i]);
    turns_announce(party);
}

void closing_refuse(struct party *party)
{
    const struct lockstep *game = &party->game;
    closing_diverge(party, &(struct heard){game->here->turn + 1, game->view.seat,
                                           game->here->members, true, run_hash(game->run)});
}

/* ---- Going ----------------------------------------------------------------------------------- */

void closing_abandon(struct party *party, enum party_ending ending)
{
    struct lockstep *game = &party->game;
    game->exit_known |=
        ending == PARTY_DROPPED || ballot_leavers(&game->ballot) == game->ballot.members;
    if (!node_game_is_open(party))
        return;
    stop(party, game->leaving ? game->leaving : ending);
    shorten_deadline(party);
    if (!game->exit_known)
        turns_announce(party);
}

bool closing_all_sent(const struct party *party, bool members_only)
{
    for (const struct node_link *link = party->links; link < party->links + PARTY_LINKS; link++)
        if (link->up && (min64(link->announce_us, link->repair_us) != PARTY_NEVER ||
                         !gossip_settled(party, link, members_only)))
            return false;
    return true;
}

static bool has_company(const struct party *party)
{
    for (int i = 1; i < party->peer_count; i++)
        if (party->peers[i].seat >= 0 && node_recent(party, party->peers[i].heard_us))
            return true;
    return false;
}

/* Whether a neighbour says that it holds the signatures in a peer's log. */
static bool holds_signatures(const struct party *party, const struct neighbour *neighbour, int peer)
{
    const struct message *signatures = log_latest(&party->peers[peer].log, MESSAGE_SIGNATURES);
    return signatures && neighbour->holds[peer].number >= signatures->number;
}

/* A neighbour that is still being greeted may be a member that lacks our signature, and a member
 * that has signed nothing since it resumed may lack the last turns. */
static bool may_need_us(const struct party *party, const struct neighbour *neighbour)
{
    for (int i = 1; i < party->peer_count && neighbour->proven; i++) {
        const struct known_node *peer = &party->peers[i];
        if (peer->id == neighbour->id && peer->has_card)
            return peer->shown && peer->seat >= 0 &&
                   seats_have(party->game.view.members, peer->seat) &&
                   !holds_signatures(party, neighbour, i);
    }
    return true;
}

/* Just after a resume nobody is known to lack anything, so we wait for an acknowledgement. */
static bool signatures_were_taken(const struct party *party)
{
    bool taken = false;
    for (const struct node_link *link = party->links; link < party->links + PARTY_LINKS; link++)
        for (int i = 0; i < link->neighbour_count; i++) {
            const struct neighbour *neighbour = &link->neighbours[i];
            if (neighbour_is_heard(party, neighbour) && may_need_us(party, neighbour))
                return false;
            taken |= holds_signatures(party, neighbour, 0);
        }
    return taken;
}

static bool is_complete(const struct party *party)
{
    const struct party_game *view = &party->game.view;
    if (view->ending == PARTY_DIVERGED)
        return party->game.reports.aware == view->members;
    return view->ending == PARTY_FINISHED && view->signers == view->members &&
           (seats_count(view->members) == 1 ||
            (has_company(party) && signatures_were_taken(party)));
}

int64_t closing_due_us(const struct party *party)
{
    const struct lockstep *game = &party->game;
    const struct party_game *view = &game->view;
    if (party->phase != PARTY_CLOSING)
        return PARTY_NEVER;
    if (game->exit_known)
        return party->now_us;
    if (!is_complete(party) || !closing_all_sent(party, true))
        return game->deadline_us;

    /* We stay a little, in case a last acknowledgement was lost or evidence is on its way. */
    int64_t due_us = party->now_us;
    for (const struct node_link *link = party->links; link < party->links + PARTY_LINKS; link++) {
        bool expecting = view->ending == PARTY_DIVERGED && game->witnesses != view->members;
        if (expecting || neighbours_are_lossy(party, link))
            due_us = max64(due_us, max64(link->piece_heard_us, game->stopped_us) +
                                       GRACE_SLOTS * link->slot_us);
    }
    return min64(due_us, game->deadline_us);
}

void closing_end(struct party *party)
{
    struct lockstep *game = &party->game;
    if (game->view.ending == PARTY_UNENDED)
        stop(party, run_over(game->run) ? PARTY_UNCONFIRMED : game->leaving);
    party->phase = PARTY_LOBBY;
    FOR_EACH_LINK (link, party)
        link->resend_us = PARTY_NEVER;
    node_emit(party, (struct party_event){.kind = PARTY_EVENT_ENDED});
}
