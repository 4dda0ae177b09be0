#include "sim/network/world.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_METRES = 200, FADE_S = 10, ECHO_S = 120, WIRE_MS = 15, START_S = 3 };
/* A run has stalled when nothing has been wrong, and nobody has got anywhere, for as long as it
 * takes to earn the airtime of this many frames; and that is at least half an hour. */
enum { STALL_FRAMES = 150 };
/* It has also stalled after this many events with no progress and no second of rest. */
enum { MOST_SPINS = 20000 };

int64_t dice_between(struct karst_dice *dice, int64_t low, int64_t high)
{
    return low + (int64_t)(dice_bits(dice) % (uint64_t)(high - low + 1));
}

bool world_goes_on(struct world *world, enum karst_status status)
{
    if (world->status == KARST_OK)
        world->status = status;
    return status == KARST_OK;
}

enum karst_status world_open(struct world **opened, struct karst_error *error)
{
    struct world *world = *opened = calloc(1, sizeof *world);
    if (!world)
        return fail_memory(error);
    for (int node = 0; node < WORLD_MAX_NODES; node++) {
        uint8_t seed[crypto_sign_SEEDBYTES] = {(uint8_t)node};
        crypto_sign_seed_keypair(world->identities[node].key, world->identities[node].secret, seed);
    }
    return KARST_OK;
}

void world_close(struct world *world)
{
    free(world);
}

void radio_keep_free(struct radio_keep *keep)
{
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++)
        buffer_free(&keep->recordings[seat]);
    buffer_free(&keep->transmissions);
    buffer_free(&keep->turns_us);
}

/* ---- Faults ---------------------------------------------------------------------------------- */

bool world_has_link(const struct world *world, int node, enum party_link link)
{
    enum topology topology = world->scenario.topology;
    bool spoke =
        node > 0 && node < world->players &&
        (topology == TOPOLOGY_WIRE || (topology == TOPOLOGY_BRIDGE && node == world->players - 1));
    if (link == PARTY_WIRE)
        return spoke || (node == 0 && topology >= TOPOLOGY_BRIDGE);
    return !spoke && (node > 0 || topology != TOPOLOGY_WIRE);
}

bool world_suffers(const struct world *world, enum fault_kind kind, int node)
{
    FOR_EACH_SEAT (index, world->active)
        if (world->scenario.faults[index].kind == kind &&
            world->scenario.faults[index].node == node)
            return true;
    return false;
}

static bool is_cut(const struct world *world, int from, int to)
{
    bool players = from < world->players && to < world->players;
    bool cut = players && world->scenario.topology == TOPOLOGY_CHAIN && abs(from - to) > 1;
    FOR_EACH_SEAT (index, world->active) {
        const struct fault *fault = &world->scenario.faults[index];
        cut |= fault->kind == FAULT_CUT && fault->node == from && fault->other == to;
        cut |= fault->kind == FAULT_SPLIT &&
               seats_have(fault->nodes, from) != seats_have(fault->nodes, to);
    }
    return cut;
}

/* Sets the channel to what the faults of the moment make of it. */
static void set_weather(struct world *world)
{
    int64_t worst[FAULT_KINDS] = {[FAULT_LOSS] = world->scenario.loss};
    int64_t metres[WORLD_MAX_NODES] = {0};
    FOR_EACH_SEAT (index, world->active) {
        const struct fault *fault = &world->scenario.faults[index];
        worst[fault->kind] = most(worst[fault->kind], fault->value);
        if (fault->kind == FAULT_FAR)
            metres[fault->node] = most(metres[fault->node], fault->value);
    }
    world->channel.loss = (double)worst[FAULT_LOSS] / PER_MILLION;
    world->channel.fade_share = (double)least(worst[FAULT_FADE], PER_MILLION - 1) / PER_MILLION;
    world->channel.fade_us = FADE_S * SECOND_US;
    world->echo = worst[FAULT_ECHO];
    world->noise = worst[FAULT_NOISE];
    for (int from = 0; from < world->node_count; from++)
        for (int to = 0; to < world->node_count; to++) {
            int64_t apart = most(metres[from], metres[to]);
            if (from < to)
                channel_set_distance(&world->channel, from, to,
                                     (double)(apart ? apart : USUAL_METRES));
            if (from != to)
                channel_cut(&world->channel, from, to, is_cut(world, from, to));
        }
}

static bool is_down(const struct world *world, int node)
{
    if (node >= world->players)
        return !world_suffers(world, FAULT_RIVALS, 0);
    /* Where nobody tires of waiting, one who forgot having joined would hold the rest for ever. */
    return (world->scenario.patience_us > 0 || world->members[node].committed > 0) &&
           (world_suffers(world, FAULT_CRASH, node) || world_suffers(world, FAULT_TEAR, node));
}

static void turn_faults(struct world *world)
{
    unsigned before = world->active;
    world->active = 0;
    world->fault_us = PARTY_NEVER;
    for (int index = 0; index < world->scenario.fault_count; index++) {
        const struct fault *fault = &world->scenario.faults[index];
        bool begun = fault->from_us <= world->now_us, over = fault->until_us <= world->now_us;
        world->active |= begun && !over ? 1U << index : 0;
        world->fault_us = least(world->fault_us, over    ? PARTY_NEVER
                                                 : begun ? fault->until_us
                                                         : fault->from_us);
        if ((fault->kind == FAULT_LEAVE || fault->kind == FAULT_DROP) &&
            seats_have(world->active & ~before, index))
            world->members[fault->node].pending |= 1U << index;
    }
    set_weather(world);
    for (int node = 0; node < world->node_count; node++) {
        struct member *member = &world->members[node];
        if (is_down(world, node))
            member_crash(member, world_suffers(world, FAULT_TEAR, node));
        else if (member->party)
            member->due_us = world->now_us;
        else if (member->start_us == PARTY_NEVER)
            member_wake(member, world->now_us + dice_between(&world->dice, 0, START_S * SECOND_US));
    }
}

/* ---- Frames on their way --------------------------------------------------------------------- */

static struct packet *make_packet(struct world *world, int from, const struct party_frame *frame)
{
    struct packet *packet = (struct packet *)buffer_reserve(&world->packets, sizeof *packet);
    if (!packet) {
        world_goes_on(world, fail_memory(world->error));
        return NULL;
    }
    world->packets.size += sizeof *packet;
    packet->order = world->packets_made++;
    packet->from = from;
    memcpy(&packet->frame, frame, offsetof(struct party_frame, bytes) + frame->size);
    return packet;
}

/* A module that senses the carrier waits a few slots more. */
static int64_t backoff_us(struct world *world)
{
    const struct radio *radio = &world->scenario.radio;
    if (!radio->module->senses_carrier)
        return 0;
    struct lora lora = radio_lora(radio);
    int64_t slots = MODULE_FIXED_SLOTS + dice_between(&world->dice, 0, MODULE_RANDOM_SLOTS - 1);
    return slots * module_slot_us(radio->module, &lora);
}

void world_send(struct world *world, int from, const struct party_frame *frame)
{
    struct packet *packet = make_packet(world, from, frame);
    if (!packet)
        return;
    if (frame->link == PARTY_RADIO) {
        packet->stage = PACKET_QUEUED;
        packet->due_us = world->now_us + module_serial_us(frame->size) + backoff_us(world);
        return;
    }
    packet->stage = PACKET_ARRIVING;
    packet->due_us = world->now_us + WIRE_MS * MILLISECOND_US;
    packet->to = 0;
    for (int to = 0; to < world->players; to++)
        if ((from == 0) != (to == 0) && !is_cut(world, from, to))
            packet->to |= seat_bit(to);
}

static void transmit(struct world *world, struct packet *packet)
{
    const struct radio *radio = &world->scenario.radio;
    struct channel *channel = &world->channel;
    int64_t free_us =
        radio->module->senses_carrier ? channel_free_at(channel, packet->from, world->now_us) : 0;
    if (seats_have(channel->sending, packet->from))
        free_us = most(free_us, channel->nodes[packet->from].end_us + 1);
    if (free_us > world->now_us) {
        packet->due_us = free_us + backoff_us(world);
        return;
    }
    int64_t airtime_us = radio_airtime_us(radio, packet->frame.size);
    channel_send(channel, packet->from, world->now_us, airtime_us);
    packet->stage = PACKET_ON_AIR;
    packet->due_us = world->now_us + airtime_us;
}

static void land(struct world *world, struct packet *packet)
{
    const struct channel_node *sender = &world->channel.nodes[packet->from];
    struct envelope envelope = {0};
    envelope_read(&envelope, packet->frame.bytes, packet->frame.size);
    packet->to = channel_finish(&world->channel, packet->from);
    packet->stage = PACKET_ARRIVING;
    packet->due_us = world->now_us + module_serial_us(packet->frame.size);

    unsigned meant = seats_below(world->players) & ~seat_bit(packet->from) & ~sender->cut;
    struct transmission transmission = {packet->from, sender->start_us,
                                        sender->end_us - sender->start_us, envelope.kind,
                                        meant & ~packet->to};
    if (packet->from >= world->players)
        return;
    judge_airtime(&world->members[packet->from], &transmission);
    if (world->keep)
        put_bytes(&world->keep->transmissions, &transmission, sizeof transmission);
}

/* Has a frame heard again later by everybody, as it is or with a byte changed. */
static void repeat(struct world *world, const struct packet *original, int64_t chance, bool damaged)
{
    if (chance == 0 || original->from < 0 ||
        dice_between(&world->dice, 0, PER_MILLION - 1) >= chance)
        return;
    struct packet *copy = make_packet(world, -1, &original->frame);
    if (!copy)
        return;
    copy->stage = PACKET_ARRIVING;
    copy->due_us = world->now_us + dice_between(&world->dice, 1, ECHO_S * SECOND_US);
    copy->to = seats_below(world->players);
    if (damaged) {
        int64_t at = dice_between(&world->dice, 0, (int64_t)copy->frame.size - 1);
        copy->frame.bytes[at] ^= (uint8_t)dice_between(&world->dice, 1, UINT8_MAX);
    }
}

static void deliver(struct world *world, struct packet *place)
{
    /* Those who hear it add packets of their own, which may move them all. */
    struct packet packet;
    memcpy(&packet, place, offsetof(struct packet, frame.bytes) + place->frame.size);
    world->packets.size -= sizeof packet;
    const struct packet *last = (const struct packet *)(world->packets.data + world->packets.size);
    memmove(place, last, offsetof(struct packet, frame.bytes) + last->frame.size);

    repeat(world, &packet, world->echo, false);
    repeat(world, &packet, world->noise, true);
    FOR_EACH_SEAT (node, packet.to) {
        struct member *member = &world->members[node];
        bool by_air = packet.from >= 0 && packet.frame.link == PARTY_RADIO;
        if (!member->party)
            continue;
        party_receive(member->party, world->now_us, packet.frame.link, packet.frame.bytes,
                      packet.frame.size,
                      by_air ? channel_rssi_dbm(&world->channel, packet.from, node) : 0);
        member_serve(member);
    }
}

/* ---- The clock ------------------------------------------------------------------------------- */

static void take_next_event(struct world *world)
{
    struct packet *packets = (struct packet *)world->packets.data, *packet = NULL;
    for (size_t i = 0; i < world->packets.size / sizeof *packets; i++)
        if (!packet || packets[i].due_us < packet->due_us ||
            (packets[i].due_us == packet->due_us && packets[i].order < packet->order))
            packet = &packets[i];
    struct member *member = &world->members[0];
    for (int node = 1; node < world->node_count; node++)
        if (world->members[node].due_us < member->due_us)
            member = &world->members[node];

    int64_t before_us = world->now_us;
    world->now_us =
        least(least(member->due_us, world->fault_us), packet ? packet->due_us : PARTY_NEVER);
    world->now_us =
        least(world->now_us, most(world->progress_us, world->healed_us) + world->stall_us);
    world->spins = world->now_us - before_us < SECOND_US ? world->spins + 1 : 0;
    if (world->progress_us == before_us && before_us < world->now_us)
        world->spins = 0;
    if (world->spins == MOST_SPINS)
        judge_violation(world, VIOLATION_STALL,
                        "the nodes were busy without a pause or any progress");
    if (world->fault_us == world->now_us)
        turn_faults(world);
    else if (packet && packet->due_us == world->now_us)
        (packet->stage == PACKET_QUEUED   ? transmit
         : packet->stage == PACKET_ON_AIR ? land
                                          : deliver)(world, packet);
    else if (member->due_us == world->now_us)
        member_serve(member);
    if (world->now_us == most(world->progress_us, world->healed_us) + world->stall_us)
        world->result->ending = RUN_STALLED;
}

/* Members who ended without every signature resume once the faults have healed, and must get them.
 * Returns whether that is still to be waited for. */
static bool recall_signers(struct world *world)
{
    unsigned able = 0, lacking = 0, members = 0;
    bool recalled = false;
    for (const struct member *member = world->members; member < world->members + world->players;
         member++) {
        bool over = member->ending == PARTY_FINISHED || member->ending == PARTY_UNCONFIRMED;
        if (!over || !member->party || member->lost || member->tampered)
            continue;
        const struct party_game *game = party_game(member->party);
        able |= seat_bit(member->seat);
        members |= game->members;
        lacking |= game->members & ~game->signers;
        recalled |= member->recalled;
    }
    bool connected =
        world->scenario.topology == TOPOLOGY_MESH || able == seats_below(world->players);
    if (!lacking || members != able || !connected || !world->recorded || world->healed_us == 0)
        return false;
    if (recalled)
        return !world->lasting;
    for (struct member *member = world->members; member < world->members + world->players; member++)
        if (member->began && seats_have(able, member->seat)) {
            member->committed = member->writer.pending.size;
            member_crash(member, false);
            member->recalled = true;
            member->ended = false;
            member_wake(member, most(world->now_us, world->healed_us) +
                                    dice_between(&world->dice, 1, START_S * SECOND_US));
        }
    return true;
}

static bool is_over(struct world *world)
{
    bool any = false;
    for (int node = 0; node < world->players; node++) {
        const struct member *member = &world->members[node];
        /* One that never comes back is not waited for. */
        bool gone =
            !member->party && member->start_us == PARTY_NEVER && world->now_us >= world->healed_us;
        if (member->began && !gone && (!member->ended || !member->party))
            return false;
        any |= member->began;
    }
    return any && world->now_us >= world->scenario.evening_us && !recall_signers(world);
}

static void begin_run(struct world *world)
{
    const struct scenario *scenario = &world->scenario;
    world->players = world->node_count = scenario->setup.seats;
    world->recorded = world->keep;
    for (const struct fault *fault = scenario->faults;
         fault < scenario->faults + scenario->fault_count; fault++) {
        world->healed_us = most(world->healed_us,
                                fault->until_us == PARTY_NEVER ? fault->from_us : fault->until_us);
        world->lasting |= fault->until_us == PARTY_NEVER && fault->kind <= FAULT_IDLE;
        world->node_count =
            fault->kind == FAULT_RIVALS ? world->players + RIVALS : world->node_count;
        world->bug = fault->kind == FAULT_BUG ? (enum violation)fault->value : world->bug;
        world->recorded = true;
    }
    int64_t earning_us =
        radio_airtime_us(&scenario->radio, 40) * 1000 / scenario->radio.band->duty_permille;
    world->stall_us = most(HOUR_US / 2, STALL_FRAMES * earning_us) + scenario->think_max_us +
                      4 * scenario->patience_us;
    world->dice = dice_open(dice_key(world->seed, DICE_RADIO), 0);
    channel_init(&world->channel, world->node_count, &scenario->radio, dice_bits(&world->dice));
    for (int node = 0; node < world->node_count; node++)
        member_init(&world->members[node], world, node);
}

static void end_run(struct world *world)
{
    struct radio_result *result = world->result;
    bool stalled = result->ending == RUN_STALLED;
    /* A fault that never heals is excuse enough, as is a channel that loses most of its frames. */
    if (stalled && !world->lasting && world->scenario.loss <= PER_MILLION / 2)
        judge_violation(world, VIOLATION_STALL,
                        "nobody had got anywhere for %d minutes, after turn %u",
                        (int)(world->stall_us / SECOND_US / 60), world->match.turns);
    judge_close_game(world);
    if (stalled || result->violation == VIOLATION_STALL)
        result->ending = RUN_STALLED;
    result->players = world->players;
    result->elapsed_us = world->now_us;
    for (struct member *member = world->members; member < world->members + world->node_count;
         member++) {
        const struct buffer *disk = &member->writer.pending;
        if (world->keep && disk->size > 0) {
            world->keep->recordings[member->seat].size = 0;
            put_bytes(&world->keep->recordings[member->seat], disk->data, disk->size);
        }
        member_free(member);
    }
    buffer_free(&world->packets);
    buffer_free(&world->sessions);
    buffer_free(&world->match.visits);
}

enum karst_status radio_run(struct world *world, const struct scenario *scenario, uint64_t seed,
                            struct radio_result *result, struct radio_keep *keep,
                            struct karst_error *error)
{
    memset(world, 0, offsetof(struct world, scenario));
    *result = (struct radio_result){0};
    world->scenario = *scenario;
    world->seed = seed;
    world->result = result;
    world->keep = keep;
    world->error = error;
    world->lenient = scenario->swarm;
    if (!world_goes_on(world, scenario_draw(&world->scenario, seed, error)))
        return world->status;

    begin_run(world);
    do
        take_next_event(world);
    while (world->status == KARST_OK && !result->violation && result->ending != RUN_STALLED &&
           !is_over(world));
    end_run(world);
    return world->status;
}
