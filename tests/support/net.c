#include "tests/support/net.h"
#include "core/radio/settle.h"

#include <sodium.h>

#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "core/setup.h"
#include "replay/session/party_recording.h"
#include "replay/session/rejoin.h"

struct net net;

static void on_party_event(void *context, const struct party_event *event)
{
    struct net_host *host = context;
    host->events[event->kind]++;
    if (event->kind == PARTY_EVENT_OPENED && !event->replayed) {
        writer_close(&host->recording.writer);
        writer_in_memory(&host->recording.writer);
    }
    if (event->kind == PARTY_EVENT_CHAT && !event->replayed)
        karst_say(&host->said, "%s:%s ", event->peer->player.name, event->text);
    if (event->kind == PARTY_EVENT_QUIET)
        host->announced_us = event->wait_us;
    if (host->party)
        recording_party_event(&host->recording, host->party, event);
}

void net_close(void *unused)
{
    (void)unused;
    for (struct net_host *host = net.hosts; host < net.hosts + NODES; host++) {
        party_close(host->party);
        writer_close(&host->recording.writer);
    }
}

struct party *net_start(int node)
{
    struct net_host *host = &net.hosts[node];
    party_close(host->party);
    host->party = NULL;
    sodium_increment(host->config.random, 8);
    assert_ok(party_open(&host->party, &host->config, net.now_us, &test_error));
    return host->party;
}

void net_open(int count, enum party_link link)
{
    static const char *const names[NODES] = {"ana", "bo", "cy", "di", "ed"};
    require(sodium_init() >= 0);
    memset(&net, 0, sizeof net);
    test_defer(net_close, &net);
    net.radio = radio_on(&bands[0], &modules[MODULE_WAVESHARE]);
    assert_ok(radio_settle(&net.radio, &test_error));
    for (int node = 0; node < NODES; node++) {
        struct net_host *host = &net.hosts[node];
        host->games[0] = &delve_game;
        host->games[1] = &wumpus_game;
        host->said = TEXT(host->chat);
        host->config = (struct party_config){.games = host->games,
                                             .radio = link == PARTY_RADIO ? &net.radio : NULL,
                                             .duty = &host->duty,
                                             .wire = link == PARTY_WIRE,
                                             .random[8] = (uint8_t)node,
                                             .on_event = on_party_event,
                                             .context = host};
        assert_ok(setup_player(&host->config.player, names[node], "", &test_error));
        host->config.player.has_key = true;
        crypto_sign_seed_keypair(host->config.player.key, host->config.secret, host->config.random);
        duty_init(&host->duty, radio_allowance_us(&net.radio));
        if (node < count)
            net_start(node);
    }
}

struct party *party_at(int index)
{
    return net.hosts[index].party;
}

const struct party_game *game_at(int index)
{
    const struct party_game *view = party_game(party_at(index));
    require(view);
    return view;
}

void net_give_input(int index)
{
    struct step step = test_random_turn(game_at(index)->run);
    assert_ok(
        party_input(party_at(index), net.now_us, &step.inputs[game_at(index)->seat], &test_error));
}

void net_serve(int from)
{
    struct party_frame frame;
    if (net.playing && party_owes_input(party_at(from)))
        net_give_input(from);
    while (party_poll(party_at(from), net.now_us, &frame)) {
        require(frame.size <= radio_max_frame(&net.radio) || frame.link == PARTY_WIRE);
        net.hosts[from].sent_us += frame.airtime_us;
        if (net.taped < TAPE)
            net.tape[net.taped++] = frame;
        for (int to = 0; to < NODES; to++)
            if (to != from && party_at(to) && !seats_have(net.hosts[to].deaf_to, from))
                party_receive(party_at(to), net.now_us, frame.link, frame.bytes, frame.size,
                              -70 - to);
    }
}

void net_pass(int seconds)
{
    for (int64_t end_us = net.now_us + seconds * SECOND_US; net.now_us < end_us;) {
        int64_t next_us = end_us;
        for (int index = 0; index < NODES; index++)
            if (party_at(index))
                net_serve(index);
        for (int index = 0; index < NODES; index++)
            if (party_at(index))
                next_us = min64(next_us, net.playing && party_owes_input(party_at(index))
                                             ? 0
                                             : party_wake_us(party_at(index)));
        net.now_us = max64(next_us, net.now_us + MILLISECOND_US);
    }
}

void net_call(int caller, const struct karst_game *which, bool seed_chosen)
{
    struct karst_setup setup = test_setup(which, "", 2, UINT64_MAX);
    assert_ok(party_invite(party_at(caller), net.now_us, &setup, seed_chosen, &test_error));
}

void net_set_off(int count, bool seed_chosen)
{
    net_call(0, net.hosts[0].games[0], seed_chosen);
    net_pass(40);
    for (int index = 1; index < count; index++)
        assert_ok(party_answer(party_at(index), net.now_us, true, &test_error));
    net_pass(40);
    assert_ok(party_begin(party_at(0), net.now_us, &test_error));
    net_pass(40);
    for (int index = 0; index < count; index++)
        assert_int_equal(party_phase(party_at(index)), PARTY_PLAYING);
}

void net_play_out(int seconds)
{
    net.playing = true;
    net_pass(seconds);
    net.playing = false;
}

void net_stop(int index)
{
    party_close(party_at(index));
    net.hosts[index].party = NULL;
}

void net_resume(int index)
{
    struct buffer copy = {0};
    struct playback p;
    put_bytes(&copy, net.hosts[index].recording.writer.pending.data,
              net.hosts[index].recording.writer.pending.size);
    playback_open_bytes(&p, copy.data, copy.size, net.hosts[index].games, RUN_QUIET);
    enum karst_status status = rejoin(net_start(index), &p, &test_error);
    playback_close(&p, NULL);
    buffer_free(&copy);
    assert_ok(status);
}
