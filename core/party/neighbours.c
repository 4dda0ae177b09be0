/* Who is in earshot.
 *
 * The body of a greeting is a post frame's, after
 *
 *     u32   the id of the sender's log
 *     u8    a count, and for each session that it hears: u16 2 x its tag + 1 if that one has named
 *           the sender's in turn
 *
 * A session's tag is 15 bits of its salt. Being named shows that a neighbour hears us, and that it
 * is speaking now rather than being played back; until then nothing is taken from it but a wait. */
#include <string.h>

#include "core/party/node.h"

enum {
    PINGS = 3,
    PONG_SIZE = 6,
    ANSWER_SLOTS = 20,
    FLOOR_SLOTS = 3,
    FIRST_GAP_SLOTS = 50,
    LOSSY_PERCENT = 12,
    WIRE_BEACONS = 6
};

static unsigned tag_of(const struct seal_session *session)
{
    return (unsigned)load_fixed(session->salt + 1, 2) >> 1;
}

void earshot_open(struct party *party, struct link *link)
{

    uint8_t salt[SALT_SIZE];
    node_random(party, salt, sizeof salt);
    seal_begin(&link->session, party->config.key, salt);
    link->max_frame = PARTY_MAX_FRAME;
    link->slot_us = 20 * MILLISECOND_US;
    if (link->which == PARTY_RADIO)
        pace_open(party, link);
    link->greet_us = link->ping_us = link->pong_us = link->acknowledge_us = PARTY_NEVER;
    link->announce_us = link->resend_us = link->repair_us = PARTY_NEVER;
    link->piece_heard_us = LONG_AGO_US;
    earshot_raise(party, link);
}

static void greet_soon(struct party *party, struct link *link, int64_t from_us, int slots)
{
    int64_t span_us = link->which == PARTY_RADIO ? slots * link->slot_us : 0;
    link->floor.first_us = from_us + node_jitter_us(party, span_us);
    hasten(&link->greet_us, party->now_us);
    link->greet_gap_us = FIRST_GAP_SLOTS * link->slot_us;
}

void earshot_raise(struct party *party, struct link *link)
{
    link->up = true;
    greet_soon(party, link, party->now_us, 8);
}

/* Somebody has greeted knowing nobody. Hearing out all who answer saves telling each in turn. */
static void gather(struct party *party, struct link *link)
{
    if (link->which == PARTY_RADIO)
        link->gathered_us = party->now_us + (ANSWER_SLOTS + FLOOR_SLOTS) * link->slot_us;
}

static bool is_heard(const struct party *party, const struct neighbour *neighbour)
{
    return !neighbour->retired && node_recent(party, neighbour->heard_us);
}

bool earshot_reaches(const struct party *party, const struct neighbour *neighbour)
{
    return neighbour->proven && is_heard(party, neighbour);
}

const struct neighbour *earshot_find(const struct party *party, const struct link *link,
                                     uint32_t id)
{
    for (int i = 0; i < link->neighbour_count; i++)
        if (link->neighbours[i].id == id && is_heard(party, &link->neighbours[i]))
            return &link->neighbours[i];
    return NULL;
}

struct party_signal earshot_signal(const struct neighbour *neighbour)
{
    int64_t sent = (int64_t)(neighbour->session.counter - neighbour->first_counter);
    return (struct party_signal){.received = __builtin_popcountll(neighbour->arrivals),
                                 .sent = (int)least(sent, 64),
                                 .rssi_dbm = neighbour->rssi_dbm};
}

bool earshot_is_lossy(const struct party *party, const struct link *link)
{
    int sent = 0, lost = 0;
    for (int i = 0; i < link->neighbour_count; i++) {
        struct party_signal signal = earshot_signal(&link->neighbours[i]);
        if (is_heard(party, &link->neighbours[i])) {
            sent += signal.sent;
            lost += signal.sent - signal.received;
        }
    }
    return link->which == PARTY_RADIO && lost > 3 && 100 * lost > LOSSY_PERCENT * sent;
}

/* After each post frame the nodes have the floor in turn, with its sender last, each for long
 * enough to send a frame of some length. */
void earshot_take_place(struct link *link, int ahead, int count, int64_t end_us)
{
    link->floor = pace_rota(link, ahead * FLOOR_SLOTS, count * FLOOR_SLOTS, end_us);
}

/* The order is that of their ids; but after a greeting, when some may not know of others yet, it is
 * the order in which that named them. */
void earshot_pass_floor(struct party *party, struct link *link, uint32_t sender, int64_t end_us)
{
    int ahead = 0, count = 1;
    for (const struct peer *peer = party->peers + 1; peer < party->peers + party->peer_count;
         peer++)
        if (node_recent(party, peer->heard_us)) {
            ahead += peer->id - sender - 1 < party->peers[0].id - sender - 1;
            count++;
        }
    earshot_take_place(link, ahead, count, end_us);
}

/* ---- Receiving ------------------------------------------------------------------------------- */

static struct neighbour *admit(const struct party *party, struct link *link,
                               const struct seal_session *session, uint64_t counter)
{
    struct neighbour *place = &link->neighbours[0];
    if (link->neighbour_count < MAX_NEIGHBOURS) {
        place = &link->neighbours[link->neighbour_count++];
    } else {
        /* Greetings that are played back must not push out those who are really there. */
        for (struct neighbour *other = place; other < link->neighbours + MAX_NEIGHBOURS; other++) {
            int lead = earshot_reaches(party, place) - earshot_reaches(party, other);
            if (lead > 0 || (lead == 0 && other->heard_us < place->heard_us))
                place = other;
        }
    }
    *place = (struct neighbour){.session = *session, .first_counter = counter};
    return place;
}

static struct neighbour *open_frame(struct party *party, struct link *link,
                                    const struct envelope *envelope, uint8_t *room,
                                    struct cursor *body)
{
    bool known = false;
    for (int i = 0; i < link->neighbour_count; i++) {
        struct neighbour *neighbour = &link->neighbours[i];
        if (!envelope_fits(envelope, &neighbour->session))
            continue;
        if (envelope_open(envelope, &neighbour->session, party->game.id, room, body))
            return neighbour;
        known |= envelope->kind == FRAME_GREETING;
    }
    link->puzzled |= envelope->kind != FRAME_GREETING;
    if (envelope->kind != FRAME_GREETING || known || envelope_fits(envelope, &link->session)) {
        party->counts.noise++;
        return NULL;
    }

    struct seal_session session;
    seal_begin(&session, party->config.key, envelope->salt);
    if (!envelope_open(envelope, &session, NULL, room, body)) {
        party->counts.strangers++;
        return NULL;
    }
    link->greet_gap_us = FIRST_GAP_SLOTS * link->slot_us;
    return admit(party, link, &session, envelope->counter);
}

static void take_greeting(struct party *party, struct link *link, struct neighbour *from,
                          struct cursor *in)
{
    from->id = (uint32_t)get_fixed(in, 4);
    bool named = false, answered = false;
    int count = get_u8(in);
    /* Those whom it does not name come afterwards, with only chance to keep them apart. */
    earshot_take_place(link, count, 0, party->now_us);
    for (int ahead = 0; ahead < count; ahead++) {
        unsigned item = (unsigned)get_fixed(in, 2);
        if (item >> 1 == tag_of(&link->session) && !in->failed) {
            earshot_take_place(link, ahead, count + 1, party->now_us);
            named = true;
            answered |= item & 1;
        }
    }
    if (!named)
        greet_soon(party, link, link->floor.first_us, ANSWER_SLOTS);
    else if (!answered)
        hasten(&link->greet_us, most(party->now_us, link->gathered_us));
    if (count == 0)
        gather(party, link);
    if (!named || from->proven)
        return;
    from->proven = true;
    for (int i = 0; i < link->neighbour_count; i++)
        link->neighbours[i].retired |=
            &link->neighbours[i] != from && link->neighbours[i].id == from->id;
    post_welcome(party, link);
}

struct neighbour *earshot_receive(struct party *party, struct link *link,
                                  const struct envelope *envelope, uint8_t room[PARTY_MAX_FRAME],
                                  struct cursor *body)
{
    struct neighbour *from = open_frame(party, link, envelope, room, body);
    if (!from)
        return NULL;
    uint64_t step = envelope->counter + 1 - from->session.counter;
    from->arrivals = (step < 64 ? from->arrivals << step : 0) | 1;
    from->session.counter = envelope->counter + 1;
    from->heard_us = from->quiet_until_us = party->now_us;
    from->retired = false;
    if (envelope->kind == FRAME_GREETING)
        take_greeting(party, link, from, body);
    return from;
}

/* ---- Greeting -------------------------------------------------------------------------------- */

/* Whether somebody may be in earshot who cannot yet read us. */
static bool is_unsettled(const struct party *party, const struct link *link)
{
    bool company = false;
    for (int i = 0; i < link->neighbour_count; i++) {
        if (!is_heard(party, &link->neighbours[i]))
            continue;
        if (!link->neighbours[i].proven)
            return true;
        company = true;
    }
    for (int i = 1; i < party->peer_count && link->puzzled; i++) {
        const struct peer *peer = &party->peers[i];
        if (node_recent(party, peer->heard_us) && !earshot_find(party, link, peer->id))
            return true;
    }
    return !company;
}

/* Members of a game hear enough of each other, but those outside it cannot read its frames. */
static bool needs_beacons(const struct party *party)
{
    const struct party_game *game = &party->game.view;
    for (int i = 1; i < party->peer_count && party->phase != PARTY_LOBBY; i++) {
        const struct peer *peer = &party->peers[i];
        if (peer->shown && (peer->seat < 0 || !seats_have(game->members, peer->seat)))
            return true;
    }
    return party->phase == PARTY_LOBBY;
}

static int64_t beacon_gap_us(const struct party *party, const struct link *link)
{
    return party->beacon_us / (link->which == PARTY_WIRE ? WIRE_BEACONS : 1);
}

int64_t earshot_greeting_due_us(const struct party *party, const struct link *link)
{
    /* Up to half off, by the salt and the count, keeps nodes from falling into step. */
    int64_t percent =
        50 + (int64_t)(dice_scramble(tag_of(&link->session) + link->session.counter) % 51);
    int64_t due_us = least(link->greet_us, link->ping_us);
    if (link->greet_us == PARTY_NEVER && is_unsettled(party, link))
        hasten(&due_us, link->greeted_us + link->greet_gap_us / 100 * percent);
    if (link->greet_us == PARTY_NEVER && needs_beacons(party))
        hasten(&due_us, link->posted_us + beacon_gap_us(party, link) / 100 * percent);
    return due_us;
}

bool earshot_wants_greeting(const struct party *party, const struct link *link)
{
    return link->greet_us != PARTY_NEVER || earshot_greeting_due_us(party, link) <= party->now_us;
}

int earshot_put_greeting(struct party *party, struct link *link, struct buffer *out)
{
    put_fixed(out, party->peers[0].id, 4);
    size_t count_at = out->size;
    put_u8(out, 0);
    for (int i = 0; i < link->neighbour_count && out->size + 2 <= out->capacity; i++) {
        /* Going round, in case that they do not all fit. */
        const struct neighbour *neighbour =
            &link->neighbours[(link->session.counter + (uint64_t)i) %
                              (uint64_t)link->neighbour_count];
        if (is_heard(party, neighbour)) {
            put_fixed(out, tag_of(&neighbour->session) << 1 | neighbour->proven, 2);
            out->data[count_at]++;
        }
    }
    if (link->greet_us == PARTY_NEVER)
        link->greet_gap_us = least(link->greet_gap_us * 3 / 2, beacon_gap_us(party, link));
    link->greet_us = PARTY_NEVER;
    link->greeted_us = party->now_us;
    link->puzzled = false;
    if (out->data[count_at] == 0)
        gather(party, link);
    return out->data[count_at];
}

/* ---- Pings ----------------------------------------------------------------------------------- */

void party_ping(struct party *party, int64_t now_us)
{
    party->now_us = now_us;
    FOR_EACH_LINK (link, party) {
        link->ping_us = now_us;
        link->pings_left = PINGS;
        for (int i = 0; i < link->neighbour_count; i++)
            link->neighbours[i].ponged = false;
    }
    post_plan(party);
}

void earshot_put_pings(struct party *party, struct link *link, struct buffer *out)
{
    if (link->ping_us <= party->now_us) {
        if (out->size < out->capacity)
            put_u8(out, ITEM_PING);
        link->ping_us = --link->pings_left > 0 ? party->now_us + 40 * link->slot_us : PARTY_NEVER;
    }
    link->pong_us = PARTY_NEVER;
    for (int i = 0; i < link->neighbour_count; i++) {
        struct neighbour *neighbour = &link->neighbours[i];
        if (neighbour->pinged && out->size + PONG_SIZE > out->capacity) {
            link->pong_us = party->now_us;
        } else if (neighbour->pinged) {
            struct party_signal signal = earshot_signal(neighbour);
            put_u8(out, ITEM_PONG);
            put_fixed(out, tag_of(&neighbour->session), 2);
            put_u8(out, (unsigned)signal.received);
            put_u8(out, (unsigned)signal.sent);
            put_u8(out, (unsigned)least(most(-signal.rssi_dbm, 0), UINT8_MAX));
            neighbour->pinged = false;
        }
    }
}

void earshot_take_ping(struct party *party, struct link *link, struct neighbour *from)
{
    from->pinged = true;
    hasten(&link->pong_us, party->now_us);
}

void earshot_take_pong(struct party *party, struct link *link, struct neighbour *from,
                       struct cursor *in)
{
    unsigned tag = (unsigned)get_fixed(in, 2);
    struct party_signal signal = {.received = get_u8(in)};
    signal.sent = get_u8(in);
    signal.rssi_dbm = -get_u8(in);
    if (in->failed || tag != tag_of(&link->session) || from->ponged ||
        signal.received > signal.sent)
        return;
    from->outward = signal;
    from->ponged = true;
    node_tell_of(party, post_find(party, from->id), (struct party_news){.kind = NEWS_PONG});

    for (int i = 0; i < link->neighbour_count; i++)
        if (is_heard(party, &link->neighbours[i]) && !link->neighbours[i].ponged)
            return;
    link->ping_us = PARTY_NEVER;
}
