#include "core/net/guest.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/net/fetch.h"
#include "core/net/replica.h"
#include "core/setup.h"

#define REPEAT_AFTER_US (50 * NET_MS)
#define ACKNOWLEDGE_EVERY_US (100 * NET_MS)
#define CLOCK_STEP_US (500 * NET_MS) /* a greater change in the lag is believed at once */

enum {
    LAG_MEMORY = 16, /* samples */
    ITEM_ROOM = 2 + 2 + TEXT_MAX_CHAT,
    PLAYER_ROOM = 96, /* the most that a player takes, without its items */
    ID_SPREAD = 1 << 16,
};

/* Until then the others may not know of it, so it must not insist on its own log. */
static bool has_finished_joining(const struct net *net)
{
    return net->is_caught_up && (net->was_seated || !players_any(net->players));
}

void guest_seek(struct net *net, bool is_survivor)
{
    if (net->role == NET_HOSTING || net->now_us - net->guest.heard_us < DOUBT_AFTER_US) {
        net->guest.asking_since_us = net->now_us;
        FOR_EACH_PEER (peer, &net->peers)
            peer->status_us = min64(peer->status_us, net->now_us - FRESH_US);
    }
    net_take_role(net, NET_SEEKING);
    net->is_survivor = is_survivor && has_finished_joining(net);
    if (net->is_survivor && !net->has_lost_host && !net->log.has_ended)
        net_tell(net, (struct karst_net_event){.kind = KARST_NET_HOST_LOST},
                 "The host has gone. Choosing another.");
    net->has_lost_host |= net->is_survivor;
}

void guest_begin(struct net *net, struct net_peer *host, bool is_survivor)
{
    bool was_hosting = net->role == NET_HOSTING;
    int64_t since_us = net->role_since_us;
    net_take_role(net, NET_FOLLOWING);
    net->role_since_us = is_survivor ? since_us : net->now_us;
    net->is_survivor = is_survivor;
    net->guest = (struct net_following){net->now_us, LONG_AGO, net->guest.asking_since_us,
                                        net->guest.round_trip_us,
                                        .roster = (uint8_t)(host->status.roster - 1)};
    fetch_begin(net, host);
    FOR_EACH_PEER (peer, &net->peers)
        if (was_hosting && peer->is_member)
            net_send_status(net, peer, false);
    host->is_member = true;
}

bool guest_note_room(struct net *net, bool has_room)
{
    net->full_since_us = has_room ? NET_NEVER : min64(net->full_since_us, net->now_us);
    if (has_room || net->now_us - net->full_since_us < LOOK_FOR_US)
        return false;
    bool moves = net->config.options.world == 0 && !net->config.options.never_founds;
    bool is_news = net->role == NET_SEEKING && !net->was_turned_away;
    net->was_turned_away |= is_news;
    FOR_EACH_PLAYER (player, net->players) {
        moves &= player->seat < 0;
        is_news |= player->seat < 0 && !player->was_told_full;
        player->was_told_full |= player->seat < 0;
    }
    struct karst_net_event event = {.kind = KARST_NET_FULL};
    if (moves) {
        net_tell(net, event, "World %" PRIu32 " is full, so you are going to world %" PRIu32 ".",
                 net->world, net->world + 1);
        replica_abandon(net);
        net->world++;
        guest_seek(net, false);
    } else if (is_news) {
        net_tell(net, event, "World %" PRIu32 " is full. Wait for a seat, or choose another world.",
                 net->world);
    }
    return moves;
}

/* ---- What the host says ---------------------------------------------------------------------- */

/* The lead is the mean lag and a margin, so that most inputs come in time for their turn. */
static void take_lag(struct net *net, uint64_t low_bits)
{
    struct net_following *guest = &net->guest;
    int64_t confirmed_us = net_turn_us(net, net->log.session.run->turn) - net->now_us;
    int64_t lag_us = net_unwrap(low_bits, confirmed_us / NET_MS) * NET_MS;
    if (!guest->has_clock || llabs(lag_us - guest->mean_lag_us) > CLOCK_STEP_US) {
        guest->has_clock = true;
        guest->mean_lag_us = lag_us;
        guest->lag_spread_us = 5 * NET_MS;
        guest->round_trip_us = max64(0, lag_us - confirmed_us);
        net->prediction.turn = 0;
    }
    int64_t miss_us = lag_us - guest->mean_lag_us;
    guest->mean_lag_us += miss_us / LAG_MEMORY;
    guest->lag_spread_us += (llabs(miss_us) - guest->lag_spread_us) / LAG_MEMORY;
    guest->round_trip_us += (max64(0, lag_us - confirmed_us) - guest->round_trip_us) / LAG_MEMORY;
    net->clock_offset_us = guest->mean_lag_us + guest->lag_spread_us * 3 / 2 + NET_MS;
}

/* The host's log has proved to go on from ours. */
static void settle_in(struct net *net)
{
    if (net->id <= net->source->status.id)
        net->id = net->source->status.id + 1 + peers_draw(&net->peers) % ID_SPREAD;
    if (net->has_lost_host && !net->log.has_ended)
        net_tell(net, (struct karst_net_event){.kind = KARST_NET_HOST_FOUND}, "Play goes on.");
    net->has_lost_host = false;
}

void guest_take_turns(struct net *net, struct cursor *in, bool is_newest)
{
    uint64_t epoch = get_varint(in, INT64_MAX);
    unsigned flags = get_u8(in);
    uint64_t lag = get_fixed(in, 2), end = get_varint(in, INT64_MAX);
    /* A host's log is never empty, so a guest that has reached its end has a world. */
    if (in->failed || epoch != net->copy.epoch || end == 0 || in->left > end)
        return;
    net->guest.heard_us = net->now_us;
    bool was_verified = net->copy.is_verified;
    fetch_take(net, end - in->left, *in, end);
    net->guest.has_news |= net->copy.is_verified != was_verified;
    if (net->role != NET_FOLLOWING || !net->copy.is_verified)
        return;
    settle_in(net);
    if (net->guest.dissents && flags & (TURNS_OUTVOTED | TURNS_TIED)) {
        replica_diverge(net, flags & TURNS_TIED ? "from the host's, and neither had a majority"
                                                : "from that of most members");
    } else if (is_newest && net->log.end == end) {
        net->guest.has_news |= !net->is_caught_up || net->log.has_ended;
        replica_catch_up(net);
        take_lag(net, lag);
        guest_note_room(net, !(flags & TURNS_FULL));
    }
}

void guest_take_status(struct net *net, struct cursor *mentions)
{
    struct net_peer *host = net->source;
    const struct net_status *status = &host->status;
    if (status->role == NET_GONE && net->log.has_ended) {
        net_stop(net, KARST_OK);
    } else if (status->role != NET_HOSTING || status->epoch != net->copy.epoch ||
               status->world != net->world) {
        /* A host that has given way to another leads its guests there. */
        bool has_given_way = status->role == NET_FOLLOWING || status->role == NET_HOSTING;
        host->is_member = status->role != NET_GONE;
        guest_seek(net, !has_given_way);
    } else if (status->flags & STATUS_HAS_ROSTER) {
        struct net_mention mention;
        FOR_EACH_PEER (peer, &net->peers)
            peer->is_member = peer == host;
        while (mention_decode(mentions, &mention)) {
            struct net_peer *peer = peers_learn(&net->peers, &mention, net->now_us);
            if (peer)
                peer->is_member |= mention.is_member;
        }
        net->guest.roster = status->roster;
    }
}

/* ---- What we say ----------------------------------------------------------------------------- */

static void put_item(struct buffer *out, const struct net_item *item)
{
    if (item->kind == NET_ITEM_INPUT) {
        put_u8(out, item->input.size);
        put_bytes(out, item->input.bytes, item->input.size);
        put_fixed(out, item->turn, 2);
    } else if (item->kind == NET_ITEM_CHAT) {
        put_u8(out, WIRE_CHAT);
        put_string(out, item->words);
    } else {
        put_u8(out, WIRE_QUIT);
    }
}

/* `limit` leaves room for the players after this one. Its items that do not fit go next time. */
static void put_player(struct buffer *out, struct net_player *player, size_t limit)
{
    struct net_queue *queue = &player->queue;
    if (player->seat < 0) {
        put_u8(out, WIRE_WANTS_SEAT);
        put_u64(out, player->token);
        put_u64(out, player->former_token);
        player_encode(&player->who, out);
        return;
    }
    put_u8(out, (unsigned)player->seat);
    put_varint(out, queue->first);
    uint8_t *count = &out->data[out->size];
    put_u8(out, 0);
    for (; queue->first + *count < queue->end && out->size + ITEM_ROOM <= limit; ++*count)
        put_item(out, queue_item(queue, queue->first + *count));
}

static void send_inputs(struct net *net)
{
    uint8_t bytes[MESSAGE_MAX];
    struct buffer out = BUFFER(bytes);
    put_u8(&out, MESSAGE_INPUTS);
    put_varint(&out, net->copy.epoch);
    put_varint(&out, net->guest.dissents ? net->log.end : net->copy.held);
    put_fixed(&out, net_stamp(net->now_us), 2);
    put_u8(&out, net->guest.roster);
    put_u8(&out, (net->is_caught_up && net->copy.is_verified ? INPUTS_CAUGHT_UP : 0) |
                     (net->guest.dissents ? INPUTS_DISSENT : 0));
    FOR_EACH_PLAYER (player, net->players) {
        size_t later = (size_t)(net->players + NET_MAX_PLAYERS - 1 - player);
        if (net->is_caught_up && net->copy.is_verified)
            put_player(&out, player, MESSAGE_MAX - later * PLAYER_ROOM);
    }
    peers_send(&net->peers, net->source, &out, net->now_us);
}

void guest_update(struct net *net)
{
    struct net_following *guest = &net->guest;
    struct net_peer *host = net->source;
    fetch_update(net, NET_MAX_LIVE);
    if (net->role != NET_FOLLOWING)
        return;
    if (net->copy.has_forked && net->is_survivor) {
        int64_t since_us = net->role_since_us;
        host->has_forked = true;
        host->is_member = false;
        net_take_role(net, NET_SEEKING);
        net->role_since_us = since_us;
        return;
    }
    if (net->copy.has_forked) {
        replica_abandon(net);
        fetch_begin(net, host);
        guest->has_news = true;
    }

    int64_t silent_us = net->now_us - guest->heard_us;
    if (silent_us >= SILENCE_LIMIT_US) {
        host->is_member = false;
        guest_seek(net, true);
        return;
    }
    net_wake_at(net, guest->heard_us + SILENCE_LIMIT_US);
    if (silent_us < DOUBT_AFTER_US)
        guest->asking_since_us = net->now_us;
    else if (net_is_due(net, &net->polled_us, 3 * POLL_EVERY_US))
        net_poll_peers(net);

    /* News goes at once and again soon after, since a round trip is too long to wait for a loss. */
    if (guest->has_news) {
        guest->sent_us = net->now_us - (ACKNOWLEDGE_EVERY_US - REPEAT_AFTER_US);
        send_inputs(net);
    }
    guest->has_news = false;
    if (net_is_due(net, &guest->sent_us, ACKNOWLEDGE_EVERY_US))
        send_inputs(net);
}
