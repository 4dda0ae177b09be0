#include "sim/network/host.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/setup.h"
#include "replay/session/party_recording.h"
#include "replay/session/rejoin.h"
#include "sim/network/invariants.h"
#include "sim/network/packets.h"

enum { TORN_BYTES = 150, LONGEST_PAUSE_S = 20, BUG_TURN = 2 };

static bool is_rival(const struct sim_host *host)
{
    return host->node >= host->world->players;
}

static const char *bot_of(const struct sim_host *host)
{
    return host->world->scenario.seat_bots[host->node % host->world->players];
}

static bool has_bug(const struct sim_host *host, enum violation bug)
{
    return host->world->bugs >> bug & 1 && host->node == BUGGY_NODE;
}

/* The same, at the moment when the bug has its effect. */
static bool fires_bug(const struct sim_host *host, enum violation bug)
{
    struct world *world = host->world;
    FOR_EACH_SEAT (index, has_bug(host, bug) ? world->result->unfired : 0)
        if (world->scenario.faults[index].kind == FAULT_BUG &&
            world->scenario.faults[index].value == bug)
            world->result->unfired &= ~(1U << index);
    return has_bug(host, bug);
}

static void expect_any_line(struct sim_host *host)
{
    memset(host->next_line, -1, sizeof host->next_line);
}

/* ---- Tampering ------------------------------------------------------------------------------- */

static void tamper(struct sim_host *host, struct run *run, int index)
{
    struct world *world = host->world;
    if (fault_tamper(&world->scenario.faults[index], run, world->lenient ? NULL : world->error)) {
        world_check(world, world->lenient ? KARST_OK : KARST_REFUSED);
        return;
    }
    host->tampered = world->result->tampered = true;
    world->result->unfired &= ~(1U << index);
}

static void before_turn(void *context, struct run *run)
{
    struct sim_host *host = context;
    const struct scenario *scenario = &host->world->scenario;
    for (int i = 0; i < scenario->fault_count && !is_rival(host); i++) {
        const struct fault *fault = &scenario->faults[i];
        if (fault->kind == FAULT_TAMPER && fault->node == host->seat &&
            fault->turn == run->turn + 1)
            tamper(host, run, i);
    }

    /* A hint changes the digest, and not the hash. */
    if (run->turn + 1 == BUG_TURN && fires_bug(host, VIOLATION_DISAGREEMENT))
        run_apply(run, &(struct step){.kind = STEP_HINT, .seat = host->seat}, NULL);
}

/* ---- Events ---------------------------------------------------------------------------------- */

static void begin_game(struct sim_host *host, const struct party_game *game, bool replayed)
{
    struct world *world = host->world;
    /* Bots are registered for the standard build of the game, not for a node's own. */
    struct karst_setup setup = game->run->setup;
    setup.game = world->scenario.setup.game;
    struct agent agent;
    if (world_check(world, agent_open(&agent, world->scenario.bots, bot_of(host), &setup,
                                      game->seat, world->error)))
        session_seat(game->session, agent);
    host->seat = game->seat;
    host->ending = PARTY_UNENDED;
    host->ended = false;
    if (replayed)
        return;
    host->began = true;
    host->lost = host->has_left = host->input_sent = false;
    host->tampered = !is_rival(host) && world->scenario.rules[host->node];
    host->stepped_us = world->now_us;
    host->stepped_before_us = 0;
    host->committed = host->first_commit = 0;
    if (world->recorded && !is_rival(host)) {
        writer_close(&host->recording.writer);
        writer_in_memory(&host->recording.writer);
    }
}

static void on_party_event(void *context, const struct party_event *event)
{
    struct sim_host *host = context;
    struct world *world = host->world;
    const struct party_game *game = host->party ? party_game(host->party) : NULL;
    if (game && event->kind == PARTY_EVENT_OPENED) {
        begin_game(host, game, event->replayed);
    } else if (game && event->kind == PARTY_EVENT_STEP) {
        host->input_us = host->wanting_us = PARTY_NEVER;
        /* The party has already taken its hash, so it will not notice this change. */
        if (game->run->turn == BUG_TURN && fires_bug(host, VIOLATION_UNNOTICED)) {
            host->tampered = true;
            game->run->draws++;
        }
    } else if (game && event->kind == PARTY_EVENT_STOPPED) {
        host->ending = game->ending;
        if (!run_over(game->run))
            agent_end(&game->session->agents[game->seat], game->run);
    } else if (event->kind == PARTY_EVENT_ENDED) {
        host->ended = true;
    }
    host->lobby_changed |= event->kind <= PARTY_EVENT_ANSWERED || event->kind == PARTY_EVENT_ENDED;
    if (is_rival(host) || !host->party)
        return;
    /* What a user has been shown is on the disk. */
    host->must_commit |= event->kind == PARTY_EVENT_CHAT || event->kind == PARTY_EVENT_BEGAN ||
                         event->kind == PARTY_EVENT_STOPPED;
    bool forgotten = event->kind == PARTY_EVENT_JOURNAL && game && game->run->turn > 0 &&
                     has_bug(host, VIOLATION_SECOND_INPUT);
    if (world->recorded && host->began && !host->lost && !forgotten)
        recording_party_event(&host->recording, host->party, event);
    check_event(host, event);
    if (event->kind == PARTY_EVENT_CHAT && fires_bug(host, VIOLATION_CHAT))
        check_event(host, event);
}

/* ---- Starting and stopping ------------------------------------------------------------------- */

static bool distrust_seat_0(const void *state, int seat, const struct karst_input *input,
                            struct karst_text *why)
{
    (void)state;
    (void)input;
    return seat != 0 || karst_say(why, "That is seat 0's.");
}

void host_init(struct sim_host *host, struct world *world, int node)
{
    const struct karst_game *own = node < world->players ? world->scenario.rules[node] : NULL;
    *host = (struct sim_host){
        .world = world,
        .node = node,
        .games = {own ? own : world->scenario.setup.game},
        .dice = karst_dice_open(karst_dice_key(world->seed, DICE_RADIO), 2 + (uint32_t)node),
        .due_us = PARTY_NEVER,
        .start_us = PARTY_NEVER,
    };
    if (fires_bug(host, VIOLATION_FALSE_ALARM)) {
        host->buggy_game = *host->games[0];
        host->buggy_game.check = distrust_seat_0;
        host->games[0] = &host->buggy_game;
    }
    bool unlimited = has_bug(host, VIOLATION_DUTY);
    duty_init(&host->duty, unlimited ? HOUR_US : radio_allowance_us(&world->scenario.radio));
}

static void shut_down(struct sim_host *host)
{
    party_close(host->party);
    host->party = NULL;
    host->has_joined = false;
    host->due_us = host->start_us = PARTY_NEVER;
}

void host_free(struct sim_host *host)
{
    shut_down(host);
    writer_close(&host->recording.writer);
    buffer_free(&host->sent);
}

void host_wake(struct sim_host *host, int64_t at_us)
{
    if (!host->party)
        host->due_us = host->start_us = at_us;
}

void host_crash(struct sim_host *host, bool torn)
{
    struct buffer *disk = &host->recording.writer.pending;
    torn &= host->party != NULL;
    if (host->party && disk->size > 0) {
        /* A node that loses the start of its game is gone for good, which needs a timeout. */
        size_t first = host->world->scenario.patience_us > 0 ? 0 : host->first_commit;
        int64_t safe = (int64_t)host->committed - (torn ? TORN_BYTES : 0);
        int64_t kept = dice_between(&host->dice, max64(safe, (int64_t)first),
                                    (int64_t)(torn ? host->committed : disk->size));
        disk->size = (size_t)kept;
        /* As writer_resume() would, go on after the last whole record. */
        struct reader reader;
        struct record record;
        reader_open_bytes(&reader, disk->data, disk->size);
        while (reader_next(&reader, &record, NULL) == KARST_OK)
            continue;
        host->committed = disk->size = reader.offset;
        host->recording.writer.chain = reader.chain;
        reader_close(&reader);
    }
    if (host->party && host->input_sent)
        fires_bug(host, VIOLATION_SECOND_INPUT);
    host->logs += host->party && (torn || host->logs > 0);
    if (torn) {
        host->torn = true;
        host->input_sent = false;
        expect_any_line(host);
        forget_visits(host);
    }
    shut_down(host);
}

static bool open_party(struct sim_host *host)
{
    struct world *world = host->world;
    const struct scenario *scenario = &world->scenario;
    struct party_config config = {
        .games = host->games,
        .player = scenario->setup.players[host->node % world->players],
        .key = {is_rival(host)},
        .radio = world_has_link(world, host->node, PARTY_RADIO) ? &scenario->radio : NULL,
        .duty = &host->duty,
        .wire = world_has_link(world, host->node, PARTY_WIRE),
        .like = &world->like,
        .patience_us = scenario->patience_us,
        .recording_may_be_cut = host->torn,
        .on_event = on_party_event,
        .before_turn = before_turn,
        .context = host,
    };
    struct karst_text bot = TEXT(config.player.bot);
    karst_say(&bot, "%.*s", (int)strcspn(bot_of(host), ":"), bot_of(host));
    config.player.has_key = true;
    memcpy(config.player.key, world->identities[host->node].key, sizeof config.player.key);
    memcpy(config.secret, world->identities[host->node].secret, sizeof config.secret);
    store_fixed(config.random, world->seed, 8);
    store_fixed(config.random + 8, (uint64_t)host->node, 8);
    store_fixed(config.random + 16,
                host->starts > 0 && fires_bug(host, VIOLATION_NONCE) ? 0 : host->starts, 8);
    host->starts++;

    host->input_us = host->wanting_us = PARTY_NEVER;
    host->talk_us = world->now_us;
    host->lobby_changed = true;
    return world_check(world, party_open(&host->party, &config, world->now_us, world->error));
}

static bool resume(struct sim_host *host)
{
    struct buffer copy = {0};
    struct playback playback;
    put_bytes(&copy, host->recording.writer.pending.data, host->recording.writer.pending.size);
    playback_open_bytes(&playback, copy.data, copy.size, host->games, RUN_QUIET);
    bool resumed = !copy.failed && rejoin(host->party, &playback, NULL) == KARST_OK;
    playback_close(&playback, NULL);
    buffer_free(&copy);
    return resumed;
}

static void start(struct sim_host *host)
{
    host->start_us = PARTY_NEVER;
    bool has_game = host->began && !host->lost && !is_rival(host);
    if (!open_party(host) || (has_game && resume(host)))
        return;
    /* Its game was stopped for good, or tampered with, or nothing of it reached the disk. */
    if (has_game) {
        shut_down(host);
        host->lost = host->ended = true;
        open_party(host);
    }
    expect_any_line(host);
}

/* ---- The simulated user ---------------------------------------------------------------------- */

static bool wants_a_game(const struct sim_host *host)
{
    const struct world *world = host->world;
    return is_rival(host) || world->now_us < world->scenario.evening_us || !host->began;
}

/* The user accepts any invite, invites if nobody has, and starts once everybody has joined. */
static void act_in_lobby(struct sim_host *host)
{
    struct world *world = host->world;
    struct party_invite invite;
    host->lobby_changed = false;
    bool leads = host->node == 0 || host->node == world->players;
    if (party_open_invite(host->party, &invite)) {
        if (invite.answer == PARTY_UNDECIDED)
            host->has_joined = party_answer(host->party, world->now_us, true, NULL) == KARST_OK;
        else if (invite.is_ours && invite.joined == (is_rival(host) ? RIVALS : world->players))
            world_check(world, party_begin(host->party, world->now_us, world->error));
    } else if (wants_a_game(host) && (leads || world_has_fault(world, FAULT_CALL, host->node))) {
        struct karst_setup setup = world->scenario.setup;
        setup.game = host->games[0];
        if (!leads)
            world_fire(world, FAULT_CALL, host->node);
        world_check(world, party_invite(host->party, world->now_us, &setup, false, world->error));
    }
}

static void talk(struct sim_host *host)
{
    struct world *world = host->world;
    char line[TEXT_MAX_CHAT + 1];
    struct karst_text text = TEXT(line);
    int padding = (int)dice_between(&host->dice, 0, 5);
    karst_say(&text, "%d %d %u %.*d", host->node, host->logs, host->lines[host->logs],
              padding == 5 ? 180 : 8 * padding, 0);
    if (party_say(host->party, world->now_us, line, NULL) == KARST_OK) {
        host->lines[host->logs]++;
        world_fire(world, FAULT_TALK, host->node);
        world->result->lines_said++;
    }
    host->talk_us = world->now_us + dice_between(&host->dice, 1, LONGEST_PAUSE_S * SECOND_US);
}

static void act_on_faults(struct sim_host *host)
{
    struct world *world = host->world;
    FOR_EACH_SEAT (index, host->pending) {
        const struct fault *fault = &world->scenario.faults[index];
        world->hindered_us = world->now_us;
        enum karst_status status = fault->kind == FAULT_LEAVE
                                       ? party_leave(host->party, world->now_us, NULL)
                                       : party_drop(host->party, world->now_us, fault->other, NULL);
        if (status == KARST_OK)
            world->result->unfired &= ~(1U << index);
        host->has_left |= status == KARST_OK && fault->kind == FAULT_LEAVE;
    }
    host->pending = 0;
}

/* Ask this only when it owes an input. */
static bool is_idle(const struct sim_host *host)
{
    world_fire(host->world, FAULT_IDLE, host->node);
    return world_has_fault(host->world, FAULT_IDLE, host->node) || fires_bug(host, VIOLATION_STALL);
}

static void play(struct sim_host *host)
{
    struct world *world = host->world;
    const struct scenario *scenario = &world->scenario;
    bool wants_to_move =
        party_owes_input(host->party) && !world_has_fault(world, FAULT_IDLE, host->node);
    host->wanting_us = wants_to_move ? min64(host->wanting_us, world->now_us) : PARTY_NEVER;
    if (!party_owes_input(host->party) || is_idle(host)) {
        host->input_us = PARTY_NEVER;
        return;
    }
    if (host->input_us == PARTY_NEVER)
        host->input_us = world->now_us +
                         dice_between(&host->dice, scenario->think_min_us, scenario->think_max_us);
    if (host->input_us > world->now_us)
        return;
    const struct party_game *game = party_game(host->party);
    struct karst_input input;
    check_input(host);
    host->input_us = host->wanting_us = PARTY_NEVER;
    if (world_check(world, agent_choose(&game->session->agents[game->seat], game->run, &input,
                                        world->error)))
        world_check(world, party_input(host->party, world->now_us, &input, world->error));
}

/* Whether its user has something to do that it has not yet seen. */
static bool has_work(const struct sim_host *host)
{
    if (party_phase(host->party) == PARTY_LOBBY)
        return host->lobby_changed;
    return host->input_us == PARTY_NEVER && party_owes_input(host->party) && !is_idle(host);
}

void host_serve(struct sim_host *host)
{
    struct world *world = host->world;
    if (host->start_us <= world->now_us)
        start(host);
    if (!host->party)
        return;
    struct party *party = host->party;
    bool talks =
        party_phase(party) == PARTY_PLAYING && world_has_fault(world, FAULT_TALK, host->node);
    if (party_phase(party) == PARTY_LOBBY && host->lobby_changed)
        act_in_lobby(host);
    if (talks && host->talk_us <= world->now_us)
        talk(host);
    if (party_phase(party) == PARTY_PLAYING && host->pending)
        act_on_faults(host);
    play(host);

    struct party_frame frame;
    while (party_poll(party, world->now_us, &frame)) {
        host->must_commit = true;
        if (host->duty.used_us > radio_allowance_us(&world->scenario.radio))
            fires_bug(host, VIOLATION_DUTY);
        check_frame(host, &frame);
        packet_send(world, host->node, &frame);
    }
    if (host->must_commit) {
        host->committed = host->recording.writer.pending.size;
        host->torn = false;
    }
    if (host->first_commit == 0 && host->committed > 0) {
        host->first_commit = host->committed;
        host->has_joined = false;
    }
    host->must_commit = false;
    host->due_us =
        min64(party_wake_us(party), min64(host->input_us, talks ? host->talk_us : PARTY_NEVER));
    if (has_work(host))
        host->due_us = world->now_us;
}
