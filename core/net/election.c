#include "core/net/election.h"

#include "core/net/fetch.h"
#include "core/net/guest.h"
#include "core/net/host.h"

/* A peer that still follows a host will soon lose it too, or else can lead us to it. */
#define FOLLOWERS_WAIT_US (4500 * NET_MS)

static bool is_of_our_world(const struct net *net, const struct net_peer *peer, enum net_role role)
{
    return peer_is_fresh(net, peer) && peer->status.role == role &&
           peer->status.world == net->world;
}

/* An ended world is followed only to get the rest of its log. */
static bool must_go_on_from_ours(const struct net *net, const struct net_peer *host)
{
    return net->is_survivor || host->status.flags & STATUS_HAS_ENDED;
}

static struct net_peer *best_host(struct net *net)
{
    struct net_peer *best = NULL;
    FOR_EACH_PEER (peer, &net->peers)
        if (is_of_our_world(net, peer, NET_HOSTING) && peer_is_in_touch(net, peer) &&
            !(must_go_on_from_ours(net, peer) && (peer->has_forked || net->log.end == 0)) &&
            (!best || peer->status.id < best->status.id))
            best = peer;
    return best;
}

/* A member that has a log may still have a seat, so it finds out by following. */
static bool has_room_for_us(const struct net *net, const struct net_peer *host)
{
    bool wants_seat = false;
    FOR_EACH_PLAYER (player, net->players)
        wants_seat |= !player->was_told_full || net->config.options.world == 0;
    return !(host->status.flags & STATUS_IS_CROWDED) &&
           (host->status.room > 0 || !wants_seat || net->log.end > 0);
}

static bool must_wait(const struct net *net)
{
    int64_t sought_us = net->now_us - net->role_since_us;
    int64_t asked_us = net->now_us - net->guest.asking_since_us;
    /* A member that joined just before the host went may not be on our roster. */
    bool has_asked = net->is_survivor ? asked_us >= 2 * (POLL_EVERY_US + net->guest.round_trip_us)
                                      : sought_us >= LOOK_FOR_US;
    if (!has_asked && net->config.options.send)
        return true;
    FOR_EACH_PEER (peer, &net->peers) {
        bool is_unheard =
            peer->is_member && peer->status.role != NET_GONE && !peer_is_in_touch(net, peer);
        bool has_host = is_of_our_world(net, peer, NET_FOLLOWING) ||
                        (is_of_our_world(net, peer, NET_HOSTING) && !peer->has_forked &&
                         !(peer->status.flags & STATUS_HAS_ENDED));
        if ((is_unheard && asked_us < FRESH_US + 4 * net->guest.round_trip_us) ||
            (has_host && sought_us < FOLLOWERS_WAIT_US))
            return true;
    }
    return false;
}

static bool comes_before_us(const struct net *net, const struct net_peer *peer)
{
    const struct net_status *status = &peer->status;
    bool is_survivor = status->flags & STATUS_IS_SURVIVOR;
    if (status->flags & STATUS_CANNOT_HOST)
        return false;
    if (is_survivor != net->is_survivor)
        return is_survivor;
    return status->id < net->id || (status->id == net->id && peer->name < net->peers.name);
}

/* Gives false if another seeker is to host. Otherwise `longest` is one with more of the log. */
static bool is_chosen(struct net *net, struct net_peer **longest)
{
    *longest = NULL;
    FOR_EACH_PEER (peer, &net->peers) {
        if (!is_of_our_world(net, peer, NET_SEEKING) || !peer_is_in_touch(net, peer))
            continue;
        if (comes_before_us(net, peer))
            return false;
        if (!peer->has_forked &&
            peer->status.end > (*longest ? (*longest)->status.end : net->log.end))
            *longest = peer;
    }
    return !net->config.options.never_founds || net->log.end > 0;
}

static void copy_longest(struct net *net, struct net_peer *longest)
{
    if (net->source != longest || net->copy.epoch != longest->status.epoch)
        fetch_begin(net, longest);
    net->copy.source_end = longest->status.end;
    fetch_update(net, 0);
    longest->has_forked |= net->copy.has_forked || net->guest.dissents;
    if (longest->has_forked || net->log.end >= longest->status.end)
        net_wake_at(net, net->now_us);
}

void election_update(struct net *net)
{
    if (net->config.options.send && net_is_due(net, &net->polled_us, POLL_EVERY_US))
        net_poll_peers(net);
    struct net_peer *host = best_host(net), *longest;
    if (host) {
        /* Room is asked about again, since a player who is told to wait follows meanwhile. */
        if (!guest_note_room(net, has_room_for_us(net, host)) && has_room_for_us(net, host))
            guest_begin(net, host, must_go_on_from_ours(net, host));
    } else if (must_wait(net) || !is_chosen(net, &longest)) {
        return;
    } else if (longest) {
        copy_longest(net, longest);
    } else {
        host_begin(net);
    }
}
