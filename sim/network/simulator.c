#include "sim/network/simulator.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "sim/network/host.h"
#include "sim/network/invariants.h"
#include "sim/network/liveness.h"
#include "sim/network/packets.h"

enum { USUAL_METRES = 200, FADE_S = 10, START_S = 3 };
/* A run has stalled when there has been no fault and no progress for this many of the protocol's
 * beacon periods: half an hour, or more on a slow link. */
enum { STALL_BEACONS = 30 };
/* It has also stalled after this many events with no progress and no idle second. */
enum { MOST_SPINS = 20000 };
enum { EVENTS_BETWEEN_STOPS = 4096 };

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
    if (world)
        run_close(&world->like);
    free(world);
}

/* ---- Faults ---------------------------------------------------------------------------------- */

/* Sets the channel's loss, distances and cuts from the faults that are active. */
static void apply_channel_faults(struct world *world)
{
    int64_t worst[FAULT_KINDS] = {[FAULT_LOSS] = world->scenario.loss};
    int64_t metres[WORLD_MAX_NODES] = {0};
    FOR_EACH_SEAT (index, world->active) {
        const struct fault *fault = &world->scenario.faults[index];
        worst[fault->kind] = max64(worst[fault->kind], fault->value);
        if (fault->kind == FAULT_FAR)
            metres[fault->node] = max64(metres[fault->node], fault->value);
    }
    world->channel.loss = (double)worst[FAULT_LOSS] / PER_MILLION;
    world->channel.fade_share = (double)min64(worst[FAULT_FADE], PER_MILLION - 1) / PER_MILLION;
    world->channel.fade_us = FADE_S * SECOND_US;
    world->echo = worst[FAULT_ECHO];
    world->noise = worst[FAULT_NOISE];
    for (int from = 0; from < world->node_count; from++)
        for (int to = 0; to < world->node_count; to++) {
            int64_t apart = max64(metres[from], metres[to]);
            if (from < to)
                channel_set_distance(&world->channel, from, to,
                                     (double)(apart ? apart : USUAL_METRES));
            if (from != to)
                channel_cut(&world->channel, from, to, world_is_cut(world, from, to));
        }
}

static bool should_be_down(const struct world *world, int node)
{
    if (node >= world->players)
        return !world_has_fault(world, FAULT_RIVALS, 0);
    return world_has_fault(world, FAULT_CRASH, node) || world_has_fault(world, FAULT_TEAR, node);
}

/* A node that crashes between joining a game and recording it forgets the game, and without a
 * timeout the others would wait for ever. So such a crash comes just after the first commit. */
static bool must_stay_up(const struct sim_host *host)
{
    return host->party && host->has_joined && host->world->scenario.patience_us == 0 &&
           host->node < host->world->players;
}

static void take_down(struct world *world, struct sim_host *host)
{
    bool is_deferred = must_stay_up(host);
    world->deferred_crashes &= ~seat_bit(host->node);
    world->deferred_crashes |= is_deferred ? seat_bit(host->node) : 0;
    if (is_deferred)
        return;
    world_fire(world, FAULT_CRASH, host->node);
    world_fire(world, FAULT_TEAR, host->node);
    host_crash(host, world_has_fault(world, FAULT_TEAR, host->node));
}

static void update_faults(struct world *world)
{
    unsigned before = world->active;
    world->active = 0;
    world->fault_us = PARTY_NEVER;
    for (int index = 0; index < world->scenario.fault_count; index++) {
        const struct fault *fault = &world->scenario.faults[index];
        bool begun = fault->from_us <= world->now_us, over = fault->until_us <= world->now_us;
        world->active |= begun && !over ? 1U << index : 0;
        world->fault_us = min64(world->fault_us, over    ? PARTY_NEVER
                                                 : begun ? fault->until_us
                                                         : fault->from_us);
        if ((fault->kind == FAULT_LEAVE || fault->kind == FAULT_DROP) &&
            seats_have(world->active & ~before, index))
            world->hosts[fault->node].pending |= 1U << index;
    }
    if (before & world->hindering)
        world->hindered_us = world->now_us;
    apply_channel_faults(world);
    world->deferred_crashes = 0;
    for (int node = 0; node < world->node_count; node++) {
        struct sim_host *host = &world->hosts[node];
        if (should_be_down(world, node))
            take_down(world, host);
        else if (host->party)
            host->due_us = world->now_us;
        else if (host->start_us == PARTY_NEVER)
            host_wake(host, world->now_us + dice_between(&world->dice, 0, START_S * SECOND_US));
    }
}

/* ---- The clock ------------------------------------------------------------------------------- */

static void deliver(struct world *world, struct sim_packet *queued)
{
    struct sim_packet packet;
    packet_remove(world, queued, &packet);
    FOR_EACH_SEAT (node, packet.to) {
        struct sim_host *host = &world->hosts[node];
        bool by_air = packet.from >= 0 && packet.frame.link == PARTY_RADIO;
        if (!host->party)
            continue;
        party_receive(host->party, world->now_us, packet.frame.link, packet.frame.bytes,
                      packet.frame.size,
                      by_air ? channel_rssi_dbm(&world->channel, packet.from, node) : 0);
        host_serve(host);
    }
}

static void take_next_event(struct world *world)
{
    struct sim_packet *packets = (struct sim_packet *)world->packets.data, *packet = NULL;
    for (size_t i = 0; i < world->packets.size / sizeof *packets; i++)
        if (!packet || packets[i].due_us < packet->due_us ||
            (packets[i].due_us == packet->due_us && packets[i].order < packet->order))
            packet = &packets[i];
    struct sim_host *host = &world->hosts[0];
    for (int node = 1; node < world->node_count; node++)
        if (world->hosts[node].due_us < host->due_us)
            host = &world->hosts[node];

    int64_t before_us = world->now_us;
    world->now_us =
        min64(min64(host->due_us, world->fault_us), packet ? packet->due_us : PARTY_NEVER);
    world->now_us =
        min64(world->now_us, max64(world->progress_us, world->healed_us) + world->stall_us);
    world->spins = world->now_us - before_us < SECOND_US ? world->spins + 1 : 0;
    if (world->progress_us == before_us && before_us < world->now_us)
        world->spins = 0;
    if (world->spins == MOST_SPINS)
        report_violation(world, VIOLATION_STALL,
                         "the nodes were busy without a pause or any progress");
    if (world->fault_us == world->now_us)
        update_faults(world);
    else if (packet && packet->due_us == world->now_us)
        (packet->stage == PACKET_QUEUED   ? packet_transmit
         : packet->stage == PACKET_ON_AIR ? packet_land
                                          : deliver)(world, packet);
    else if (host->due_us == world->now_us)
        host_serve(host);
    FOR_EACH_SEAT (node, world->deferred_crashes)
        take_down(world, &world->hosts[node]);

    bool (*stop)(void) = world->scenario.stop;
    if (world->now_us == max64(world->progress_us, world->healed_us) + world->stall_us)
        world->cut_off = RUN_STALLED;
    else if (world->match.turns >= world->scenario.max_turns ||
             (stop && ++world->events % EVENTS_BETWEEN_STOPS == 0 && stop()))
        world->cut_off = RUN_UNFINISHED;
}

/* Members that ended without every signature resume once the faults have healed, and must then
 * get them. Returns whether the run is still waiting for that. */
static bool resume_signers(struct world *world)
{
    unsigned able = 0, nodes = 0, lacking = 0, members = 0;
    for (const struct sim_host *host = world->hosts; host < world->hosts + world->players; host++) {
        bool over = host->ending == PARTY_FINISHED || host->ending == PARTY_UNCONFIRMED;
        if (!over || !host->party || host->lost || host->tampered)
            continue;
        const struct party_game *game = party_game(host->party);
        able |= seat_bit(host->seat);
        nodes |= seat_bit(host->node);
        members |= game->members;
        lacking |= game->members & ~game->signers;
    }
    if (!lacking || members != able || world->scenario.fault_count == 0)
        return false;
    if (world->now_us < world->healed_us || world->awaits_signatures)
        return true;
    if (!can_all_talk(world, nodes))
        return false;
    world->awaits_signatures = true;
    for (struct sim_host *host = world->hosts; host < world->hosts + world->players; host++)
        if (host->began && seats_have(able, host->seat)) {
            host->committed = host->recording.writer.pending.size;
            host_crash(host, false);
            host->ended = false;
            host_wake(host, world->now_us + dice_between(&world->dice, 1, START_S * SECOND_US));
        }
    return true;
}

static bool is_over(struct world *world)
{
    bool any = false;
    for (int node = 0; node < world->players; node++) {
        const struct sim_host *host = &world->hosts[node];
        /* One that never comes back is not waited for. */
        bool gone =
            !host->party && host->start_us == PARTY_NEVER && world->now_us >= world->healed_us;
        if (host->began && !gone && (!host->ended || !host->party))
            return false;
        any |= host->began;
    }
    return any && world->now_us >= world->scenario.evening_us && !resume_signers(world);
}

static void begin_run(struct world *world)
{
    const struct scenario *scenario = &world->scenario;
    world->players = world->node_count = scenario->setup.seats;
    world->recorded = world->keep;
    world->hindered_us = -1;
    world->result->unfired = (1U << scenario->fault_count) - 1;
    for (const struct fault *fault = scenario->faults;
         fault < scenario->faults + scenario->fault_count; fault++) {
        world->healed_us = max64(world->healed_us,
                                 fault->until_us == PARTY_NEVER ? fault->from_us : fault->until_us);
        world->hindering |= fault_hinders(fault) ? 1U << (fault - scenario->faults) : 0;
        world->node_count =
            fault->kind == FAULT_RIVALS ? world->players + RIVALS : world->node_count;
        world->bugs |= fault->kind == FAULT_BUG ? 1U << fault->value : 0;
        world->recorded = true;
    }
    world->stall_us = STALL_BEACONS * party_beacon_us(&scenario->radio) + scenario->think_max_us +
                      4 * scenario->patience_us;
    world->dice = karst_dice_open(karst_dice_key(world->seed, DICE_RADIO), 0);
    channel_init(&world->channel, world->node_count, &scenario->radio,
                 karst_dice_bits(&world->dice));
    for (int node = 0; node < world->node_count; node++)
        host_init(&world->hosts[node], world, node);
}

static void end_run(struct world *world)
{
    struct run_result *result = world->result;
    if (world->cut_off == RUN_STALLED)
        check_stall(world);
    count_game(world);
    if (world->cut_off || result->violation == VIOLATION_STALL)
        result->ending = world->cut_off ? world->cut_off : RUN_STALLED;
    result->players = world->players;
    result->elapsed_us = world->now_us;
    for (struct sim_host *host = world->hosts; host < world->hosts + world->node_count; host++) {
        const struct buffer *disk = &host->recording.writer.pending;
        if (world->keep && disk->size > 0) {
            world->keep->recordings[host->seat].size = 0;
            put_bytes(&world->keep->recordings[host->seat], disk->data, disk->size);
        }
        host_free(host);
    }
    buffer_free(&world->packets);
    buffer_free(&world->sessions);
    buffer_free(&world->digested);
}

enum karst_status radio_run(struct world *world, const struct scenario *scenario, uint64_t seed,
                            struct run_result *result, struct run_keep *keep,
                            struct karst_error *error)
{
    memset(world, 0, offsetof(struct world, scenario));
    *result = (struct run_result){0};
    world->scenario = *scenario;
    world->seed = seed;
    world->result = result;
    world->keep = keep;
    world->error = error;
    world->lenient = scenario->swarm;
    if (!world_check(world, scenario_draw(&world->scenario, seed, error)))
        return world->status;

    struct run like;
    if (run_open_like(&like, &world->scenario.setup, RUN_QUIET, &world->like, error) != KARST_OK)
        return KARST_SYSTEM;
    run_close(&world->like);
    world->like = like;

    begin_run(world);
    do
        take_next_event(world);
    while (world->status == KARST_OK && !result->violation && !world->cut_off && !is_over(world));
    end_run(world);
    return world->status;
}

static enum karst_status open_room(void **room, struct karst_error *error)
{
    struct world *world = NULL;
    enum karst_status status = world_open(&world, error);
    *room = world;
    return status;
}

static void close_room(void *room)
{
    world_close(room);
}

static enum karst_status run_in_room(void *room, const struct scenario *scenario, uint64_t seed,
                                     struct run_result *result, struct run_keep *keep,
                                     struct karst_error *error)
{
    return radio_run(room, scenario, seed, result, keep, error);
}

const struct simulator radio_simulator = {"radio", open_room, close_room, scenario_draw,
                                          .run = run_in_room};
