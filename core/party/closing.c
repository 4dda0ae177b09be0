/* The ways that a game stops, and the while for which a node answers afterwards. The messages:
 *
 *     signatures   any number of: u8 seat, its Ed25519 signature of the digest
 *     evidence     the game's id, and an `evidence` of evidence.h */
#include <sodium.h>
#include <string.h>

#include "core/party/node.h"

/* How long a node answers: while it still lacks something, and once only others do. */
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
    node_tell(party, (struct party_news){.kind = NEWS_STOPPED});
}

static void only_help_now(struct party *party)
{
    hasten(&party->game.deadline_us, party->now_us + HELPING_BEACONS * party->beacon_us);
}

/* ---- Signing --------------------------------------------------------------------------------- */

static void keep_signature(struct party *party, int seat, const uint8_t *signature)
{
    struct game *game = &party->game;
    memcpy(game->signatures[seat], signature, PARTY_SIGNATURE_SIZE);
    game->view.signers |= seat_bit(seat);
    game->view.awaited = game->view.members & ~game->view.signers;
    node_tell(party, (struct party_news){NEWS_SIGNATURE, .seat = seat, .bytes = signature,
                                         .size = PARTY_SIGNATURE_SIZE});
    if (!game->view.awaited && !party->replaying)
        only_help_now(party);
}

/* One that makes us finish is met again as we collect them all, and checking is slow. */
static bool is_good(struct game *game, int seat, const uint8_t *signature)
{
    if (seats_have(game->checked, seat) &&
        memcmp(game->signatures[seat], signature, PARTY_SIGNATURE_SIZE) == 0)
        return true;
    uint8_t digest[DIGEST_SIZE];
    run_digest(&game->run, digest);
    if (crypto_sign_verify_detached(signature, digest, sizeof digest,
                                    game->run.setup.players[seat].key) != 0)
        return false;
    memcpy(game->signatures[seat], signature, PARTY_SIGNATURE_SIZE);
    game->checked |= seat_bit(seat);
    return true;
}

void closing_take_signature(struct party *party, int seat, const uint8_t *signature)
{
    struct game *game = &party->game;
    if (seat < 0 || seat >= PARTY_MAX_SEATS ||
        !seats_have(game->view.members & ~game->view.signers, seat))
        return;
    if (!is_good(game, seat, signature))
        return;
    /* Nobody signs until every member has confirmed. */
    if (lockstep_is_open(party) && !party->replaying) {
        game->here->next.held = game->view.members;
        closing_finish(party);
    }
    if (!seats_have(game->view.signers, seat))
        keep_signature(party, seat, signature);
}

void closing_collect(struct party *party, const struct peer *peer)
{
    const struct party_game *view = &party->game.view;
    if (!view->run || !run_over(view->run) || view->ending > PARTY_UNCONFIRMED ||
        peer == party->peers)
        return;
    const struct message *message = log_latest(&peer->log, MESSAGE_SIGNATURES);
    /* One from before the game began is of another game, and checking it is not cheap. */
    if (!message || message->taken_us < party->game.began_us)
        return;
    for (struct cursor in = message_body(message); in.left > PARTY_SIGNATURE_SIZE;) {
        int seat = get_u8(&in);
        closing_take_signature(party, seat, get_span(&in, PARTY_SIGNATURE_SIZE));
    }
}

void closing_prolong(struct party *party)
{
    struct game *game = &party->game;
    if (game->view.ending == PARTY_FINISHED)
        game->deadline_us =
            most(game->deadline_us, least(party->now_us + 2 * party->beacon_us,
                                          game->stopped_us + MOST_BEACONS * party->beacon_us));
}

void closing_sign(struct party *party)
{
    struct game *game = &party->game;
    if (!seats_have(game->view.signers, game->view.seat)) {
        uint8_t digest[DIGEST_SIZE], signature[PARTY_SIGNATURE_SIZE];
        run_digest(&game->run, digest);
        crypto_sign_detached(signature, NULL, digest, sizeof digest, party->config.secret);
        keep_signature(party, game->view.seat, signature);
    }
    /* That is ours alone, except on resuming: those who gave the others may be gone by then. */
    uint8_t bytes[PARTY_MAX_SEATS * (1 + PARTY_SIGNATURE_SIZE)];
    struct buffer body = BUFFER(bytes);
    FOR_EACH_SEAT (seat, game->view.signers) {
        put_u8(&body, (unsigned)seat);
        put_bytes(&body, game->signatures[seat], PARTY_SIGNATURE_SIZE);
    }
    post_publish(party, MESSAGE_SIGNATURES, &body);
    for (int i = 1; i < party->peer_count; i++)
        closing_collect(party, &party->peers[i]);
}

void closing_finish(struct party *party)
{
    stop(party, PARTY_FINISHED);
    /* If our own confirmation is yet to go, the signature stands for it. */
    FOR_EACH_LINK (link, party)
        link->announce_us = link->resend_us = PARTY_NEVER;
    closing_sign(party);
}

/* ---- Diverging ------------------------------------------------------------------------------- */

static void keep_finding(struct party *party, const struct heard *heard)
{
    struct findings *findings = &party->game.findings;
    if (seats_have(findings->held, heard->seat))
        return;
    findings->held |= seat_bit(heard->seat);
    findings->heard[heard->seat] = *heard;
    if (heard->seat == party->game.view.seat && !heard->refused)
        return;
    uint8_t bytes[32];
    struct buffer record = BUFFER(bytes);
    heard_encode(heard, &record);
    node_tell(party, (struct party_news){NEWS_HEARD, .seat = heard->seat, .heard = heard,
                                         .bytes = record.data, .size = record.size});
}

/* Our account of the step that brought us here or, if `cause` lies beyond, of the turn not taken.
 */
static void encode_evidence(const struct game *game, const struct heard *cause, struct buffer *out)
{
    struct buffer now = {0}, before = {0}, draws = {0};
    run_snapshot(&game->run, &now);
    struct evidence evidence = {.seat = game->view.seat, .turn = game->run.turn};
    if (cause->turn > game->run.turn) {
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
            run_snapshot(&game->before, &before);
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
        node_tell(party, (struct party_news){NEWS_EVIDENCE, .seat = party->game.view.seat,
                                             .bytes = body.data + GAME_ID_SIZE,
                                             .size = body.size - GAME_ID_SIZE});
    party->game.witnesses |= seat_bit(party->game.view.seat);
    if (party->config.wire && body.size <= EVIDENCE_MAX_SIZE)
        post_publish(party, MESSAGE_EVIDENCE, &body);
    buffer_free(&body);
}

void closing_take_evidence(struct party *party, const struct peer *peer)
{
    struct game *game = &party->game;
    struct cursor in = message_body(log_latest(&peer->log, MESSAGE_EVIDENCE));
    const uint8_t *id = get_span(&in, GAME_ID_SIZE);
    struct evidence evidence;
    if (game->view.ending != PARTY_DIVERGED || !id || memcmp(id, game->id, GAME_ID_SIZE) != 0 ||
        !evidence_decode(in.at, in.left, &evidence) || evidence.seat != peer->seat ||
        seats_have(game->witnesses, evidence.seat))
        return;
    game->witnesses |= seat_bit(evidence.seat);
    node_tell(party, (struct party_news){NEWS_EVIDENCE, .seat = evidence.seat, .bytes = in.at,
                                         .size = in.left});
}

void closing_diverge(struct party *party, const struct heard *heard)
{
    struct game *game = &party->game;
    const struct place *here = game->here;
    bool first = lockstep_is_open(party);
    if (!first && game->view.ending != PARTY_DIVERGED)
        return;
    keep_finding(party, heard);
    /* Whoever has made an entry here has our hash. */
    unsigned agreeing = here->next.held | seat_bit(game->view.seat);
    FOR_EACH_SEAT (seat, heard->turn == here->turn ? agreeing : 0)
        keep_finding(party, &(struct heard){here->turn, seat, here->members, .hash = here->hash});
    if (!first)
        return;
    game->findings.aware = seat_bit(game->view.seat);
    give_evidence(party, heard);
    stop(party, PARTY_DIVERGED);
    for (int i = 1; i < party->peer_count; i++)
        closing_take_evidence(party, &party->peers[i]);
    turns_announce(party);
}

void closing_refuse(struct party *party)
{
    const struct game *game = &party->game;
    closing_diverge(party, &(struct heard){game->here->turn + 1, game->view.seat,
                                           game->here->members, true, run_hash(&game->run)});
}

/* ---- Going ----------------------------------------------------------------------------------- */

void closing_abandon(struct party *party, enum party_ending ending)
{
    struct game *game = &party->game;
    game->told |= ending == PARTY_DROPPED || !(game->ballot.members & ~game->ballot.left);
    if (!lockstep_is_open(party))
        return;
    stop(party, game->parting ? game->parting : ending);
    only_help_now(party);
    if (!game->told)
        turns_announce(party);
}

static bool has_company(const struct party *party)
{
    for (int i = 1; i < party->peer_count; i++)
        if (party->peers[i].seat >= 0 && node_recent(party, party->peers[i].heard_us))
            return true;
    return seats_count(party->game.view.members) == 1;
}

int64_t closing_due_us(const struct party *party)
{
    const struct game *game = &party->game;
    const struct party_game *view = &game->view;
    if (party->phase != PARTY_CLOSING)
        return PARTY_NEVER;
    if (game->told)
        return party->now_us;
    bool complete = view->ending == PARTY_FINISHED
                        ? view->signers == view->members && has_company(party)
                    : view->ending == PARTY_DIVERGED ? game->findings.aware == view->members
                                                     : false;
    if (!complete || !node_settled(party, true))
        return game->deadline_us;

    /* Stay a little, for a last acknowledgement that was lost or for evidence on its way. */
    int64_t due_us = party->now_us;
    for (const struct link *link = party->links; link < party->links + PARTY_LINKS; link++) {
        bool expecting = view->ending == PARTY_DIVERGED && game->witnesses != view->members;
        if (expecting || earshot_is_lossy(party, link))
            due_us = most(due_us, most(link->piece_heard_us, game->stopped_us) +
                                      GRACE_SLOTS * link->slot_us);
    }
    return least(due_us, game->deadline_us);
}

void closing_end(struct party *party)
{
    struct game *game = &party->game;
    if (game->view.ending == PARTY_UNENDED)
        stop(party, run_over(&game->run) ? PARTY_UNCONFIRMED : game->parting);
    party->phase = PARTY_LOBBY;
    FOR_EACH_LINK (link, party)
        link->resend_us = PARTY_NEVER;
    node_tell(party, (struct party_news){.kind = NEWS_ENDED});
    lobby_review(party);
    post_plan(party);
}
