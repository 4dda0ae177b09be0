#include "sim/net/bugs.h"

#include "core/net/replica.h"

enum { LEAK_BYTES = 1 << 20 };

#define SLOW_GUEST_US (200 * NET_MS)

bool bug_fires(struct net_sim *sim, enum violation violation)
{
    FOR_EACH_FAULT (fault, sim) {
        if (fault->kind == FAULT_BUG && fault->value == violation && sim_is_active(sim, fault)) {
            sim_fire(sim, fault);
            return true;
        }
    }
    return false;
}

/* Whoever hosts waits for node 1 whenever that is slow. */
static void wait_for_guest(struct sim_member *host)
{
    struct net *net = host->net;
    FOR_EACH_PEER (peer, &net->peers)
        if (peer->is_member && peer->address.bytes[0] == BUGGY_NODE &&
            net->now_us - peer->guest.heard_us > SLOW_GUEST_US &&
            bug_fires(host->sim, VIOLATION_DELAY))
            net->clock_offset_us = net_turn_us(net, net->log.session.run->turn) - net->now_us;
}

/* These strike once, when it is playing as a guest. */
static bool strike_once(struct sim_member *member)
{
    struct net *net = member->net;
    struct net_queue *queue = &net->players[0].queue;
    if (bug_fires(member->sim, VIOLATION_DISAGREEMENT)) {
        for (int idle_turns = 0; idle_turns < 2; idle_turns++)
            replica_append(net, NULL, 0);
        return true;
    }
    if (bug_fires(member->sim, VIOLATION_FALSE_ALARM)) {
        net->log.check++;
        return true;
    }
    if (!queue_head(queue) || !bug_fires(member->sim, VIOLATION_INPUT))
        return false;
    queue_offer(queue, queue->end, queue_item(queue, queue->end - 1));
    return true;
}

void bugs_act(struct sim_member *member)
{
    struct net *net = member->net;
    if (net->role == NET_HOSTING)
        wait_for_guest(member);
    if (member->node != BUGGY_NODE || !net->is_caught_up)
        return;
    if (net->role == NET_FOLLOWING && net_seat(net, 0) >= 0 && !member->life.has_planted)
        member->life.has_planted = strike_once(member);
    FOR_EACH_PEER (peer, &net->peers) {
        /* It goes on from its own log, whoever has a longer. */
        if (net->role == NET_SEEKING && bug_fires(member->sim, VIOLATION_LOST_TURN))
            peer->has_forked = true;
        /* Once it hosts it takes no notice of other hosts. */
        if (net->role == NET_HOSTING && !peer->is_member && bug_fires(member->sim, VIOLATION_SPLIT))
            peer->was_reported = true;
    }
    if (member->spool.tail.capacity < (size_t)16 * LEAK_BYTES &&
        bug_fires(member->sim, VIOLATION_MEMORY))
        buffer_reserve(&member->spool.tail, member->spool.tail.capacity + LEAK_BYTES);
}
