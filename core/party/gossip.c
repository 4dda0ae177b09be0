#include "core/party/gossip.h"

#include "core/party/gossip_frame.h"
#include "core/party/journal.h"
#include "core/party/neighbours.h"
#include "core/party/peers.h"
#include "core/party/ping.h"

enum { RETRY_SLOTS = 28, RELAY_SLOTS = 24, URGENT_TRIES = 6, MAX_TRIES = 12 };

/* A neighbour may well hold this many messages more than it has yet said. */
enum { UNACKNOWLEDGED = 2 };

/* ---- Who lacks what -------------------------------------------------------------------------- */

static bool is_gossiped(const struct party *party, const struct known_node *peer)
{
    return peer == party->peers || peer->seat >= 0 || node_recent(party, peer->heard_us);
}

/* A node that has said goodbye, or restarted with a new log, would never acknowledge anything. */
static bool is_listening(const struct party *party, const struct neighbour *neighbour)
{
    for (int i = 1; i < party->peer_count; i++)
        if (party->peers[i].id == neighbour->id && party->peers[i].has_card &&
            !party->peers[i].shown)
            return false;
    return neighbour_hears_us(party, neighbour);
}

static bool lacks(const struct party *party, const struct node_link *link,
                  const struct neighbour *neighbour, const struct known_node *peer)
{
    struct piece piece;
    return log_next(&peer->log, neighbour->holds[peer_index(party, peer)], link->which, &piece) &&
           is_gossiped(party, peer) && is_listening(party, neighbour);
}

/* Gives the ask_bit() of each neighbour that lacks some of a log, and the earliest point needed. */
static unsigned neighbours_lacking(const struct party *party, const struct node_link *link,
                                   const struct known_node *peer, struct log_mark *from)
{
    unsigned bits = 0;
    *from = peer->log.have;
    for (int i = 0; i < link->neighbour_count; i++) {
        const struct neighbour *neighbour = &link->neighbours[i];
        struct log_mark holds = neighbour->holds[peer_index(party, peer)];
        if (lacks(party, link, neighbour, peer)) {
            bits |= ask_bit(neighbour->id);
            *from = mark_before(holds, *from) ? holds : *from;
        }
    }
    return bits;
}

/* Whether a node that holds this much of a log may lack what it needs to begin our game. */
static bool holds_up_start(const struct party *party, const struct known_node *peer,
                           struct log_mark holds)
{
    return party->phase == PARTY_PLAYING && party->game.here->turn == 0 &&
           holds.number < peer->at_start;
}

void gossip_plan(struct party *party)
{
    FOR_EACH_LINK (link, party) {
        link->gossip_priority = link->invite_unsent ? PRIORITY_INVITE : PRIORITY_GOSSIP;
        link->gossip_us = min64(link->acknowledge_us, link->pong_us);
        lower_to(&link->gossip_us, greeting_due_us(party, link));
        for (int i = 0; i < party->peer_count; i++) {
            struct log_mark from;
            if (!neighbours_lacking(party, link, &party->peers[i], &from))
                continue;
            lower_to(&link->gossip_us, party->peers[i].senders[link->which].due_us);
            /* The priority is raised for a few tries only, as the neighbour may be out of range
             * by now. */
            if (holds_up_start(party, &party->peers[i], from) &&
                party->peers[i].senders[link->which].tries < URGENT_TRIES)
                link->gossip_priority = PRIORITY_REPAIR;
        }
        if (link->contact_frames > 0)
            link->gossip_priority = PRIORITY_CONTACT;
    }
}

static bool is_member(const struct party *party, uint32_t id)
{
    const struct party_game *game = &party->game.view;
    for (const struct known_node *peer = party->peers; peer < party->peers + party->peer_count;
         peer++)
        if (peer->id == id)
            return peer->seat >= 0 && seats_have(game->members & ~game->leavers, peer->seat);
    return false;
}

bool gossip_settled(const struct party *party, const struct node_link *link, bool members_only)
{
    for (const struct neighbour *neighbour = link->neighbours;
         neighbour < link->neighbours + link->neighbour_count; neighbour++)
        for (const struct known_node *peer = party->peers; peer < party->peers + party->peer_count;
             peer++)
            if (lacks(party, link, neighbour, peer) &&
                (!members_only || is_member(party, neighbour->id)))
                return false;
    return !link->unacknowledged;
}

bool gossip_is_wanted(const struct party *party, const struct known_node *peer)
{
    struct log_mark from;
    return neighbours_lacking(party, &party->links[PARTY_RADIO], peer, &from) ||
           neighbours_lacking(party, &party->links[PARTY_WIRE], peer, &from);
}

bool gossip_lacks_before(const struct party *party, const struct node_link *link,
                         const struct known_node *peer, const struct piece *piece)
{
    struct log_mark from;
    return neighbours_lacking(party, link, peer, &from) &&
           from.number + UNACKNOWLEDGED < piece->after;
}

int gossip_chat_queued(const struct party *party)
{
    /* If we have no neighbour now, we go by the most that any ever acknowledged. */
    uint32_t all_hold = UINT32_MAX, some_held = 0;
    for (const struct node_link *link = party->links; link < party->links + PARTY_LINKS; link++)
        for (int i = 0; i < link->neighbour_count; i++) {
            uint32_t holds = link->neighbours[i].holds[0].number;
            some_held = (uint32_t)max64(some_held, holds);
            if (is_listening(party, &link->neighbours[i]))
                all_hold = (uint32_t)min64(all_hold, holds);
        }
    const struct message_log *log = &party->peers[0].log;
    int queued = 0;
    for (int i = 0; i < log->count; i++)
        queued +=
            log->kept[i].kind == MESSAGE_CHAT && log->kept[i].number > min64(all_hold, some_held);
    return queued;
}

/* ---- Taking in ------------------------------------------------------------------------------- */

int64_t gossip_supply_us(struct party *party, const struct node_link *link,
                         const struct known_node *peer)
{
    bool relayed = peer != party->peers && link->which == PARTY_RADIO;
    return party->now_us +
           (relayed ? RELAY_SLOTS * link->slot_us / (link->duty_limited ? 1 : 3) : 0);
}

int64_t gossip_retry_us(struct party *party, const struct node_link *link,
                        const struct known_node *peer)
{
    int tries =
        (int)min64(peer->senders[link->which].tries,
                   link->duty_limited && link->gossip_priority != PRIORITY_REPAIR ? MAX_TRIES : 2);
    int64_t wait_us =
        RETRY_SLOTS * link->slot_us * (4 + tries * tries / 2) / (link->duty_limited ? 4 : 6);
    /* A wire loses little, so whoever still lacks it after a few tries has most likely gone. */
    if (link->which == PARTY_WIRE)
        wait_us =
            min64(wait_us << max64(peer->senders[PARTY_WIRE].tries - tries, 0), party->beacon_us);
    int64_t quiet_us = 0;
    /* No acknowledgement can come from those who have no airtime. */
    for (int i = 0; i < link->neighbour_count; i++)
        if (link->neighbours[i].holds[peer_index(party, peer)].number < peer->log.have.number)
            quiet_us = max64(quiet_us, link->neighbours[i].quiet_until_us - party->now_us);
    return gossip_supply_us(party, link, peer) + min64(quiet_us, party->beacon_us) + wait_us +
           node_jitter_us(party, wait_us / 2);
}

const struct message *gossip_take(struct party *party, struct known_node *peer,
                                  const struct piece *piece)
{
    const struct message *message = log_take(&peer->log, piece, party->now_us);
    if (!message)
        return NULL;
    FOR_EACH_LINK (link, party) {
        peer->senders[link->which].tries = 0;
        peer->senders[link->which].due_us = max64(party->now_us, link->answers_end_us);
    }
    journal_message(party, peer, message);
    peer_take_message(party, peer, message);
    return message;
}

bool gossip_publish(struct party *party, enum message_kind kind, const struct buffer *body)
{
    struct known_node *us = &party->peers[0];
    uint32_t last = us->log.have.number;
    struct piece piece = {last, last + 1, kind, body->size, 0, cursor_over(body->data, body->size)};
    party->links[PARTY_RADIO].invite_unsent = kind == MESSAGE_INVITE && body->size > 0;
    if (!body->failed)
        gossip_take(party, us, &piece);
    gossip_plan(party);
    return us->log.have.number > last;
}

void gossip_welcome(struct party *party, struct node_link *link)
{
    for (struct known_node *peer = party->peers; peer < party->peers + party->peer_count; peer++) {
        peer->senders[link->which].sent = (struct log_mark){0};
        peer->senders[link->which].tries = 0;
        peer->senders[link->which].due_us =
            max64(gossip_supply_us(party, link, peer), link->answers_end_us);
    }
}

void gossip_note_start(struct party *party)
{
    for (struct known_node *peer = party->peers; peer < party->peers + party->peer_count; peer++)
        peer->at_start =
            peer->seat >= 0 && !log_latest(&peer->log, MESSAGE_CHAT) ? peer->log.have.number : 0;
    FOR_EACH_LINK (link, party) {
        link->contact_frames = 0;
        for (int i = 0; i < link->neighbour_count; i++)
            link->neighbours[i].playing = false;
    }
}

void gossip_note_playing(struct party *party, struct neighbour *neighbour)
{
    if (neighbour->playing)
        return;
    neighbour->playing = true;
    for (int i = 0; i < party->peer_count; i++)
        if (neighbour->holds[i].number < party->peers[i].at_start)
            neighbour->holds[i] = (struct log_mark){.number = party->peers[i].at_start};
    gossip_plan(party);
}

/* ---- Sending --------------------------------------------------------------------------------- */

static bool put_status(struct party *party, struct node_link *link, const struct known_node *peer,
                       struct buffer *out)
{
    uint8_t bytes[STATUS_MAX];
    struct buffer status = BUFFER(bytes);
    struct log_mark have = peer->log.have;
    put_u8(&status, (peer == party->peers ? STATUS_OWN : 0) | (have.offset ? STATUS_PARTIAL : 0));
    if (peer != party->peers) {
        put_fixed(&status, peer->id, 4);
        int64_t age_us = (party->now_us - peer->heard_us) / node_time_scale(party, link);
        put_varint(&status, (uint64_t)min64(age_us / AGE_UNIT_US + 1, MAX_AGE));
    }
    put_varint(&status, have.number);
    if (have.offset)
        put_varint(&status, have.offset);
    if (out->size + status.size > out->capacity)
        return false;
    put_bytes(out, status.data, status.size);
    link->unacknowledged &= ~(1U << peer_index(party, peer));
    return true;
}

/* Sends what is new in a log or, if all of it has been sent, begins again at `from`. Returns
 * whether there was chat in it. */
static bool put_pieces(struct party *party, struct node_link *link, struct known_node *peer,
                       struct log_mark from, struct buffer *out)
{
    struct log_sender *sender = &peer->senders[link->which];
    struct piece piece;
    if (mark_before(sender->sent, from) || !log_next(&peer->log, sender->sent, link->which, &piece))
        sender->sent = from;
    bool chat = false;
    while (log_next(&peer->log, sender->sent, link->which, &piece)) {
        if (!piece_encode(&piece, out->capacity - out->size, out)) {
            /* A long log goes to the back of the queue once it has had a frame. */
            if (sender->sent_us == party->now_us)
                sender->due_us = max64(sender->due_us, party->now_us);
            return chat;
        }
        chat |= piece.kind == MESSAGE_CHAT;
        sender->sent = piece_end(&piece);
        sender->sent_us = party->now_us;
    }
    sender->due_us = gossip_retry_us(party, link, peer);
    /* A neighbour that seemed to name our session may have meant another with the same tag. */
    if (sender->tries == MAX_TRIES - 1)
        link->greet_us = min64(link->greet_us, sender->due_us);
    sender->tries += sender->tries < MAX_TRIES;
    return chat;
}

/* The log that has waited longest, so that a full frame starves none. Those that begin with
 * something other than chat go first. */
static int next_to_send(const struct party *party, const struct node_link *link, unsigned peers,
                        const struct log_mark *from)
{
    unsigned urgent = 0;
    FOR_EACH_SEAT (i, peers) {
        struct piece piece;
        if (log_next(&party->peers[i].log, from[i], link->which, &piece) &&
            piece.kind != MESSAGE_CHAT)
            urgent |= 1U << i;
    }
    peers = urgent ? urgent : peers;
    int first = seats_first(peers);
    FOR_EACH_SEAT (i, peers)
        if (party->peers[i].senders[link->which].due_us <
            party->peers[first].senders[link->which].due_us)
            first = i;
    return first;
}

bool gossip_compose(struct party *party, struct node_link *link, struct buffer *out)
{
    bool chat = false;
    unsigned due = 0, asked = 0, reported = 0;
    struct log_mark from[PARTY_MAX_PEERS];
    for (int i = 0; i < party->peer_count; i++) {
        /* A log that is nearly due is sent now, which saves a frame. */
        bool is_due = party->peers[i].senders[link->which].due_us <=
                      party->now_us + ACKNOWLEDGE_SLOTS * link->slot_us;
        unsigned bits = is_due ? neighbours_lacking(party, link, &party->peers[i], &from[i]) : 0;
        due |= bits ? 1U << i : 0;
        asked |= bits;
    }
    ping_put(party, link, out);

    /* Acknowledgements come first, as others retransmit until they have them. */
    FOR_EACH_SEAT (i, link->unacknowledged & ~due)
        reported |= (unsigned)put_status(party, link, &party->peers[i], out) << i;
    if (due && out->size + ASK_SIZE < out->capacity) {
        put_u8(out, ITEM_ASK);
        put_u8(out, asked);
        for (unsigned left = due; left;) {
            int i = next_to_send(party, link, left, from);
            left &= ~(1U << i);
            if (put_status(party, link, &party->peers[i], out))
                chat |= put_pieces(party, link, &party->peers[i], from[i], out);
        }
    }
    for (int step = 0; step < party->peer_count; step++) {
        int i = (int)((link->session.counter + (uint64_t)step) % (uint64_t)party->peer_count);
        if (!((due | reported) >> i & 1) && is_gossiped(party, &party->peers[i]))
            put_status(party, link, &party->peers[i], out);
    }
    if (!link->unacknowledged)
        link->acknowledge_us = PARTY_NEVER;
    link->gossiped_us = party->now_us;
    link->invite_unsent = false;
    return chat;
}

void gossip_put_quiet(uint32_t seconds, struct buffer *out)
{
    put_u8(out, ITEM_QUIET);
    put_varint(out, seconds);
}
