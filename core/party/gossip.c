/* Spreading the logs. The body of a post frame is a run of items, each known by its first byte:
 *
 *     0x00 + bits   an account of a log: unless bit 0 says that it is the sender's own, u32 id and
 *                   varint time since anybody heard its node, in 8 s and rounded up; varint number
 *                   of the last message held; if bit 1, varint bytes held of the next
 *     0x80 and up   a piece (log.h) of the log in the last account
 *     0x10          u8 with bit (id mod 8) set for each neighbour that is to give its account
 *     0x11          varint seconds for which the sender has no airtime
 *     0x12, 0x13    a ping; a pong: u16 tag, u8 frames received, u8 of how many, u8 -dBm
 *
 * Each node answers only for its neighbours: while one of them lacks something, it sends again from
 * where the most backward stands. Others' messages wait longer than its own, and longer again when
 * somebody else is heard sending them, so where all hear all nothing is relayed. */
#include <string.h>

#include "core/party/node.h"

enum { ACCOUNT_OWN = 1, ACCOUNT_PARTIAL = 2, ACCOUNT_MAX = 1 + 4 + 2 + 5 + 4, ASK_SIZE = 2 };
enum { AGE_UNIT_US = 8 * SECOND_US, MAX_AGE = 16383 };
/* Delays, in slots. */
enum {
    ACKNOWLEDGE_SLOTS = 6,
    RETRY_SLOTS = 28,
    RELAY_SLOTS = 24,
    URGENT_TRIES = 6,
    MAX_TRIES = 12
};

static int index_of(const struct party *party, const struct peer *peer)
{
    return (int)(peer - party->peers);
}

struct peer *post_find(struct party *party, uint32_t id)
{
    for (int i = 0; i < party->peer_count; i++)
        if (party->peers[i].id == id)
            return &party->peers[i];
    return NULL;
}

static struct peer *evict(struct party *party)
{
    struct peer *oldest = &party->peers[1];
    for (struct peer *peer = oldest; peer < party->peers + PARTY_MAX_PEERS; peer++)
        if (peer->heard_us < oldest->heard_us)
            oldest = peer;
    if (oldest->shown)
        return NULL;
    log_free(&oldest->log);
    FOR_EACH_LINK (link, party)
        for (int i = 0; i < link->neighbour_count; i++)
            link->neighbours[i].holds[index_of(party, oldest)] = (struct mark){0};
    return oldest;
}

struct peer *post_meet(struct party *party, uint32_t id)
{
    struct peer *peer = post_find(party, id);
    if (peer)
        return peer;
    peer = party->peer_count < PARTY_MAX_PEERS ? &party->peers[party->peer_count++] : evict(party);
    if (peer) {
        peer->id = id;
        peer->has_card = peer->shown = false;
        peer->told = peer->at_start = 0;
        peer->seat = -1;
        peer->heard_us = LONG_AGO_US;
        memset(peer->spread, 0, sizeof peer->spread);
    }
    return peer;
}

/* ---- Who lacks what -------------------------------------------------------------------------- */

static bool is_spread(const struct party *party, const struct peer *peer)
{
    return peer == party->peers || peer->seat >= 0 || node_recent(party, peer->heard_us);
}

/* One who has said goodbye, or started again with a new log, would never acknowledge anything. */
static bool is_listening(const struct party *party, const struct neighbour *neighbour)
{
    for (int i = 1; i < party->peer_count; i++)
        if (party->peers[i].id == neighbour->id && party->peers[i].has_card &&
            !party->peers[i].shown)
            return false;
    return earshot_reaches(party, neighbour);
}

static bool lacks(const struct party *party, const struct link *link,
                  const struct neighbour *neighbour, const struct peer *peer)
{
    struct piece piece;
    return log_next(&peer->log, neighbour->holds[index_of(party, peer)], link->which, &piece) &&
           is_spread(party, peer) && is_listening(party, neighbour);
}

static unsigned ask_bit(uint32_t id)
{
    return 1U << id % 8;
}

/* The ask_bit() of each neighbour that lacks some of a log, and where the most backward stands. */
static unsigned lackers(const struct party *party, const struct link *link, const struct peer *peer,
                        struct mark *from)
{
    unsigned bits = 0;
    *from = peer->log.have;
    for (int i = 0; i < link->neighbour_count; i++) {
        const struct neighbour *neighbour = &link->neighbours[i];
        struct mark holds = neighbour->holds[index_of(party, peer)];
        if (lacks(party, link, neighbour, peer)) {
            bits |= ask_bit(neighbour->id);
            *from = mark_before(holds, *from) ? holds : *from;
        }
    }
    return bits;
}

/* Whether somebody who has this much of a log may be unable to begin our game for want of more. */
static bool holds_up_start(const struct party *party, const struct peer *peer, struct mark holds)
{
    return party->phase == PARTY_PLAYING && party->game.here->turn == 0 &&
           holds.number < peer->at_start;
}

void post_plan(struct party *party)
{
    FOR_EACH_LINK (link, party) {
        link->post_urgency = link->calling ? URGENCY_CALL : URGENCY_POST;
        link->post_us = least(link->acknowledge_us, link->pong_us);
        hasten(&link->post_us, earshot_greeting_due_us(party, link));
        for (int i = 0; i < party->peer_count; i++) {
            struct mark from;
            if (!lackers(party, link, &party->peers[i], &from))
                continue;
            hasten(&link->post_us, party->peers[i].spread[link->which].due_us);
            /* For a few tries only, as it may be a neighbour that we no longer reach. */
            if (holds_up_start(party, &party->peers[i], from) &&
                party->peers[i].spread[link->which].tries < URGENT_TRIES)
                link->post_urgency = URGENCY_REPAIR;
        }
    }
}

static bool is_member(const struct party *party, uint32_t id)
{
    const struct party_game *game = &party->game.view;
    for (const struct peer *peer = party->peers; peer < party->peers + party->peer_count; peer++)
        if (peer->id == id)
            return peer->seat >= 0 && seats_have(game->members & ~game->leavers, peer->seat);
    return false;
}

bool post_settled(const struct party *party, const struct link *link, bool members_only)
{
    for (const struct neighbour *neighbour = link->neighbours;
         neighbour < link->neighbours + link->neighbour_count; neighbour++)
        for (const struct peer *peer = party->peers; peer < party->peers + party->peer_count;
             peer++)
            if (lacks(party, link, neighbour, peer) &&
                (!members_only || is_member(party, neighbour->id)))
                return false;
    return !link->unacknowledged;
}

bool post_is_wanted(const struct party *party, const struct peer *peer)
{
    struct mark from;
    return lackers(party, &party->links[PARTY_RADIO], peer, &from) ||
           lackers(party, &party->links[PARTY_WIRE], peer, &from);
}

int post_chat_queued(const struct party *party)
{
    /* With nobody in earshot, go by the most that anybody ever had. */
    uint32_t all_hold = UINT32_MAX, some_held = 0;
    for (const struct link *link = party->links; link < party->links + PARTY_LINKS; link++)
        for (int i = 0; i < link->neighbour_count; i++) {
            uint32_t holds = link->neighbours[i].holds[0].number;
            some_held = (uint32_t)most(some_held, holds);
            if (is_listening(party, &link->neighbours[i]))
                all_hold = (uint32_t)least(all_hold, holds);
        }
    const struct log *log = &party->peers[0].log;
    int queued = 0;
    for (int i = 0; i < log->count; i++)
        queued +=
            log->kept[i].kind == MESSAGE_CHAT && log->kept[i].number > least(all_hold, some_held);
    return queued;
}

/* ---- Taking in ------------------------------------------------------------------------------- */

/* When to supply what a neighbour is seen to lack. */
static int64_t supply_us(struct party *party, const struct link *link, const struct peer *peer)
{
    bool relayed = peer != party->peers && link->which == PARTY_RADIO;
    return party->now_us + (relayed ? RELAY_SLOTS * link->slot_us / (link->rationed ? 1 : 3) : 0);
}

static int64_t retry_us(struct party *party, const struct link *link, const struct peer *peer)
{
    int tries = (int)least(peer->spread[link->which].tries,
                           link->rationed && link->post_urgency != URGENCY_REPAIR ? MAX_TRIES : 2);
    int64_t wait_us =
        RETRY_SLOTS * link->slot_us * (4 + tries * tries / 2) / (link->rationed ? 4 : 6);
    /* A wire loses little, so whoever still lacks it after a few tries has most likely gone. */
    if (link->which == PARTY_WIRE)
        wait_us =
            least(wait_us << most(peer->spread[PARTY_WIRE].tries - tries, 0), party->beacon_us);
    int64_t quiet_us = 0;
    /* No acknowledgement can come from those who have no airtime. */
    for (int i = 0; i < link->neighbour_count; i++)
        if (link->neighbours[i].holds[index_of(party, peer)].number < peer->log.have.number)
            quiet_us = most(quiet_us, link->neighbours[i].quiet_until_us - party->now_us);
    return supply_us(party, link, peer) + least(quiet_us, party->beacon_us) + wait_us +
           node_jitter_us(party, wait_us / 2);
}

void post_take(struct party *party, struct peer *peer, const struct piece *piece)
{
    const struct message *message = log_take(&peer->log, piece, party->now_us);
    if (!message)
        return;
    FOR_EACH_LINK (link, party) {
        peer->spread[link->which].tries = 0;
        peer->spread[link->which].due_us = most(party->now_us, link->gathered_us);
    }
    journal_message(party, peer, message);
    lobby_take(party, peer, message);
}

bool post_publish(struct party *party, enum message_kind kind, const struct buffer *body)
{
    struct peer *us = &party->peers[0];
    uint32_t last = us->log.have.number;
    struct piece piece = {last, last + 1, kind, body->size, 0, cursor_over(body->data, body->size)};
    party->links[PARTY_RADIO].calling = kind == MESSAGE_CALL && body->size > 0;
    if (!body->failed)
        post_take(party, us, &piece);
    post_plan(party);
    return us->log.have.number > last;
}

void post_welcome(struct party *party, struct link *link)
{
    for (struct peer *peer = party->peers; peer < party->peers + party->peer_count; peer++) {
        peer->spread[link->which].sent = (struct mark){0};
        peer->spread[link->which].tries = 0;
        peer->spread[link->which].due_us = most(supply_us(party, link, peer), link->gathered_us);
    }
}

void post_note_start(struct party *party)
{
    for (struct peer *peer = party->peers; peer < party->peers + party->peer_count; peer++)
        peer->at_start =
            peer->seat >= 0 && !log_latest(&peer->log, MESSAGE_CHAT) ? peer->log.have.number : 0;
    FOR_EACH_LINK (link, party)
        for (int i = 0; i < link->neighbour_count; i++)
            link->neighbours[i].playing = false;
}

void post_note_playing(struct party *party, struct neighbour *neighbour)
{
    if (neighbour->playing)
        return;
    neighbour->playing = true;
    for (int i = 0; i < party->peer_count; i++)
        if (neighbour->holds[i].number < party->peers[i].at_start)
            neighbour->holds[i] = (struct mark){.number = party->peers[i].at_start};
    post_plan(party);
}

static void owe_account(struct party *party, struct link *link, const struct peer *peer)
{
    link->unacknowledged |= 1U << index_of(party, peer);
    /* Always put off, so as not to talk over the rest of a long message. */
    link->acknowledge_us = party->now_us + ACKNOWLEDGE_SLOTS * link->slot_us;
}

static struct peer *take_account(struct party *party, struct link *link, struct neighbour *from,
                                 unsigned head, struct cursor *in)
{
    uint32_t id = head & ACCOUNT_OWN ? from->id : (uint32_t)get_fixed(in, 4);
    int64_t age_us = head & ACCOUNT_OWN ? 0 : (int64_t)get_varint(in, MAX_AGE) * AGE_UNIT_US;
    struct mark holds = {.number = (uint32_t)get_varint(in, INT32_MAX)};
    holds.offset = head & ACCOUNT_PARTIAL ? (uint32_t)get_varint(in, EVIDENCE_MAX_SIZE) : 0;
    struct peer *peer = in->failed ? NULL : post_meet(party, id);
    if (!peer)
        return NULL;
    peer->heard_us = most(peer->heard_us, party->now_us - age_us);

    struct mark *known = &from->holds[index_of(party, peer)];
    struct spread *spread = &peer->spread[link->which];
    const struct message *signatures = log_latest(&peer->log, MESSAGE_SIGNATURES);
    if (mark_before(*known, holds))
        spread->tries = 0;
    if (mark_before(*known, holds) && signatures && holds.number < signatures->number)
        closing_prolong(party);
    *known = holds;
    /* Unless the two frames crossed, it has missed what we sent. */
    if (mark_before(holds, spread->sent) && holds.number < peer->log.have.number &&
        party->now_us - spread->sent_us > ACKNOWLEDGE_SLOTS * link->slot_us) {
        spread->sent = holds;
        hasten(&spread->due_us, supply_us(party, link, peer));
    }
    return peer;
}

static void take_piece(struct party *party, struct link *link, struct peer *peer,
                       const struct piece *piece, bool asked)
{
    if (asked || piece->number > peer->log.have.number)
        owe_account(party, link, peer);
    link->piece_heard_us = party->now_us;
    struct mark had = peer->log.have;
    post_take(party, peer, piece);
    if (mark_before(had, peer->log.have) && peer->seat >= 0 &&
        seats_have(party->game.view.awaited, peer->seat))
        closing_prolong(party);
    if (link->which == PARTY_RADIO) {
        /* Our neighbours have most likely heard it too. */
        struct spread *spread = &peer->spread[PARTY_RADIO];
        if (mark_before(spread->sent, piece_end(piece)))
            spread->sent = piece_end(piece);
        spread->due_us = retry_us(party, link, peer);
    }
}

static void take_quiet(struct party *party, struct neighbour *from, uint32_t seconds)
{
    from->quiet_until_us = party->now_us + seconds * SECOND_US;
    const struct peer *peer = post_find(party, from->id);
    if (peer && peer->seat >= 0 && party->phase != PARTY_LOBBY)
        turns_note_quiet(party, peer->seat, seconds);
    else if (seconds >= LONG_QUIET_S)
        node_tell_of(party, peer, (struct party_news){NEWS_QUIET, .wait_us = seconds * SECOND_US});
}

void post_receive(struct party *party, struct link *link, struct neighbour *from,
                  struct cursor body)
{
    struct peer *peer = NULL;
    bool asked = false;
    while (body.left > 0 && !body.failed && (from->proven || body.at[0] == ITEM_QUIET)) {
        unsigned head = get_u8(&body);
        struct piece piece;
        if (head & PIECE_BIT) {
            piece_decode(&body, head, &piece);
            if (peer && !body.failed)
                take_piece(party, link, peer, &piece, asked);
        } else if (head <= (ACCOUNT_OWN | ACCOUNT_PARTIAL)) {
            peer = take_account(party, link, from, head, &body);
        } else if (head == ITEM_ASK) {
            asked = get_u8(&body) & ask_bit(party->peers[0].id);
        } else if (head == ITEM_QUIET) {
            take_quiet(party, from, (uint32_t)get_varint(&body, MAX_QUIET_S));
        } else if (head == ITEM_PING) {
            earshot_take_ping(party, link, from);
        } else if (head == ITEM_PONG) {
            earshot_take_pong(party, link, from, &body);
        } else {
            break;
        }
    }
}

/* ---- Sending --------------------------------------------------------------------------------- */

static bool put_account(struct party *party, struct link *link, const struct peer *peer,
                        struct buffer *out)
{
    uint8_t bytes[ACCOUNT_MAX];
    struct buffer account = BUFFER(bytes);
    struct mark have = peer->log.have;
    put_u8(&account,
           (peer == party->peers ? ACCOUNT_OWN : 0) | (have.offset ? ACCOUNT_PARTIAL : 0));
    if (peer != party->peers) {
        put_fixed(&account, peer->id, 4);
        put_varint(&account,
                   (uint64_t)least((party->now_us - peer->heard_us) / AGE_UNIT_US + 1, MAX_AGE));
    }
    put_varint(&account, have.number);
    if (have.offset)
        put_varint(&account, have.offset);
    if (out->size + account.size > out->capacity)
        return false;
    put_bytes(out, account.data, account.size);
    link->unacknowledged &= ~(1U << index_of(party, peer));
    return true;
}

/* Sends what is new in a log or, if all of it has been sent, begins again at `from`. Returns
 * whether there was chat in it. */
static bool put_pieces(struct party *party, struct link *link, struct peer *peer, struct mark from,
                       struct buffer *out)
{
    struct spread *spread = &peer->spread[link->which];
    struct piece piece;
    if (mark_before(spread->sent, from) || !log_next(&peer->log, spread->sent, link->which, &piece))
        spread->sent = from;
    bool chat = false;
    while (log_next(&peer->log, spread->sent, link->which, &piece)) {
        if (!piece_encode(&piece, out->capacity - out->size, out))
            return chat;
        chat |= piece.kind == MESSAGE_CHAT;
        spread->sent = piece_end(&piece);
        spread->sent_us = party->now_us;
    }
    spread->due_us = retry_us(party, link, peer);
    spread->tries += spread->tries < MAX_TRIES;
    return chat;
}

static int longest_due(const struct party *party, const struct link *link, unsigned peers)
{
    int first = seats_first(peers);
    FOR_EACH_SEAT (i, peers)
        if (party->peers[i].spread[link->which].due_us <
            party->peers[first].spread[link->which].due_us)
            first = i;
    return first;
}

bool post_compose(struct party *party, struct link *link, struct buffer *out)
{
    bool chat = false;
    unsigned due = 0, asked = 0, accounted = 0;
    struct mark from[PARTY_MAX_PEERS];
    for (int i = 0; i < party->peer_count; i++) {
        /* Whatever is nearly due goes along, which is cheaper than a frame of its own. */
        bool is_due = party->peers[i].spread[link->which].due_us <=
                      party->now_us + ACKNOWLEDGE_SLOTS * link->slot_us;
        unsigned bits = is_due ? lackers(party, link, &party->peers[i], &from[i]) : 0;
        due |= bits ? 1U << i : 0;
        asked |= bits;
    }
    earshot_put_pings(party, link, out);

    /* Accounts that we owe come first, as others are resending for want of them. */
    FOR_EACH_SEAT (i, link->unacknowledged & ~due)
        accounted |= (unsigned)put_account(party, link, &party->peers[i], out) << i;
    if (due && out->size + ASK_SIZE < out->capacity) {
        put_u8(out, ITEM_ASK);
        put_u8(out, asked);
        /* The log that has waited longest goes first, so that a full frame starves none. */
        for (unsigned left = due; left;) {
            int i = longest_due(party, link, left);
            left &= ~(1U << i);
            if (put_account(party, link, &party->peers[i], out))
                chat |= put_pieces(party, link, &party->peers[i], from[i], out);
        }
    }
    for (int step = 0; step < party->peer_count; step++) {
        int i = (int)((link->session.counter + (uint64_t)step) % (uint64_t)party->peer_count);
        if (!((due | accounted) >> i & 1) && is_spread(party, &party->peers[i]))
            put_account(party, link, &party->peers[i], out);
    }
    if (!link->unacknowledged)
        link->acknowledge_us = PARTY_NEVER;
    link->posted_us = party->now_us;
    link->calling = false;
    return chat;
}

void post_put_quiet(uint32_t seconds, struct buffer *out)
{
    put_u8(out, ITEM_QUIET);
    put_varint(out, seconds);
}
