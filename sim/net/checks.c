#include "sim/net/checks.h"

#include <inttypes.h>
#include <string.h>

#include "replay/playback/playback.h"

#define SETTLES_WITHIN_US (10 * NET_SECOND)
#define NOTICED_WITHIN_US (2 * NET_SECOND)
#define MILD_DELAY_US (200 * NET_MS)

enum {
    MILD_LOSS = PER_MILLION / 10,
    MILD_KILOBITS = 1000,
    MAX_MEMORY = (1 << 19) + 4 * KARST_MAX_FILE
};

static bool is_parting(const struct fault *fault)
{
    switch (fault->kind) {
    case FAULT_CUT:
        return fault->until_us - fault->from_us > MILD_DELAY_US;
    case FAULT_SPLIT:
    case FAULT_FREEZE:
    case FAULT_FADE:
    case FAULT_LOSS:
        return true;
    case FAULT_SPIKE:
        return fault->value * NET_MS > MILD_DELAY_US / 2;
    case FAULT_NARROW:
        return fault->value < MILD_KILOBITS;
    default:
        return false;
    }
}

static bool is_network_poor(const struct scenario *scenario)
{
    return scenario->loss > MILD_LOSS || scenario->latency_us + scenario->jitter_us > MILD_DELAY_US;
}

static bool was_parted(const struct net_sim *sim, int64_t from_us, int64_t until_us)
{
    FOR_EACH_FAULT (fault, sim)
        if (is_parting(fault) && fault->from_us <= until_us && fault->until_us >= from_us)
            return true;
    return is_network_poor(&sim->scenario);
}

/* Whether a fault comes between a member and its own host. One that only troubles others does not.
 */
static bool is_upset_now(struct sim_member *member)
{
    struct net_sim *sim = member->sim;
    const struct sim_member *host =
        member->net->role == NET_HOSTING ? member : sim_source_of(member);
    if (is_network_poor(&sim->scenario) || (!host && was_parted(sim, sim->now_us, sim->now_us)) ||
        (host && (sim_barrier(sim, member->node, host->node) ||
                  sim_barrier(sim, host->node, member->node))))
        return true;
    FOR_EACH_FAULT (fault, sim) {
        int target = sim_target(sim, fault);
        bool is_on_us = fault->kind == FAULT_LOSS || fault->kind == FAULT_FADE ||
                        (fault->kind >= RADIO_FAULT_KINDS &&
                         (target == member->node || (host && target == host->node)));
        if (is_on_us && is_parting(fault) && sim_is_active(sim, fault))
            return true;
    }
    return false;
}

static bool is_calm(const struct sim_member *member)
{
    return member->sim->now_us - member->life.upset_us > SETTLES_WITHIN_US;
}

static bool is_odd(const struct sim_member *member)
{
    return member->life.was_tampered_with ||
           (member->node < KARST_MAX_SEATS && member->sim->scenario.rules[member->node]);
}

static const struct sim_turn *turn_of(const struct sim_member *member, uint64_t turn)
{
    bool has = turn > 0 && turn <= member->turns.size / sizeof(struct sim_turn);
    return has ? (const struct sim_turn *)member->turns.data + turn - 1 : NULL;
}

/* ---- Steps ----------------------------------------------------------------------------------- */

/* Guarantee 1. */
static void compare_with_source(struct sim_member *member, uint32_t number, struct sim_turn *turn)
{
    const struct sim_member *source = sim_source_of(member);
    if (!source || source->net->log.epoch != member->net->copy.epoch)
        return;
    const struct sim_turn *theirs = turn_of(source, number);
    if (theirs && theirs->steps == turn->steps &&
        (theirs->state == turn->state || is_odd(member) || is_odd(source)))
        turn->closed_us = theirs->closed_us;
    else
        sim_violate(member->sim, VIOLATION_DISAGREEMENT,
                    "node %d confirmed a turn %" PRIu32 " that its host, node %d, does not have",
                    member->node, number, source->node);
}

/* Guarantee 4, at the host. Its clock may be slow by as much as a fault allows. */
static void check_pace(struct sim_member *member, const struct run *run)
{
    struct net_sim *sim = member->sim;
    int64_t gap_us = sim->now_us - member->life.hosted_us;
    if (member->life.hosted_us != NET_NEVER && gap_us > 1060 * NET_MS / run->game->tick_hz)
        sim_violate(sim, VIOLATION_DELAY,
                    "the host, node %d, took %" PRId64 " ms over turn %" PRIu32, member->node,
                    gap_us / NET_MS, run->turn);
    member->life.hosted_us = sim->now_us;
}

/* Guarantee 3. */
static void take_awaited(struct sim_member *member, const struct karst_input *input,
                         const char *fate)
{
    struct sim_life *life = &member->life;
    if (life->awaited_first == life->awaited_end ||
        !input_equal(input, &life->awaited[life->awaited_first++ % NET_MAX_QUEUED]))
        sim_violate(member->sim, VIOLATION_INPUT, "node %d had an input %s that was not its next",
                    member->node, fate);
    life->awaited_us = member->sim->now_us;
}

void check_input_given(struct sim_member *member, const struct karst_input *input)
{
    struct sim_life *life = &member->life;
    if (life->awaited_first == life->awaited_end)
        life->awaited_us = member->sim->now_us;
    life->awaited[life->awaited_end++ % NET_MAX_QUEUED] = *input;
}

/* Guarantee 5. A change that is gone again before any hash is taken does no harm. */
static void compare_with_shadow(struct sim_member *member, const struct run *run,
                                const struct step *step)
{
    struct sim_life *life = &member->life;
    bool is_hashed = run->game->hash_every <= 1 || run->turn % (uint32_t)run->game->tick_hz == 0;
    if (life->was_tampered_with && life->differs_since_us == NET_NEVER &&
        (run_apply(&member->shadow, step, NULL) != KARST_OK ||
         (is_hashed && run_hash(&member->shadow) != run_hash(run))))
        life->differs_since_us =
            run->game->hash_every <= 1 ? member->sim->now_us : life->tampered_us;
}

void check_step(struct sim_member *member, const struct run *run, const struct step *step)
{
    struct sim_life *life = &member->life;
    const struct net *net = member->net;
    uint8_t bytes[STEP_ENCODED_MAX];
    struct buffer encoded = BUFFER(bytes);
    step_encode(step, &encoded);
    life->steps = short_hash(life->steps, encoded.data, encoded.size);
    compare_with_shadow(member, run, step);
    if (step->kind != STEP_TURN)
        return;

    bool is_hashed = run->game->hash_every <= 1 || run->turn % run->game->hash_every == 0;
    struct sim_turn turn = {life->steps, is_hashed ? run_hash(run) : 0, member->sim->now_us};
    if (net->role == NET_HOSTING)
        check_pace(member, run);
    else
        compare_with_source(member, run->turn, &turn);
    put_bytes(&member->turns, &turn, sizeof turn);
    life->confirmed_us = member->sim->now_us;
    int seat = net->players[0].token && !member->is_loading ? net->players[0].seat : -1;
    if (seat >= 0 && step->inputs[seat].size > 0)
        take_awaited(member, &step->inputs[seat], "played");
}

/* ---- Events ---------------------------------------------------------------------------------- */

/* Guarantee 2. A member gives up its world only if that was parted from the other as they forked,
 * or was begun apart from it, or if the member was no survivor: it came from a file, or had yet to
 * be given a seat. */
static void check_move(struct sim_member *member)
{
    struct net_sim *sim = member->sim;
    const struct sim_member *winner = sim_source_of(member);
    const struct sim_turn *lost;
    uint64_t number = 1;
    while ((lost = turn_of(member, number)) && winner && turn_of(winner, number) &&
           turn_of(winner, number)->steps == lost->steps)
        number++;
    if (lost && winner && net_loaded(winner->net) &&
        net_loaded(winner->net)->run->setup.seed == net_loaded(member->net)->run->setup.seed &&
        member->life.was_seated && !member->life.was_resumed && !member->life.was_told_full &&
        !winner->life.was_resumed &&
        !was_parted(sim, lost->closed_us - 2 * SILENCE_LIMIT_US,
                    lost->closed_us + 2 * SILENCE_LIMIT_US))
        sim_violate(sim, VIOLATION_LOST_TURN,
                    "node %d had recorded a turn %" PRIu64 " that its new host, node %d, lacks",
                    member->node, number, winner->node);
}

static void check_refusal(struct sim_member *member, int seat)
{
    const struct net_item *item = queue_head(&member->net->players[0].queue);
    if (!item || item->kind != NET_ITEM_INPUT)
        return;
    if (run_check_ordinary(member->net->log.session.run, seat, &item->input, NULL) == KARST_OK &&
        !is_odd(member) && sim_source_of(member) && !is_odd(sim_source_of(member)))
        sim_violate(member->sim, VIOLATION_INPUT, "node %d had a legal input skipped",
                    member->node);
    take_awaited(member, &item->input, "skipped");
}

void check_member_event(struct sim_member *member, const struct karst_net_event *event)
{
    struct net_sim *sim = member->sim;
    struct sim_life *life = &member->life;
    struct net_player *player = &member->net->players[0];
    bool is_ours = event->player == 0;
    if (event->kind == KARST_NET_MOVING) {
        check_move(member);
        life->upset_us = sim->now_us;
        life->was_tampered_with = life->was_resumed = life->was_seated = false;
        life->differs_since_us = NET_NEVER;
    } else if (event->kind == KARST_NET_FULL) {
        life->was_told_full = true;
        life->upset_us = sim->unsettled_us = sim->now_us;
    } else if (event->kind == KARST_NET_REFUSED) {
        check_refusal(member, event->seat);
    } else if (event->kind == KARST_NET_UNSEATED && is_ours &&
               member->net->leaving_since_us == NET_NEVER &&
               !was_parted(sim, sim->now_us - SETTLES_WITHIN_US, sim->now_us)) {
        sim_violate(sim, VIOLATION_INPUT, "node %d lost its seat with nothing wrong", member->node);
    }
    if (event->kind == KARST_NET_MOVING || (event->kind == KARST_NET_UNSEATED && is_ours))
        life->awaited_first = life->awaited_end;
    life->was_seated |= event->kind == KARST_NET_SEATED && is_ours;
    if (event->kind == KARST_NET_SEATED && is_ours && queue_head(&player->queue))
        check_input_given(member, &queue_head(&player->queue)->input);
}

void check_accusation(struct sim_member *member)
{
    if (!is_odd(member))
        sim_violate(member->sim, VIOLATION_FALSE_ALARM,
                    "node %d was accused, with nothing tampered with", member->node);
}

void check_coming_or_going(struct sim_member *member)
{
    struct net_sim *sim = member->sim;
    sim->unsettled_us = sim->now_us;
    FOR_EACH_MEMBER (other, sim)
        if (other == member ||
            (other->net && (other->net->role == NET_SEEKING || sim_source_of(other) == member)))
            other->life.upset_us = sim->now_us;
}

/* ---- The whole world ------------------------------------------------------------------------- */

static void check_member(struct sim_member *member)
{
    struct net_sim *sim = member->sim;
    const struct sim_life *life = &member->life;
    int64_t patience_us = NET_SECOND + 4 * (sim->scenario.latency_us + MILD_DELAY_US);
    if (copy_allocated_bytes(&member->net->copy) + member->spool.tail.capacity > MAX_MEMORY)
        sim_violate(sim, VIOLATION_MEMORY, "node %d holds more and more memory", member->node);
    if (!is_calm(member) || member->net->log.has_ended)
        return;
    if (sim->now_us - life->awaited_us > patience_us && life->awaited_first != life->awaited_end &&
        !sim->is_draining)
        sim_violate(sim, VIOLATION_INPUT, "an input of node %d has not been played", member->node);
    if (sim->now_us - life->confirmed_us > patience_us && !sim->is_draining)
        sim_violate(sim, VIOLATION_DELAY, "node %d, which has no fault, gets no turns",
                    member->node);
}

/* Guarantee 6. There may be more worlds than one only if one could not seat everybody. */
static void check_one_world(struct sim_member *member, struct sim_member **hosts)
{
    struct net_sim *sim = member->sim;
    const struct net *net = member->net;
    struct sim_member *host = net->role == NET_HOSTING ? member : sim_source_of(member);
    uint32_t most_worlds = sim->scenario.extra_nodes ? SIM_MAX_NODES : 1;
    if (!host || host->net->role != NET_HOSTING || !net->is_caught_up || net_seat(net, 0) < 0) {
        sim_violate(sim, VIOLATION_SPLIT, "node %d is still not playing", member->node);
        sim->result->ending = RUN_STALLED;
    } else if (net->world > most_worlds) {
        sim_violate(sim, VIOLATION_SPLIT, "node %d is in world %" PRIu32 ", with room in world 1",
                    member->node, net->world);
    } else if (hosts[net->world] && hosts[net->world] != host) {
        sim_violate(sim, VIOLATION_SPLIT, "nodes %d and %d are both still hosts",
                    hosts[net->world]->node, host->node);
    } else {
        hosts[net->world] = host;
    }
}

void check_world(struct net_sim *sim)
{
    struct sim_member *hosts[SIM_MAX_NODES + 1] = {0};
    if (was_parted(sim, sim->now_us, sim->now_us))
        sim->unsettled_us = sim->now_us;
    FOR_EACH_MEMBER (member, sim) {
        struct sim_life *life = &member->life;
        if (member->net && is_upset_now(member))
            life->upset_us = sim->now_us;
        /* A flooder uses up its own share of the host's chunks, and may not manage to join. */
        if (member->net && !member->net->is_caught_up &&
            sim_fault_on(sim, FAULT_FLOOD, member->node))
            life->upset_us = sim->unsettled_us = sim->now_us;
        if (life->differs_since_us < sim->now_us - NOTICED_WITHIN_US && is_calm(member) &&
            !sim->is_draining)
            sim_violate(sim, VIOLATION_UNNOTICED, "node %d has not been told that its game differs",
                        member->node);
        if (member->net)
            check_member(member);
        if (member->net && sim->now_us - sim->unsettled_us > SETTLES_WITHIN_US &&
            !member->net->log.has_ended)
            check_one_world(member, hosts);
    }
}

void check_recording(struct sim_member *member)
{
    const struct buffer *bytes = &member->recording.writer.pending;
    const struct karst_session *session = net_loaded(member->net);
    if (!session || !member->life.was_resumed || is_odd(member))
        return;
    const struct karst_game *games[] = {session->run->game, NULL};
    struct playback p;
    uint8_t recorded[DIGEST_SIZE] = {0}, live[DIGEST_SIZE];
    if (playback_open_bytes(&p, bytes->data, bytes->size, games, RUN_QUIET) &&
        playback_game(&p, 0) && playback_drain(&p))
        run_digest(&p.run, recorded);
    playback_close(&p, NULL);
    run_digest(session->run, live);
    if (memcmp(recorded, live, sizeof live) != 0)
        sim_violate(member->sim, VIOLATION_DISAGREEMENT,
                    "node %d resumed, and its recording is not its game", member->node);
}
