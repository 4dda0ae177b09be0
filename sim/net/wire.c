#include "sim/net/wire.h"

#include <stdlib.h>
#include <string.h>

enum { HEADERS_SIZE = 28 }; /* of IPv4 and UDP */

#define FADE_US (400 * NET_MS)
#define REORDER_US (200 * NET_MS)
#define ECHO_US (5 * NET_SECOND)
#define UPLINK_QUEUE_US NET_SECOND

static bool comes_first(const struct sim_datagram *a, const struct sim_datagram *b)
{
    return a->at_us != b->at_us ? a->at_us < b->at_us : a->order < b->order;
}

static void post(struct net_sim *sim, struct sim_datagram datagram, const void *bytes)
{
    datagram.order = sim->sent++;
    datagram.bytes = malloc(datagram.size + 1U);
    if (!datagram.bytes || !buffer_reserve(&sim->mail, sizeof datagram)) {
        free(datagram.bytes);
        sim_check(sim, fail_memory(sim->error));
        return;
    }
    memcpy(datagram.bytes, bytes, datagram.size);
    struct sim_datagram *heap = (struct sim_datagram *)sim->mail.data;
    size_t at = sim->mail.size / sizeof datagram;
    sim->mail.size += sizeof datagram;
    for (; at > 0 && comes_first(&datagram, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = datagram;
}

int64_t wire_next_us(const struct net_sim *sim)
{
    return sim->mail.size ? ((const struct sim_datagram *)sim->mail.data)->at_us : NET_NEVER;
}

struct sim_datagram wire_take(struct net_sim *sim)
{
    struct sim_datagram *heap = (struct sim_datagram *)sim->mail.data, first = heap[0];
    size_t count = (sim->mail.size -= sizeof first) / sizeof first, at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && comes_first(&heap[child + 1], &heap[child]);
        if (comes_first(&heap[count], &heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return first;
}

void wire_discard(struct buffer *datagrams)
{
    const struct sim_datagram *all = (const struct sim_datagram *)datagrams->data;
    for (size_t i = 0; i < datagrams->size / sizeof *all; i++)
        free(all[i].bytes);
    datagrams->size = 0;
}

/* ---- Faults ---------------------------------------------------------------------------------- */

static bool is_faded(const struct net_sim *sim, const struct fault *fault, int from, int to)
{
    uint64_t pair = (uint64_t)(min64(from, to) * SIM_MAX_NODES + max64(from, to));
    uint64_t spell = karst_dice_scramble(karst_dice_scramble(sim->seed + pair) +
                                         (uint64_t)(sim->now_us / FADE_US));
    return (int64_t)(spell % PER_MILLION) < fault->value;
}

/* An eavesdropper plays it back later, whole or damaged, and perhaps from an address of its own. */
static void play_back(struct net_sim *sim, struct sim_datagram datagram, const uint8_t *bytes,
                      bool is_damaged)
{
    uint8_t copy[KARST_MAX_DATAGRAM];
    memcpy(copy, bytes, datagram.size);
    if (is_damaged && sim_chance(sim, PER_MILLION / 2)) {
        datagram.size = (uint16_t)dice_between(&sim->dice, 0, datagram.size - 1);
    } else if (is_damaged) {
        int64_t bit = dice_between(&sim->dice, 0, 8 * datagram.size - 1);
        copy[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    datagram.at_us += dice_between(&sim->dice, 1, ECHO_US);
    datagram.from = sim_chance(sim, PER_MILLION / 2) ? SIM_STRANGER : datagram.from;
    post(sim, datagram, copy);
}

static void carry(struct net_sim *sim, struct sim_datagram datagram, const uint8_t *bytes)
{
    const struct scenario *scenario = &sim->scenario;
    const struct fault *barrier = sim_barrier(sim, datagram.from, datagram.to);
    sim->members[datagram.to].life.bytes += datagram.size + HEADERS_SIZE;
    if (barrier) {
        sim_fire(sim, barrier);
        return;
    }
    bool is_lost = sim_chance(sim, scenario->loss);
    datagram.at_us += max64(1, scenario->latency_us + dice_between(&sim->dice, -scenario->jitter_us,
                                                                   scenario->jitter_us));
    FOR_EACH_FAULT (fault, sim) {
        bool is_by_chance = fault->kind == FAULT_LOSS || fault->kind == FAULT_ECHO ||
                            fault->kind == FAULT_NOISE || fault->kind == FAULT_REORDER;
        if (!sim_is_active(sim, fault) ||
            !(is_by_chance ? sim_chance(sim, fault->value)
              : fault->kind == FAULT_FADE
                  ? is_faded(sim, fault, datagram.from, datagram.to)
                  : fault->kind == FAULT_SPIKE &&
                        (fault->node == datagram.from || fault->node == datagram.to)))
            continue;
        sim_fire(sim, fault);
        if (fault->kind == FAULT_SPIKE)
            datagram.at_us += fault->value * NET_MS;
        else if (fault->kind == FAULT_REORDER)
            datagram.at_us += dice_between(&sim->dice, 1, REORDER_US);
        else if (fault->kind == FAULT_ECHO || fault->kind == FAULT_NOISE)
            play_back(sim, datagram, bytes, fault->kind == FAULT_NOISE);
        else
            is_lost = true;
    }
    if (!is_lost)
        post(sim, datagram, bytes);
}

void wire_send(void *context, const struct karst_address *to, const void *bytes, size_t size)
{
    struct sim_member *member = context;
    struct net_sim *sim = member->sim;
    struct sim_datagram datagram = {sim->now_us, .from = (uint8_t)member->node,
                                    .size = (uint16_t)size};
    const struct fault *narrow = sim_fault_on(sim, FAULT_NARROW, member->node);
    sim->result->frames++;
    member->life.bytes += (int64_t)size + HEADERS_SIZE;
    if (narrow) {
        sim_fire(sim, narrow);
        if (member->uplink_free_us > sim->now_us + UPLINK_QUEUE_US)
            return;
        datagram.at_us = member->uplink_free_us =
            max64(member->uplink_free_us, sim->now_us) +
            ((int64_t)size + HEADERS_SIZE) * 8 * NET_MS / narrow->value;
    }
    for (datagram.to = 0; datagram.to < sim->node_count; datagram.to++)
        if (to->bytes[0] == datagram.to ||
            (to->bytes[0] == SIM_EVERYBODY && datagram.to != datagram.from))
            carry(sim, datagram, bytes);
}
