#include "core/net/host.h"

#include "core/net/guest.h"
#include "core/net/replica.h"
#include "core/net/sequencer.h"
#include "core/setup.h"

/* A host that is later than this lets the world's clock slip. */
#define MAX_CATCH_UP_US (250 * NET_MS)
/* How often turns in which nothing was done are sent. */
#define QUIET_TURNS_EVERY_US (45 * NET_MS)
#define HEARTBEAT_US (100 * NET_MS)
#define ROSTER_EVERY_US (200 * NET_MS)
#define VOTE_US (500 * NET_MS)

static void restart_clock(struct net *net)
{
    net->clock_offset_us = net_turn_us(net, net->log.session.run->turn) - net->now_us;
    net->prediction.turn = 0;
}

void host_begin(struct net *net)
{
    net_take_role(net, NET_HOSTING);
    net->is_survivor = false;
    net->host.disputed_since_us = NET_NEVER;
    net->host.roster++;
    net->guest.round_trip_us = 0;
    FOR_EACH_PEER (peer, &net->peers)
        peer->is_member = false;
    sequencer_begin(net);
    if (net->role != NET_HOSTING)
        return;
    restart_clock(net);
    if (net->has_lost_host && !net->log.has_ended)
        net_tell(net, (struct karst_net_event){.kind = KARST_NET_HOST_FOUND},
                 "You are the host now, and play goes on.");
    net->has_lost_host = false;
}

void host_drop_guest(struct net *net, struct net_peer *peer)
{
    net->host.roster += peer->is_member;
    peer->is_member = false;
}

/* ---- Sending --------------------------------------------------------------------------------- */

static void send_turns(struct net *net, struct net_peer *peer)
{
    uint8_t bytes[MESSAGE_MAX];
    struct buffer out = BUFFER(bytes);
    put_u8(&out, MESSAGE_TURNS);
    put_varint(&out, net->log.epoch);
    put_u8(&out, peer->guest.answers);
    put_fixed(&out, peer->guest.lag, 2);
    put_varint(&out, net->log.end);
    size_t size =
        (size_t)max64(0, min64(NET_MAX_LIVE, (int64_t)net->log.end - (int64_t)peer->guest.held));
    if (net_log_read(&net->log, net->log.end - size, bytes + out.size, size, &net->error) !=
        KARST_OK) {
        net_stop(net, KARST_SYSTEM);
        return;
    }
    out.size += size;
    peers_send(&net->peers, peer, &out, net->now_us);
    peer->guest.turns_sent_us = net->now_us;
}

static void serve_guests(struct net *net, bool has_closed_turn)
{
    int64_t every_us = !has_closed_turn     ? HEARTBEAT_US
                       : net->host.has_news ? 0
                                            : QUIET_TURNS_EVERY_US;
    net->host.has_news &= !has_closed_turn;
    FOR_EACH_PEER (peer, &net->peers) {
        struct net_guest *guest = &peer->guest;
        if (peer->is_member && net->now_us - guest->heard_us >= SILENCE_LIMIT_US)
            host_drop_guest(net, peer);
        if (!peer->is_member || net->role != NET_HOSTING)
            continue;
        if (net->now_us - guest->turns_sent_us >= every_us)
            send_turns(net, peer);
        net_wake_at(net, guest->turns_sent_us + HEARTBEAT_US);
        if (guest->roster != net->host.roster &&
            net_is_due(net, &guest->roster_sent_us, ROSTER_EVERY_US))
            net_send_status(net, peer, false);
    }
}

/* ---- Receiving ------------------------------------------------------------------------------- */

static void get_item(const struct net *net, struct cursor *in, struct net_item *item)
{
    uint8_t size = (uint8_t)get_varint(in, WIRE_CHAT);
    item->kind = size == WIRE_QUIT   ? NET_ITEM_QUIT
                 : size == WIRE_CHAT ? NET_ITEM_CHAT
                                     : NET_ITEM_INPUT;
    if (item->kind == NET_ITEM_CHAT)
        get_string(in, item->words, sizeof item->words);
    if (item->kind != NET_ITEM_INPUT)
        return;
    item->input.size = size;
    get_bytes(in, item->input.bytes, size);
    int64_t now = net->log.session.run->turn, turn = net_unwrap(get_fixed(in, 2), now);
    item->turn = (uint32_t)max64(0, min64(turn, now + net_game(net)->tick_hz));
}

/* A guest that holds the log beyond a seat's latest claim knows whether the seat is its own. */
static void take_items(struct net *net, const struct net_guest *guest, int number,
                       struct cursor *in)
{
    struct host_seat *seat = &net->host.seats[number];
    bool is_holder = seats_have(net->log.claimed, number) && !net_player_in(net, number) &&
                     guest->held >= net->log.seats[number].claimed_at;
    uint32_t first = (uint32_t)get_varint(in, INT32_MAX), count = get_u8(in);
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        struct net_item item = {0};
        get_item(net, in, &item);
        if (is_holder && !in->failed)
            queue_offer(&seat->queue, first + i, &item);
    }
    if (is_holder)
        seat->heard_us = net->now_us;
}

static void take_players(struct net *net, struct net_guest *guest, struct cursor *in)
{
    guest->answers &= ~(unsigned)TURNS_FULL;
    while (in->left > 0 && !in->failed && net->role == NET_HOSTING) {
        int seat = (int)get_varint(in, WIRE_WANTS_SEAT);
        if (seat != WIRE_WANTS_SEAT) {
            take_items(net, guest, seat, in);
            continue;
        }
        struct net_applicant applicant = {.token = get_u64(in)};
        applicant.former_token = get_u64(in);
        player_decode(in, &applicant.who);
        if (!in->failed && applicant.token && net->leaving_since_us == NET_NEVER &&
            !sequencer_seat(net, &applicant) && net_room(net) == 0)
            guest->answers |= TURNS_FULL;
    }
}

void host_take_inputs(struct net *net, struct net_peer *peer, struct cursor *in)
{
    uint64_t epoch = get_varint(in, INT64_MAX), held = get_varint(in, INT64_MAX);
    uint64_t stamp = get_fixed(in, 2);
    uint8_t roster = get_u8(in), flags = get_u8(in);
    bool is_new = !peer->is_member;
    if (in->failed)
        return;
    if (epoch != net->log.epoch || (is_new && net_member_count(net) > NET_MAX_GUESTS)) {
        net_send_status(net, peer, false);
        return;
    }
    struct net_guest *guest = &peer->guest;
    if (is_new) {
        peer->is_member = true;
        net->host.roster++;
        net->host.is_paused = false;
        *guest = (struct net_guest){.roster_sent_us = LONG_AGO};
    }
    guest->held = held;
    guest->flags = flags;
    guest->roster = is_new ? (uint8_t)(net->host.roster - 1) : roster;
    guest->heard_us = net->now_us;
    guest->lag = (uint16_t)(net_stamp(net->now_us + net->clock_offset_us) - stamp);
    if (flags & INPUTS_CAUGHT_UP)
        take_players(net, guest, in);
    if (is_new && net->role == NET_HOSTING)
        send_turns(net, peer);
}

/* ---- Disputes -------------------------------------------------------------------------------- */

/* Both sides agree with themselves, so they have different builds of the rules, and the majority
 * goes on. A newcomer has no vote, or it could end a world that it has never played in. */
static void settle_dispute(struct net *net)
{
    uint64_t disputed = UINT64_MAX;
    FOR_EACH_PEER (peer, &net->peers)
        if (peer->is_member && peer->guest.flags & INPUTS_DISSENT && peer->guest.held < disputed &&
            !(peer->guest.answers & (TURNS_OUTVOTED | TURNS_TIED)))
            disputed = peer->guest.held;
    if (disputed == UINT64_MAX) {
        net->host.disputed_since_us = NET_NEVER;
        return;
    }
    if (net->host.disputed_since_us == NET_NEVER && !replica_is_consistent(net))
        return;
    net->host.disputed_since_us = min64(net->host.disputed_since_us, net->now_us);

    int agreeing = 1, dissenting = 0, undecided = 0;
    FOR_EACH_PEER (peer, &net->peers) {
        const struct net_guest *guest = &peer->guest;
        if (peer->is_member && guest->flags & INPUTS_CAUGHT_UP)
            ++*(guest->held > disputed          ? &agreeing
                : guest->flags & INPUTS_DISSENT ? &dissenting
                                                : &undecided);
    }
    if (undecided > 0 && net->now_us - net->host.disputed_since_us < VOTE_US)
        return;
    if (dissenting > agreeing) {
        replica_diverge(net, "from that of most members");
        return;
    }
    FOR_EACH_PEER (peer, &net->peers)
        if (peer->is_member && peer->guest.flags & INPUTS_DISSENT && peer->guest.held == disputed)
            peer->guest.answers |=
                dissenting < agreeing && agreeing > 1 ? TURNS_OUTVOTED : TURNS_TIED;
    net->host.disputed_since_us = NET_NEVER;
}

/* ---- The clock ------------------------------------------------------------------------------- */

static bool close_due_turns(struct net *net)
{
    const struct run *run = net->log.session.run;
    uint32_t before = run->turn;
    if (net->host.is_paused)
        restart_clock(net);
    if (net->host.is_paused || net->host.has_finished)
        return false;
    net->clock_offset_us = min64(net->clock_offset_us,
                                 net_turn_us(net, run->turn + 1) + MAX_CATCH_UP_US - net->now_us);
    while (net->role == NET_HOSTING && !net->log.has_ended) {
        int64_t closes_us = net_turn_us(net, run->turn + 1) - net->clock_offset_us;
        if (closes_us > net->now_us) {
            net_wake_at(net, closes_us);
            break;
        }
        sequencer_close_turn(net);
    }
    return run->turn != before;
}

/* A host that stops first lets its guests have all of the log. One that has only just taken over an
 * ended world gives them time to come for it. */
static bool may_stop(const struct net *net)
{
    bool is_leaving = net->host.has_finished;
    if (is_leaving && net->now_us - net->leaving_since_us >= LEAVE_WITHIN_US)
        return true;
    FOR_EACH_PEER (peer, &net->peers)
        if (peer->is_member && peer->guest.held < net->log.end)
            return false;
    return is_leaving || (net->log.has_ended && (net->peers.count == 0 ||
                                                 net->now_us - net->role_since_us >= NET_SECOND));
}

/* The host, if any, to whose world this one gives way. */
static struct net_peer *lower_rival(struct net *net)
{
    struct net_peer *rival = NULL;
    FOR_EACH_PEER (peer, &net->peers) {
        const struct net_status *status = &peer->status;
        uint64_t id = rival ? rival->status.id : net->id;
        if (peer_is_fresh(net, peer) && status->role == NET_HOSTING &&
            status->world == net->world && !(status->flags & STATUS_HAS_ENDED) &&
            !peer->is_member &&
            (status->id < id || (status->id == id && peer->name < net->peers.name)))
            rival = peer;
    }
    return rival;
}

void host_update(struct net *net)
{
    bool is_playing = !net->log.has_ended && net->leaving_since_us == NET_NEVER;
    struct net_peer *rival = is_playing ? lower_rival(net) : NULL;
    if (rival && peer_is_in_touch(net, rival)) {
        guest_begin(net, rival, false);
        return;
    }
    if (net->config.options.send &&
        net_is_due(net, &net->polled_us, rival ? POLL_EVERY_US : ANNOUNCE_EVERY_US))
        net_poll_peers(net);
    if (is_playing && guest_note_room(net, sequencer_seat_own(net) || net_room(net) > 0))
        return;
    settle_dispute(net);
    if (net->role != NET_HOSTING)
        return;
    serve_guests(net, close_due_turns(net));
    if (may_stop(net))
        net_stop(net, KARST_OK);
}
