#include "core/party/gossip_receive.h"

#include "core/party/closing.h"
#include "core/party/gossip.h"
#include "core/party/gossip_frame.h"
#include "core/party/lobby.h"
#include "core/party/peers.h"
#include "core/party/ping.h"
#include "core/party/turns.h"

static void owe_status(struct party *party, struct node_link *link, const struct known_node *peer)
{
    link->unacknowledged |= 1U << peer_index(party, peer);
    /* Each piece delays the acknowledgement, so that it does not collide with the next piece. */
    link->acknowledge_us = party->now_us + ACKNOWLEDGE_SLOTS * link->slot_us;
}

static struct known_node *take_status(struct party *party, struct node_link *link,
                                      struct neighbour *from, unsigned head, struct cursor *in)
{
    uint32_t id = head & STATUS_OWN ? from->id : (uint32_t)get_fixed(in, 4);
    int64_t age_us = head & STATUS_OWN ? 0 : (int64_t)get_varint(in, MAX_AGE) * AGE_UNIT_US;
    struct log_mark holds = {.number = (uint32_t)get_varint(in, INT32_MAX)};
    holds.offset = head & STATUS_PARTIAL ? (uint32_t)get_varint(in, EVIDENCE_MAX_SIZE) : 0;
    struct known_node *peer = in->failed ? NULL : peer_find_or_add(party, id);
    if (!peer)
        return NULL;
    peer->heard_us = max64(peer->heard_us, party->now_us - age_us * node_time_scale(party, link));

    struct log_mark *known = &from->holds[peer_index(party, peer)];
    struct log_sender *sender = &peer->senders[link->which];
    const struct message *signatures = log_latest(&peer->log, MESSAGE_SIGNATURES);
    if (mark_before(*known, holds))
        sender->tries = 0;
    if (mark_before(*known, holds) && signatures && holds.number < signatures->number)
        closing_prolong(party);
    *known = holds;
    /* Unless the two frames crossed, it has missed what we sent. */
    if (mark_before(holds, sender->sent) && holds.number < peer->log.have.number &&
        party->now_us - sender->sent_us > ACKNOWLEDGE_SLOTS * link->slot_us) {
        sender->sent = holds;
        lower_to(&sender->due_us, gossip_supply_us(party, link, peer));
    }
    return peer;
}

static void take_piece(struct party *party, struct node_link *link, struct known_node *peer,
                       const struct piece *piece, bool asked)
{
    if (asked || piece->number > peer->log.have.number)
        owe_status(party, link, peer);
    link->piece_heard_us = party->now_us;
    struct log_mark had = peer->log.have;
    struct log_sender *sender = &peer->senders[PARTY_RADIO];
    /* A piece is of no use to a neighbour that lacks earlier ones, so it must not delay those. */
    int64_t latest_us =
        gossip_lacks_before(party, link, peer, piece) ? sender->due_us : PARTY_NEVER;
    const struct message *message = gossip_take(party, peer, piece);
    if (message && message->kind == MESSAGE_START)
        lobby_review(party); /* now, as the chat behind it is the game's */
    else if (message && message->kind == MESSAGE_SIGNATURES)
        closing_collect(party, peer);
    else if (message && message->kind == MESSAGE_EVIDENCE)
        closing_take_evidence(party, peer);
    if (mark_before(had, peer->log.have) && peer->seat >= 0 &&
        seats_have(party->game.view.awaited, peer->seat))
        closing_prolong(party);
    if (link->which == PARTY_RADIO) {
        /* Our neighbours have most likely heard it too. */
        if (mark_before(sender->sent, piece_end(piece)))
            sender->sent = piece_end(piece);
        sender->due_us = min64(gossip_retry_us(party, link, peer), latest_us);
    }
}

static void take_quiet(struct party *party, struct neighbour *from, uint32_t seconds)
{
    from->quiet_until_us = party->now_us + seconds * SECOND_US;
    const struct known_node *peer = peer_find(party, from->id);
    if (peer && peer->seat >= 0 && party->phase != PARTY_LOBBY)
        turns_note_quiet(party, peer->seat, seconds);
    else if (seconds >= LONG_QUIET_S)
        peer_emit(party, peer,
                  (struct party_event){PARTY_EVENT_QUIET, .wait_us = seconds * SECOND_US});
}

void gossip_receive(struct party *party, struct node_link *link, struct neighbour *from,
                    struct cursor body)
{
    struct known_node *peer = NULL;
    bool asked = false;
    while (body.left > 0 && !body.failed && (from->proven || body.at[0] == ITEM_QUIET)) {
        unsigned head = get_u8(&body);
        struct piece piece;
        if (head & PIECE_BIT) {
            piece_decode(&body, head, &piece);
            if (peer && !body.failed)
                take_piece(party, link, peer, &piece, asked);
        } else if (head <= (STATUS_OWN | STATUS_PARTIAL)) {
            peer = take_status(party, link, from, head, &body);
        } else if (head == ITEM_ASK) {
            asked = get_u8(&body) & ask_bit(party->peers[0].id);
        } else if (head == ITEM_QUIET) {
            take_quiet(party, from, (uint32_t)get_varint(&body, MAX_QUIET_S));
        } else if (head == ITEM_PING) {
            ping_take(party, link, from);
        } else if (head == ITEM_PONG) {
            ping_take_pong(party, link, from, &body);
        } else {
            break;
        }
    }
}
