#include "sim/network/packets.h"

#include <string.h>

#include "sim/network/invariants.h"

enum { ECHO_S = 120, WIRE_MS = 15 };

static struct sim_packet *make_packet(struct world *world, int from,
                                      const struct party_frame *frame)
{
    struct sim_packet *packet =
        (struct sim_packet *)buffer_reserve(&world->packets, sizeof *packet);
    if (!packet) {
        world_check(world, fail_memory(world->error));
        return NULL;
    }
    world->packets.size += sizeof *packet;
    packet->order = world->packets_made++;
    packet->from = from;
    memcpy(&packet->frame, frame, offsetof(struct party_frame, bytes) + frame->size);
    return packet;
}

static struct backoff backoff_of(const struct world *world, int from, bool was_busy)
{
    struct contention contention = channel_contention(&world->channel, from, world->now_us);
    contention.was_busy = was_busy;
    return radio_backoff(&world->scenario.radio, contention);
}

static int64_t backoff_us(struct world *world, int from, bool was_busy)
{
    struct backoff backoff = backoff_of(world, from, was_busy);
    return backoff.most ? dice_between(&world->dice, backoff.least, backoff.most) * backoff.slot_us
                        : 0;
}

void packet_send(struct world *world, int from, const struct party_frame *frame)
{
    struct sim_packet *packet = make_packet(world, from, frame);
    if (!packet)
        return;
    if (frame->link == PARTY_RADIO) {
        packet->stage = PACKET_QUEUED;
        packet->due_us =
            world->now_us + module_serial_us(frame->size) + backoff_us(world, from, false);
        return;
    }
    packet->stage = PACKET_ARRIVING;
    packet->due_us = world->now_us + WIRE_MS * MILLISECOND_US;
    packet->to = 0;
    for (int to = 0; to < world->players; to++)
        if ((from == 0) != (to == 0) && world_has_link(world, to, PARTY_WIRE)) {
            world_fire_between(world, from, to);
            packet->to |= world_is_cut(world, from, to) ? 0 : seat_bit(to);
        }
}

void packet_transmit(struct world *world, struct sim_packet *packet)
{
    const struct radio *radio = &world->scenario.radio;
    struct channel *channel = &world->channel;
    const struct channel_node *own = &channel->nodes[packet->from];
    int64_t rested_us = own->end_us + radio_rest_us(radio, own->end_us - own->start_us);
    if (seats_have(channel->sending, packet->from) || rested_us > world->now_us) {
        packet->due_us = rested_us + 1;
        if (!radio_sends_back_to_back(radio))
            packet->due_us += backoff_us(world, packet->from, false);
        return;
    }
    int64_t free_us = channel_free_at(channel, packet->from, world->now_us);
    if (free_us > world->now_us && backoff_of(world, packet->from, true).slot_us) {
        packet->due_us = free_us + backoff_us(world, packet->from, true);
        return;
    }
    int64_t airtime_us = radio_airtime_us(radio, packet->frame.size);
    channel_send(channel, packet->from, world->now_us, airtime_us);
    packet->stage = PACKET_ON_AIR;
    packet->due_us = world->now_us + airtime_us;
}

/* Ends a packet, and gives the nodes that received it. */
static unsigned finish(struct world *world, int from)
{
    struct channel *channel = &world->channel;
    uint64_t lost = channel->counts.lost, faded = channel->counts.faded;
    unsigned heard = channel_finish(channel, from);
    if (!(world->active & world->result->unfired))
        return heard;
    if (channel->counts.lost > lost)
        world_fire(world, FAULT_LOSS, -1);
    if (channel->counts.faded > faded)
        world_fire(world, FAULT_FADE, -1);
    if (from >= world->players)
        world_fire(world, FAULT_RIVALS, -1);
    for (int to = 0; to < world->node_count; to++)
        if (world_has_link(world, to, PARTY_RADIO)) {
            world_fire(world, FAULT_FAR, to);
            world_fire_between(world, from, to);
        }
    return heard;
}

void packet_land(struct world *world, struct sim_packet *packet)
{
    const struct channel_node *sender = &world->channel.nodes[packet->from];
    struct envelope envelope = {0};
    envelope_read(&envelope, packet->frame.bytes, packet->frame.size);
    packet->to = finish(world, packet->from);
    packet->stage = PACKET_ARRIVING;
    packet->due_us = world->now_us + module_serial_us(packet->frame.size);

    unsigned meant = seats_below(world->players) & ~seat_bit(packet->from) & ~sender->cut;
    struct transmission transmission = {packet->from, sender->start_us,
                                        sender->end_us - sender->start_us, envelope.kind,
                                        meant & ~packet->to};
    if (packet->from >= world->players)
        return;
    check_airtime(&world->hosts[packet->from], &transmission);
    if (world->keep)
        put_bytes(&world->keep->transmissions, &transmission, sizeof transmission);
}

/* The nodes that a sender's frames can reach, and the sender itself. */
static unsigned in_reach(const struct world *world, const struct sim_packet *packet)
{
    unsigned nodes = packet->to;
    for (int to = 0; to < world->players && packet->frame.link == PARTY_RADIO; to++)
        if (channel_reaches(&world->channel, packet->from, to))
            nodes |= seat_bit(to);
    return (nodes | seat_bit(packet->from)) & seats_below(world->players);
}

/* With some chance, a frame is heard again later, as it is or with a byte changed. */
static void repeat(struct world *world, const struct sim_packet *original, int64_t chance,
                   bool damaged)
{
    if (chance == 0 || original->from < 0 ||
        dice_between(&world->dice, 0, PER_MILLION - 1) >= chance)
        return;
    struct sim_packet *copy = make_packet(world, -1, &original->frame);
    if (!copy)
        return;
    copy->stage = PACKET_ARRIVING;
    copy->due_us = world->now_us + dice_between(&world->dice, 1, ECHO_S * SECOND_US);
    copy->to = in_reach(world, original);
    world_fire(world, damaged ? FAULT_NOISE : FAULT_ECHO, -1);
    if (damaged) {
        int64_t at = dice_between(&world->dice, 0, (int64_t)copy->frame.size - 1);
        copy->frame.bytes[at] ^= (uint8_t)dice_between(&world->dice, 1, UINT8_MAX);
    }
}

void packet_remove(struct world *world, struct sim_packet *queued, struct sim_packet *packet)
{
    memcpy(packet, queued, offsetof(struct sim_packet, frame.bytes) + queued->frame.size);
    world->packets.size -= sizeof *packet;
    const struct sim_packet *last =
        (const struct sim_packet *)(world->packets.data + world->packets.size);
    memmove(queued, last, offsetof(struct sim_packet, frame.bytes) + last->frame.size);
    repeat(world, packet, world->echo, false);
    repeat(world, packet, world->noise, true);
}
