#include "core/party/neighbours.h"

#include "core/party/send_schedule.h"

enum { MOST_ANSWER_SLOTS = 20, FEWEST_ANSWER_SLOTS = 6, LOSSY_PERCENT = 12, WIRE_BEACONS = 6 };

/* An answer to a greeting, a card, an acknowledgement, and one more in case of loss. */
enum { CONTACT_FRAMES = 4 };

#define ANSWER_WINDOW_US (4 * SECOND_US)

/* Answers to a greeting come at random within this many slots, which is fewer on a slow link. */
static int answer_slots(const struct node_link *link)
{
    return (int)min64(max64(ANSWER_WINDOW_US / link->slot_us, FEWEST_ANSWER_SLOTS),
                      MOST_ANSWER_SLOTS);
}

static int64_t first_gap_us(const struct node_link *link)
{
    return answer_slots(link) * link->slot_us * 5 / 2;
}

void neighbours_open(struct party *party, struct node_link *link)
{
    uint8_t salt[SALT_SIZE];
    node_random(party, salt, sizeof salt);
    seal_begin(&link->session, party->config.key, salt);
    link->max_frame = PARTY_MAX_FRAME;
    link->slot_us = 20 * MILLISECOND_US;
    link->keep_alive_us = party_beacon_us(NULL);
    if (link->which == PARTY_RADIO)
        schedule_open(party, link);
    link->greet_us = link->ping_us = link->pong_us = link->acknowledge_us = PARTY_NEVER;
    link->announce_us = link->resend_us = link->repair_us = PARTY_NEVER;
    link->piece_heard_us = LONG_AGO_US;
    neighbours_link_up(party, link);
}

static void greet_soon(struct party *party, struct node_link *link, int64_t from_us, int slots)
{
    int64_t span_us = link->which == PARTY_RADIO ? slots * link->slot_us : 0;
    int64_t delay_us = node_jitter_us(party, span_us);
    /* In a window of few slots, whole slots halve the chance of a collision. */
    if (answer_slots(link) < MOST_ANSWER_SLOTS)
        delay_us -= delay_us % link->slot_us;
    link->gossip_slots.first_us = from_us + delay_us;
    lower_to(&link->greet_us, party->now_us);
    link->greet_gap_us = first_gap_us(link);
}

void neighbours_link_up(struct party *party, struct node_link *link)
{
    link->up = true;
    greet_soon(party, link, party->now_us, 8);
}

/* A greeting named nobody, so all will answer it. Waiting for them saves greeting each in turn. */
static void await_answers(struct party *party, struct node_link *link)
{
    if (link->which == PARTY_RADIO)
        link->answers_end_us = party->now_us + (answer_slots(link) + GOSSIP_SLOTS) * link->slot_us;
}

const struct neighbour *neighbours_find(const struct party *party, const struct node_link *link,
                                        uint32_t id)
{
    for (int i = 0; i < link->neighbour_count; i++)
        if (link->neighbours[i].id == id && neighbour_is_heard(party, &link->neighbours[i]))
            return &link->neighbours[i];
    return NULL;
}

unsigned neighbours_seats(const struct party *party, enum party_link which)
{
    const struct node_link *link = &party->links[which];
    unsigned seats = 0;
    for (int i = 0; i < link->neighbour_count; i++)
        for (const struct known_node *peer = party->peers; peer < party->peers + party->peer_count;
             peer++)
            if (peer->id == link->neighbours[i].id && peer->seat >= 0)
                seats |= seat_bit(peer->seat);
    return seats;
}

struct party_signal neighbour_signal(const struct neighbour *neighbour)
{
    int64_t sent = (int64_t)(neighbour->session.counter - neighbour->first_counter);
    return (struct party_signal){.received = __builtin_popcountll(neighbour->arrivals),
                                 .sent = (int)min64(sent, 64),
                                 .rssi_dbm = neighbour->rssi_dbm};
}

bool neighbours_are_lossy(const struct party *party, const struct node_link *link)
{
    int sent = 0, lost = 0;
    for (int i = 0; i < link->neighbour_count; i++) {
        struct party_signal signal = neighbour_signal(&link->neighbours[i]);
        if (neighbour_is_heard(party, &link->neighbours[i])) {
            sent += signal.sent;
            lost += signal.sent - signal.received;
        }
    }
    return link->which == PARTY_RADIO && lost > 3 && 100 * lost > LOSSY_PERCENT * sent;
}

/* ---- Receiving ------------------------------------------------------------------------------- */

static struct neighbour *admit(const struct party *party, struct node_link *link,
                               const struct seal_session *session, uint64_t counter)
{
    struct neighbour *slot = &link->neighbours[0];
    if (link->neighbour_count < MAX_NEIGHBOURS) {
        slot = &link->neighbours[link->neighbour_count++];
    } else {
        /* A replay attack must not evict the neighbours that are really there. */
        for (struct neighbour *other = slot; other < link->neighbours + MAX_NEIGHBOURS; other++) {
            int lead = neighbour_hears_us(party, slot) - neighbour_hears_us(party, other);
            if (lead > 0 || (lead == 0 && other->heard_us < slot->heard_us))
                slot = other;
        }
    }
    *slot = (struct neighbour){.session = *session, .first_counter = counter};
    return slot;
}

static struct neighbour *open_frame(struct party *party, struct node_link *link,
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
    link->heard_unknown |= envelope->kind != FRAME_GREETING;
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
    link->greet_gap_us = first_gap_us(link);
    link->contact_frames = party->phase == PARTY_LOBBY ? CONTACT_FRAMES : 0;
    return admit(party, link, &session, envelope->counter);
}

struct neighbour *neighbours_receive(struct party *party, struct node_link *link,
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
    return from;
}

/* ---- Greeting -------------------------------------------------------------------------------- */

bool greeting_take(struct party *party, struct node_link *link, struct neighbour *from,
                   struct cursor *in)
{
    from->id = (uint32_t)get_fixed(in, 4);
    bool named = false, answered = true;
    int count = get_u8(in);
    /* Nodes that it does not name send after those that it does, at random times. */
    schedule_gossip_slot(link, count, 0, party->now_us);
    for (int ahead = 0; ahead < count; ahead++) {
        unsigned item = (unsigned)get_fixed(in, 2);
        if (item >> 1 == seal_tag(&link->session) && !in->failed) {
            schedule_gossip_slot(link, ahead, count + 1, party->now_us);
            named = true;
            answered &= item & 1; /* another session may share our tag */
        }
    }
    if (!named)
        greet_soon(party, link, link->gossip_slots.first_us, answer_slots(link));
    else if (!answered)
        lower_to(&link->greet_us, max64(party->now_us, link->answers_end_us));
    if (count == 0)
        await_answers(party, link);
    if (!named || from->proven)
        return false;
    from->proven = true;
    for (int i = 0; i < link->neighbour_count; i++)
        link->neighbours[i].retired |=
            &link->neighbours[i] != from && link->neighbours[i].id == from->id;
    return true;
}

/* Whether there has long been no word of some member, even through others. */
static bool misses_a_member(const struct party *party)
{
    const struct party_game *game = &party->game.view;
    FOR_EACH_SEAT (seat, party->phase != PARTY_LOBBY ? game->members & ~game->leavers : 0)
        if (seat != game->seat && !node_recent(party, game->heard_us[seat]))
            return true;
    return false;
}

/* Whether a node in range may be unable to decrypt our frames. */
static bool is_unsettled(const struct party *party, const struct node_link *link)
{
    bool company = false;
    for (int i = 0; i < link->neighbour_count; i++) {
        if (!neighbour_is_heard(party, &link->neighbours[i]))
            continue;
        if (!link->neighbours[i].proven)
            return true;
        company = true;
    }
    for (int i = 1; i < party->peer_count && link->heard_unknown; i++) {
        const struct known_node *peer = &party->peers[i];
        if (node_recent(party, peer->heard_us) && !neighbours_find(party, link, peer->id))
            return true;
    }
    return !company || (link->heard_unknown && misses_a_member(party));
}

/* Turn frames keep the members present to each other, but other nodes cannot decrypt them. */
static bool needs_beacons(const struct party *party)
{
    const struct party_game *game = &party->game.view;
    for (int i = 1; i < party->peer_count && party->phase != PARTY_LOBBY; i++) {
        const struct known_node *peer = &party->peers[i];
        if (peer->shown && (peer->seat < 0 || !seats_have(game->members, peer->seat)))
            return true;
    }
    return party->phase == PARTY_LOBBY;
}

static int64_t beacon_gap_us(const struct node_link *link)
{
    return link->keep_alive_us / (link->which == PARTY_WIRE ? WIRE_BEACONS : 1);
}

static int64_t frame_random(const struct node_link *link, int bound)
{
    return (int64_t)(karst_dice_scramble(seal_tag(&link->session) + link->session.counter) % bound);
}

int64_t neighbours_scatter_us(const struct node_link *link)
{
    return frame_random(link, answer_slots(link)) * link->slot_us;
}

int64_t greeting_due_us(const struct party *party, const struct node_link *link)
{
    /* Shortening the gap by up to half, at random, keeps nodes from sending in step. */
    int64_t percent = 50 + frame_random(link, 51);
    int64_t due_us = min64(link->greet_us, link->ping_us);
    if (link->greet_us == PARTY_NEVER && is_unsettled(party, link))
        lower_to(&due_us, link->greeted_us + link->greet_gap_us / 100 * percent);
    if (link->greet_us == PARTY_NEVER && (needs_beacons(party) || node_time_scale(party, link) > 1))
        lower_to(&due_us, link->gossiped_us + beacon_gap_us(link) / 100 * percent);
    return due_us;
}

bool greeting_is_wanted(const struct party *party, const struct node_link *link)
{
    return link->greet_us != PARTY_NEVER || greeting_due_us(party, link) <= party->now_us;
}

int greeting_put(struct party *party, struct node_link *link, struct buffer *out)
{
    put_fixed(out, party->peers[0].id, 4);
    size_t count_at = out->size;
    put_u8(out, 0);
    for (int i = 0; i < link->neighbour_count && out->size + 2 <= out->capacity; i++) {
        /* The list starts somewhere else each time, in case it does not all fit. */
        const struct neighbour *neighbour =
            &link->neighbours[(link->session.counter + (uint64_t)i) %
                              (uint64_t)link->neighbour_count];
        if (neighbour_is_heard(party, neighbour)) {
            put_fixed(out, seal_tag(&neighbour->session) << 1 | neighbour->proven, 2);
            out->data[count_at]++;
        }
    }
    if (link->greet_us == PARTY_NEVER)
        link->greet_gap_us = min64(link->greet_gap_us * 3 / 2, beacon_gap_us(link));
    link->greet_us = PARTY_NEVER;
    link->greeted_us = party->now_us;
    link->heard_unknown = false;
    if (out->data[count_at] == 0)
        await_answers(party, link);
    return out->data[count_at];
}
