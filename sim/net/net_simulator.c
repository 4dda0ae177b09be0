#include "sim/net/net_simulator.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "sim/net/checks.h"
#include "sim/net/process.h"
#include "sim/net/swarm.h"
#include "sim/net/wire.h"

#define CHECK_EVERY_US (100 * NET_MS)
#define STARTS_APART_US (10 * NET_MS)
#define AFTERMATH_US (16 * NET_SECOND) /* of a swarm's last fault, in which all must come right */
#define DRAIN_US (1500 * NET_MS)       /* for the last turns to reach everybody */
#define STALLED_US (8 * NET_SECOND)

struct scenario net_scenario_plain(void)
{
    return (struct scenario){NETWORK_NET, .latency_us = 50 * NET_MS, .jitter_us = 15 * NET_MS,
                             .length_us = 120 * NET_SECOND};
}

static enum karst_status open_sim(void **room, struct karst_error *error)
{
    struct net_sim *sim = *room = calloc(1, sizeof *sim);
    if (sim && tally_open(&sim->samples, NET_SAMPLE_KINDS, error) == KARST_OK)
        return KARST_OK;
    free(sim);
    return fail_memory(error);
}

static void close_sim(void *room)
{
    struct net_sim *sim = room;
    tally_close(&sim->samples);
    buffer_free(&sim->mail);
    free(sim);
}

static const struct tally *samples_of(void *room)
{
    return &((struct net_sim *)room)->samples;
}

/* ---- Faults that begin and end --------------------------------------------------------------- */

static int find_host(struct net_sim *sim)
{
    FOR_EACH_MEMBER (member, sim)
        if (member->phase == KARST_NET_HOST)
            return member->node;
    return -1;
}

static bool must_be_down(struct net_sim *sim, int node)
{
    FOR_EACH_FAULT (fault, sim) {
        if (fault->kind == FAULT_LATE && fault->node == node && sim->now_us < fault->from_us) {
            sim_fire(sim, fault);
            return true;
        }
    }
    return sim->now_us < node * STARTS_APART_US || sim_fault_on(sim, FAULT_CRASH, node) ||
           sim_fault_on(sim, FAULT_LEAVE, node);
}

static void begin_fault(struct net_sim *sim, const struct fault *fault)
{
    int *target = &sim->targets[fault - sim->scenario.faults];
    if (fault->node == FAULT_THE_HOST)
        *target = find_host(sim);
    struct sim_member *member = *target >= 0 ? &sim->members[*target] : NULL;
    if (!member || !member->net || (fault->kind != FAULT_CRASH && fault->kind != FAULT_LEAVE))
        return;
    sim_fire(sim, fault);
    if (fault->kind == FAULT_CRASH) {
        process_crash(member);
    } else {
        check_coming_or_going(member);
        net_leave(member->net);
        member->wake_us = sim->now_us;
    }
}

static bool has_ended(const struct net_sim *sim)
{
    for (int node = 0; node < sim->node_count; node++)
        if (sim->members[node].saw_end)
            return true;
    return false;
}

/* Does what is due of the faults and the checks, and says when to call again. */
static int64_t keep_time(struct net_sim *sim)
{
    int64_t every_us =
        sim->now_us < SIM_MAX_NODES * STARTS_APART_US ? STARTS_APART_US : CHECK_EVERY_US;
    int64_t next_us = (sim->now_us / every_us + 1) * every_us;
    FOR_EACH_FAULT (fault, sim) {
        if (fault->from_us == sim->now_us)
            begin_fault(sim, fault);
        next_us = min64(next_us, fault->from_us > sim->now_us    ? fault->from_us
                                 : fault->until_us > sim->now_us ? fault->until_us
                                                                 : NET_NEVER);
    }
    FOR_EACH_MEMBER (member, sim)
        if (!member->net && !member->has_stopped && !sim->is_draining &&
            !must_be_down(sim, member->node) && !has_ended(sim))
            process_start(member);
    check_world(sim);
    return next_us;
}

/* ---- A run ----------------------------------------------------------------------------------- */

static int64_t length_of(const struct net_sim *sim)
{
    int64_t last_us = 0;
    FOR_EACH_FAULT (fault, sim) {
        last_us = max64(last_us, fault->until_us == NET_NEVER ? fault->from_us : fault->until_us);
        last_us = max64(last_us, fault->turn * NET_SECOND / sim->scenario.setup.game->tick_hz);
    }
    return sim->scenario.length_us ? sim->scenario.length_us : last_us + AFTERMATH_US;
}

static void begin_run(struct net_sim *sim)
{
    sim->dice = karst_dice_open(karst_dice_key(sim->seed, DICE_RADIO), 0);
    sim->result->players = sim->node_count =
        (int)min64(sim->scenario.setup.seats + sim->scenario.extra_nodes, SIM_MAX_NODES);
    sim->result->unfired = seats_below(sim->scenario.fault_count);
    FOR_EACH_MEMBER (member, sim)
        *member = (struct sim_member){sim, (int)(member - sim->members), .phase = KARST_NET_STOPPED,
                                      .seat = -1, .life.differs_since_us = NET_NEVER};
    FOR_EACH_FAULT (fault, sim) {
        sim->targets[fault - sim->scenario.faults] = fault->node;
        if (fault->kind == FAULT_DRIFT) {
            sim->members[fault->node].drift = fault->value;
            sim_fire(sim, fault);
        }
    }
}

static void play_until(struct net_sim *sim, int64_t end_us, int64_t *timer_us)
{
    while (sim->status == KARST_OK && !sim->result->violation) {
        struct sim_member *first = sim->members;
        FOR_EACH_MEMBER (member, sim)
            first = process_next_us(member) < process_next_us(first) ? member : first;
        int64_t next_us = min64(*timer_us, min64(wire_next_us(sim), process_next_us(first)));
        if (next_us >= end_us || (process_next_us(first) == NET_NEVER && has_ended(sim)))
            return;
        sim->now_us = next_us;
        if (next_us == *timer_us) {
            *timer_us = keep_time(sim);
            if (sim->scenario.stop && sim->scenario.stop())
                return;
        } else if (next_us == wire_next_us(sim)) {
            struct sim_datagram datagram = wire_take(sim);
            process_receive(&sim->members[datagram.to], datagram);
        } else {
            process_wake(first);
        }
    }
}

/* A recording goes by the seat that its node last had, unless a later holder of that needs the
 * name. */
static void keep_recordings(struct net_sim *sim)
{
    for (int pass = 0; pass < 3; pass++)
        FOR_EACH_MEMBER (member, sim) {
            struct buffer *bytes = &member->recording.writer.pending;
            for (int seat = 0; seat < KARST_MAX_SEATS && bytes->size > 0; seat++) {
                bool fits = pass == 2 ||
                            (seat == member->seat && (pass == 1 || member->net || member->saw_end));
                if (fits && sim->keep->recordings[seat].size == 0) {
                    put_bytes(&sim->keep->recordings[seat], bytes->data, bytes->size);
                    bytes->size = 0;
                }
            }
        }
}

static void end_run(struct net_sim *sim)
{
    sim->result->elapsed_us = sim->now_us;
    FOR_EACH_MEMBER (member, sim) {
        if (member->net &&
            sim->now_us - max64(member->life.confirmed_us, member->began_us) > STALLED_US)
            sim->result->ending = RUN_STALLED;
        if (member->net)
            check_recording(member);
    }
    if (sim->keep)
        keep_recordings(sim);
    sim->keep = NULL;
    FOR_EACH_MEMBER (member, sim) {
        process_close(member);
        writer_close(&member->recording.writer);
        buffer_free(&member->frozen_mail);
        buffer_free(&member->turns);
    }
    wire_discard(&sim->mail);
}

static enum karst_status run(void *room, const struct scenario *scenario, uint64_t seed,
                             struct run_result *result, struct run_keep *keep,
                             struct karst_error *error)
{
    struct net_sim *sim = room;
    memset(&sim->scenario, 0, sizeof *sim - offsetof(struct net_sim, scenario));
    tally_clear(&sim->samples);
    *result = (struct run_result){0};
    sim->scenario = *scenario;
    sim->seed = seed;
    sim->result = result;
    sim->keep = keep;
    sim->error = error;
    sim->is_lenient = scenario->swarm;
    if (!sim_check(sim, net_swarm_draw(&sim->scenario, seed, error)))
        return sim->status;

    int64_t timer_us = 0, length_us = length_of(sim);
    begin_run(sim);
    play_until(sim, length_us, &timer_us);
    sim->is_draining = true;
    play_until(sim, min64(length_us, sim->now_us) + DRAIN_US, &timer_us);
    end_run(sim);
    return sim->status;
}

const struct simulator net_simulator = {"net", open_sim,         close_sim, net_swarm_draw,
                                        run,   NET_SAMPLE_KINDS, samples_of};
