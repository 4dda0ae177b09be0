#include "sim/net/process.h"

#include <stdlib.h>
#include <string.h>

#include "core/setup.h"
#include "replay/net/net_recording.h"
#include "sim/net/bugs.h"
#include "sim/net/checks.h"
#include "sim/net/wire.h"

enum { SOCKET_ROOM = 200 /* datagrams */, FLOOD_SIZE = 10 };

#define CHAT_US (1500 * NET_MS)

/* Each node's clock began at another time, and may drift. */
static int64_t clock_of(const struct sim_member *member)
{
    int64_t now_us = member->sim->now_us;
    return 1234567 * NET_MS * (member->node + 1) + now_us + now_us * member->drift / PER_MILLION;
}

static int64_t ms_since(const struct net_sim *sim, int64_t then_us)
{
    return (sim->now_us - then_us + NET_MS - 1) / NET_MS;
}

static void note_phase(struct sim_member *member, enum karst_net_phase phase)
{
    struct net_sim *sim = member->sim;
    if (phase == member->phase)
        return;
    member->phase = phase;
    member->life.hosted_us = member->life.second_began_us = NET_NEVER;
    if (sim->keep)
        put_bytes(&sim->keep->roles, &(struct role_change){member->node, sim->now_us, phase},
                  sizeof(struct role_change));
}

/* ---- What the member tells ------------------------------------------------------------------- */

static void time_remote_inputs(struct sim_member *member, const struct step *step)
{
    const struct net_log *log = &member->net->log;
    FOR_EACH_SEAT (seat, log->claimed)
        FOR_EACH_MEMBER (giver, member->sim) {
            if (step->inputs[seat].size == 0 || giver == member ||
                giver->phase != KARST_NET_GUEST ||
                giver->net->players[0].token != log->seats[seat].token ||
                giver->net->players[0].queue.end - log->seats[seat].taken >
                    COUNT(giver->life.given_us))
                continue;
            int64_t given_us =
                giver->life.given_us[log->seats[seat].taken % COUNT(giver->life.given_us)];
            sim_sample(member->sim, SAMPLE_REMOTE_INPUT, ms_since(member->sim, given_us));
        }
}

static void on_step(void *context, const struct run *run, const struct step *step)
{
    struct sim_member *member = context;
    struct net_sim *sim = member->sim;
    struct sim_life *life = &member->life;
    const struct net *net = member->net;
    if (!step) {
        life->steps = run->setup.seed;
        member->turns.size = 0;
        return;
    }
    check_step(member, run, step);
    if (step->kind != STEP_TURN || !net->is_caught_up || net->role == NET_SEEKING)
        return;
    sim->result->turns += net->role == NET_HOSTING;
    if (net->role == NET_FOLLOWING)
        time_remote_inputs(member, step);
    if (life->host_lost_us != NET_NEVER && (!net->source || net->source->name != life->lost_host)) {
        sim_sample(sim, SAMPLE_MIGRATION, ms_since(sim, life->host_lost_us));
        life->host_lost_us = NET_NEVER;
    }
}

static void on_event(void *context, const struct karst_net_event *event)
{
    struct sim_member *member = context;
    struct sim_life *life = &member->life;
    autoplayer_hear(&member->bot, event);
    if (event->kind == KARST_NET_GAME_EVENT)
        return;
    check_member_event(member, event);
    if (event->kind != KARST_NET_SEATED || event->player != 0)
        return;
    member->seat = event->seat;
    life->given_us[0] = member->sim->now_us;
    life->unshown_since_us = NET_NEVER;
    if (life->started_us != NET_NEVER && !member->net->is_founder)
        sim_sample(member->sim, SAMPLE_JOIN, ms_since(member->sim, life->started_us));
    life->started_us = NET_NEVER;
}

static bool is_recorded(const struct sim_member *member)
{
    FOR_EACH_FAULT (fault, member->sim)
        if (fault->kind == FAULT_CRASH &&
            (fault->node == member->node || fault->node == FAULT_THE_HOST) &&
            fault->until_us != NET_NEVER)
            return true;
    return member->sim->keep;
}

static enum karst_status take_record(void *context, const struct net_record *record,
                                     struct karst_error *error)
{
    (void)error;
    struct sim_member *member = context;
    if (record->kind == NET_RECORD_OPENED) {
        member->listener = (struct session_listener){on_step, member, .history = 0};
        session_listen(record->session, &member->listener);
    }
    if (member->is_loading || !is_recorded(member))
        return KARST_OK;
    if (record->kind == NET_RECORD_OPENED) {
        writer_close(&member->recording.writer);
        writer_in_memory(&member->recording.writer);
        member->recording.note = (struct note){NOTE_SEED_CHOSEN, -1};
        member->synced_size = 0;
    }
    net_recording_take(&member->recording, record);
    return KARST_OK;
}

static void before_turn(void *context, struct run *run)
{
    struct sim_member *member = context;
    struct net_sim *sim = member->sim;
    FOR_EACH_FAULT (fault, sim) {
        if (fault->kind != FAULT_TAMPER || fault->turn != run->turn + 1 ||
            fault->node != net_seat(member->net, 0))
            continue;
        if (!member->life.was_tampered_with) {
            run_close(&member->shadow);
            if (!sim_check(sim,
                           run_open_like(&member->shadow, &run->setup, RUN_QUIET, run, sim->error)))
                return;
            run_copy(&member->shadow, run);
        }
        if (fault_tamper(fault, run, sim->is_lenient ? NULL : sim->error) != KARST_OK) {
            sim_check(sim, sim->is_lenient ? KARST_OK : KARST_REFUSED);
            continue;
        }
        sim_fire(sim, fault);
        member->life.was_tampered_with = sim->result->tampered = true;
        member->life.tampered_us = sim->now_us;
    }
}

/* ---- Starting and stopping ------------------------------------------------------------------- */

static enum karst_status open_member(struct sim_member *member)
{
    static const struct karst_address everybody = {1, {SIM_EVERYBODY}};
    struct net_sim *sim = member->sim;
    const struct scenario *scenario = &sim->scenario;
    int like = member->node % scenario->setup.seats;
    struct net_config config = {scenario->setup,
                                {.send = wire_send,
                                 .send_context = member,
                                 .contacts = &everybody,
                                 .contact_count = 1,
                                 .on_event = on_event,
                                 .event_context = member},
                                .id = (uint64_t)sim->now_us * 1000 + (uint64_t)member->node,
                                .store = spool_store(&member->spool),
                                .record = take_record,
                                .record_context = member,
                                .before_turn = before_turn,
                                .before_turn_context = member};
    for (size_t at = 0; at < sizeof config.entropy; at += 8)
        store_fixed(config.entropy + at, karst_dice_bits(&sim->dice), 8);
    config.setup.seed = karst_dice_bits(&sim->dice);
    if (member->node == like && scenario->rules[like])
        config.setup.game = scenario->rules[like];
    if (config.setup.game->join)
        config.setup.seats = config.setup.game->min_seats;

    const struct karst_bot *bot;
    struct karst_player who;
    member->bot = (struct autoplayer){scenario->bots, scenario->seat_bots[like], .player = 0};
    enum karst_status status = bot_named(scenario->bots, member->bot.spec, &bot, sim->error);
    if (status == KARST_OK)
        status = setup_player(&who, scenario->setup.players[like].name, bot->name, sim->error);
    if (status == KARST_OK)
        status = net_open(&member->net, &config, sim->error);
    return status ? status
                  : net_add_player(member->net, &who, NULL, &member->bot.player, sim->error);
}

/* Goes on after the last whole record. False if the recording cannot be resumed. */
static bool resume(struct sim_member *member)
{
    struct writer *writer = &member->recording.writer;
    const struct karst_game *games[] = {net_game(member->net), NULL};
    struct playback p;
    member->is_loading = true;
    if (playback_open_bytes(&p, writer->pending.data, writer->pending.size, games, RUN_QUIET))
        net_recording_load(member->net, &p);
    member->is_loading = false;
    writer->pending.size = member->synced_size = (size_t)p.reader.offset;
    writer->chain = p.reader.chain;
    if (playback_close(&p, NULL) != KARST_OK || !net_loaded(member->net))
        return false;
    net_recording_take(&member->recording,
                       &(struct net_record){NET_RECORD_OPENED, .session = net_loaded(member->net)});
    return true;
}

void process_close(struct sim_member *member)
{
    autoplayer_close(&member->bot);
    net_close(member->net);
    run_close(&member->shadow);
    wire_discard(&member->frozen_mail);
    member->net = NULL;
    note_phase(member, KARST_NET_STOPPED);
}

void process_start(struct sim_member *member)
{
    struct net_sim *sim = member->sim;
    bool finds_world = false;
    FOR_EACH_MEMBER (other, sim)
        finds_world |= other->phase == KARST_NET_HOST;
    member->life = (struct sim_life){finds_world ? sim->now_us : NET_NEVER,
                                     NET_NEVER,
                                     NET_NEVER,
                                     NET_NEVER,
                                     .hosted_us = NET_NEVER,
                                     .differs_since_us = NET_NEVER};
    if (!sim_check(sim, open_member(member)))
        return;
    member->life.was_resumed = member->recording.writer.pending.size > 0 && resume(member);
    if (!member->life.was_resumed && member->recording.writer.pending.size > 0) {
        process_close(member);
        writer_close(&member->recording.writer);
        if (!sim_check(sim, open_member(member)))
            return;
    }
    member->wake_us = member->acts_us = member->began_us = sim->now_us;
    check_coming_or_going(member);
}

static void go(struct sim_member *member)
{
    check_coming_or_going(member);
    FOR_EACH_MEMBER (guest, member->sim) {
        if (guest->phase == KARST_NET_GUEST && sim_source_of(guest) == member &&
            !member->net->log.has_ended) {
            guest->life.host_lost_us = min64(guest->life.host_lost_us, member->sim->now_us);
            guest->life.lost_host = member->net->peers.name;
        }
    }
    process_close(member);
}

void process_crash(struct sim_member *member)
{
    struct buffer *bytes = &member->recording.writer.pending;
    member->life.differs_since_us = NET_NEVER;
    go(member);
    bytes->size = (size_t)dice_between(&member->sim->dice, (int64_t)member->synced_size,
                                       (int64_t)bytes->size);
}

static void stop(struct sim_member *member, enum karst_status status,
                 const struct karst_error *error)
{
    struct net_sim *sim = member->sim;
    if (status == KARST_DIVERGED) {
        check_accusation(member);
        sim->result->ending = RUN_DIVERGED;
        sim->result->diverged_turn = member->net->log.session.run->turn;
    } else if (status != KARST_OK) {
        sim_check(sim, fail(sim->error, status, "%s", error->message));
    }
    if (status != KARST_DIVERGED || !bug_fires(sim, VIOLATION_UNNOTICED))
        member->life.differs_since_us = NET_NEVER;
    member->saw_end = member->net->log.has_ended;
    member->has_stopped = status != KARST_OK || member->saw_end;
    int64_t upset_us = member->life.upset_us;
    go(member);
    member->life.upset_us = upset_us;
}

/* ---- Running --------------------------------------------------------------------------------- */

static void measure(struct sim_member *member)
{
    struct net_sim *sim = member->sim;
    struct sim_life *life = &member->life;
    struct karst_net_info info = net_info(member->net);
    note_phase(member, info.phase);
    if (life->unshown_since_us != NET_NEVER && net_inputs_unshown(member->net, 0) == 0) {
        sim_sample(sim, SAMPLE_OWN_INPUT, ms_since(sim, life->unshown_since_us));
        life->unshown_since_us = NET_NEVER;
    }
    if (info.phase != KARST_NET_GUEST || sim->is_draining)
        return;
    if (info.last_rollback > 0)
        sim_sample(sim, SAMPLE_ROLLBACK, info.last_rollback);
    int64_t span_us = life->second_began_us == NET_NEVER ? 0 : sim->now_us - life->second_began_us;
    if (span_us >= NET_SECOND)
        sim_sample(sim, SAMPLE_BYTES, life->bytes * NET_SECOND / span_us);
    if (span_us >= NET_SECOND || life->second_began_us == NET_NEVER) {
        life->second_began_us = sim->now_us;
        life->bytes = 0;
    }
}

static void update(struct sim_member *member)
{
    struct net_sim *sim = member->sim;
    struct karst_error error;
    int64_t now_us = clock_of(member), next_us;
    member->net->host.is_paused |= sim->is_draining;
    bugs_act(member);
    enum karst_status status = net_update(member->net, now_us, &next_us, &error);
    if (member->net->role == NET_GONE) {
        stop(member, status, &error);
        return;
    }
    member->wake_us =
        sim->now_us +
        max64(0, ((next_us - now_us) * PER_MILLION + PER_MILLION + member->drift - 1) /
                     (PER_MILLION + member->drift));
    measure(member);
    const struct run *run = member->net->log.session.run;
    if (run && run->turn % (uint32_t)run->game->tick_hz == 0)
        member->synced_size = member->recording.writer.pending.size;
}

static void give_input(struct sim_member *member, const struct karst_input *input)
{
    struct sim_life *life = &member->life;
    uint32_t number = member->net->players[0].queue.end;
    if (input->size == 0 || net_input(member->net, 0, input, NULL) != KARST_OK)
        return;
    check_input_given(member, input);
    life->given_us[number % COUNT(life->given_us)] = member->sim->now_us;
    life->unshown_since_us = min64(life->unshown_since_us, member->sim->now_us);
}

/* It asks for the log again and again, and sends garbage besides. */
static void flood(struct sim_member *member)
{
    struct net *net = member->net;
    uint8_t bytes[MESSAGE_MAX] = {0};
    struct buffer fetch = BUFFER(bytes);
    put_u8(&fetch, MESSAGE_FETCH);
    put_varint(&fetch, net->copy.epoch);
    fetch.size += 2 + FLOOD_SIZE;
    for (int i = 0; i < FLOOD_SIZE; i++) {
        uint64_t garbage[8];
        for (size_t word = 0; word < COUNT(garbage); word++)
            garbage[word] = karst_dice_bits(&member->sim->dice);
        wire_send(member, &net->source->address, garbage, sizeof garbage);
    }
    peers_send(&net->peers, net->source, &fetch, net->now_us);
}

/* A player acts once a turn, at a moment that has nothing to do with the turns. */
static void act(struct sim_member *member)
{
    struct net_sim *sim = member->sim;
    int64_t turn_us = NET_SECOND / sim->scenario.setup.game->tick_hz;
    member->acts_us = sim->now_us + dice_between(&sim->dice, turn_us * 3 / 4, turn_us * 5 / 4);
    struct karst_input input;
    if (sim->is_draining ||
        !sim_check(sim, autoplayer_choose(&member->bot, member->net, &input, sim->error)))
        return;
    give_input(member, &input);
    const struct fault *fault = sim_fault_on(sim, FAULT_TALK, member->node);
    if (fault && sim->now_us - member->life.chat_us >= CHAT_US &&
        net_say(member->net, 0, "Is anybody there? I have found the way on, I think.", NULL) ==
            KARST_OK) {
        member->life.chat_us = sim->now_us;
        sim_fire(sim, fault);
    }
    if ((fault = sim_fault_on(sim, FAULT_FLOOD, member->node)) &&
        member->net->role == NET_FOLLOWING) {
        flood(member);
        sim_fire(sim, fault);
    }
}

static void deliver(struct sim_member *member, struct sim_datagram datagram)
{
    net_receive(member->net, &(struct karst_address){1, {datagram.from}}, datagram.bytes,
                datagram.size, clock_of(member));
    free(datagram.bytes);
}

void process_receive(struct sim_member *member, struct sim_datagram datagram)
{
    bool is_frozen =
        sim_fault_on(member->sim, FAULT_FREEZE, member->node) || member->frozen_mail.size > 0;
    if (!member->net || (is_frozen && member->frozen_mail.size >= SOCKET_ROOM * sizeof datagram)) {
        free(datagram.bytes);
    } else if (is_frozen) {
        put_bytes(&member->frozen_mail, &datagram, sizeof datagram);
    } else {
        deliver(member, datagram);
        update(member);
    }
}

void process_wake(struct sim_member *member)
{
    struct net_sim *sim = member->sim;
    const struct fault *freeze = sim_fault_on(sim, FAULT_FREEZE, member->node);
    if (freeze) {
        sim_fire(sim, freeze);
        member->wake_us = member->acts_us = freeze->until_us;
        member->life.hosted_us = member->life.second_began_us = NET_NEVER;
        return;
    }
    const struct sim_datagram *mail = (const struct sim_datagram *)member->frozen_mail.data;
    for (size_t i = 0; i < member->frozen_mail.size / sizeof *mail; i++)
        deliver(member, mail[i]);
    member->frozen_mail.size = 0;
    if (member->acts_us <= sim->now_us)
        act(member);
    update(member);
}

int64_t process_next_us(const struct sim_member *member)
{
    return member->net ? min64(member->wake_us, member->acts_us) : NET_NEVER;
}
