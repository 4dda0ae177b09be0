/* The protocol as its users meet it, on a channel that loses only what a test cuts. */
#include <sodium.h>

#include "core/delve/delve.h"
#include "core/setup.h"
#include "core/wumpus/wumpus.h"
#include "recorder/party.h"
#include "replay/rejoin.h"
#include "tests/support/games.h"

enum { NODES = 5, TAPE = 400 };

struct host {
    struct party *party;
    struct party_config config;
    const struct karst_game *games[3];
    struct duty duty;
    struct writer writer;
    int news[NEWS_NODE + 1];
    char chat[8192];
    struct karst_text said;
    int64_t announced_us, sent_us;
    unsigned deaf_to;
};

static struct {
    struct host hosts[NODES];
    struct radio radio;
    int64_t now_us;
    bool playing;
    struct party_frame tape[TAPE];
    int taped;
} net;

static void take_news(void *context, const struct party_news *news)
{
    struct host *host = context;
    host->news[news->kind]++;
    if (news->kind == NEWS_BEGAN && !news->replayed) {
        writer_close(&host->writer);
        writer_in_memory(&host->writer);
    }
    if (news->kind == NEWS_CHAT && !news->replayed)
        karst_say(&host->said, "%s:%s ", news->peer->player.name, news->text);
    if (news->kind == NEWS_QUIET)
        host->announced_us = news->wait_us;
    if (host->party)
        writer_party_news(&host->writer, host->party, news);
}

static void close_net(void *unused)
{
    (void)unused;
    for (struct host *host = net.hosts; host < net.hosts + NODES; host++) {
        party_close(host->party);
        writer_close(&host->writer);
    }
}

static struct party *start(int node)
{
    struct host *host = &net.hosts[node];
    party_close(host->party);
    host->party = NULL;
    sodium_increment(host->config.random, 8);
    assert_ok(party_open(&host->party, &host->config, net.now_us, &test_error));
    return host->party;
}

static void open_net(int count, enum party_link link)
{
    static const char *const names[NODES] = {"ana", "bo", "cy", "di", "ed"};
    require(sodium_init() >= 0);
    memset(&net, 0, sizeof net);
    test_defer(close_net, &net);
    net.radio = radio_on(&bands[0], &modules[MODULE_WAVESHARE]);
    assert_ok(radio_settle(&net.radio, &test_error));
    for (int node = 0; node < NODES; node++) {
        struct host *host = &net.hosts[node];
        host->games[0] = &delve_game;
        host->games[1] = &wumpus_game;
        host->said = TEXT(host->chat);
        host->config = (struct party_config){.games = host->games,
                                             .radio = link == PARTY_RADIO ? &net.radio : NULL,
                                             .duty = &host->duty,
                                             .wire = link == PARTY_WIRE,
                                             .random[8] = (uint8_t)node,
                                             .listen = take_news,
                                             .context = host};
        assert_ok(setup_player(&host->config.player, names[node], "", &test_error));
        host->config.player.has_key = true;
        crypto_sign_seed_keypair(host->config.player.key, host->config.secret, host->config.random);
        duty_init(&host->duty, band_allowance_us(net.radio.band));
        if (node < count)
            start(node);
    }
}

static struct party *node(int index)
{
    return net.hosts[index].party;
}

static const struct party_game *game(int index)
{
    const struct party_game *view = party_game(node(index));
    require(view);
    return view;
}

static void give_input(int index)
{
    struct step step = test_random_turn(game(index)->run);
    assert_ok(party_input(node(index), net.now_us, &step.inputs[game(index)->seat], &test_error));
}

static void serve(int from)
{
    struct party_frame frame;
    if (net.playing && party_owes_input(node(from)))
        give_input(from);
    while (party_poll(node(from), net.now_us, &frame)) {
        require(frame.size <= radio_max_frame(&net.radio) || frame.link == PARTY_WIRE);
        net.hosts[from].sent_us += frame.airtime_us;
        if (net.taped < TAPE)
            net.tape[net.taped++] = frame;
        for (int to = 0; to < NODES; to++)
            if (to != from && node(to) && !seats_have(net.hosts[to].deaf_to, from))
                party_receive(node(to), net.now_us, frame.link, frame.bytes, frame.size, -70 - to);
    }
}

static void pass(int seconds)
{
    for (int64_t end_us = net.now_us + seconds * SECOND_US; net.now_us < end_us;) {
        int64_t next_us = end_us;
        for (int index = 0; index < NODES; index++)
            if (node(index))
                serve(index);
        for (int index = 0; index < NODES; index++)
            if (node(index))
                next_us = least(next_us, net.playing && party_owes_input(node(index))
                                             ? 0
                                             : party_wake_us(node(index)));
        net.now_us = most(next_us, net.now_us + MILLISECOND_US);
    }
}

static void call(int caller, const struct karst_game *which, bool seed_chosen)
{
    struct karst_setup setup = test_setup(which, "", 2, UINT64_MAX);
    assert_ok(party_call(node(caller), net.now_us, &setup, seed_chosen, &test_error));
}

static void set_off(int count, bool seed_chosen)
{
    call(0, net.hosts[0].games[0], seed_chosen);
    pass(40);
    for (int index = 1; index < count; index++)
        assert_ok(party_answer(node(index), net.now_us, true, &test_error));
    pass(40);
    assert_ok(party_begin(node(0), net.now_us, &test_error));
    pass(40);
    for (int index = 0; index < count; index++)
        assert_int_equal(party_phase(node(index)), PARTY_PLAYING);
}

static void play_out(int seconds)
{
    net.playing = true;
    pass(seconds);
    net.playing = false;
}

static void stop(int index)
{
    party_close(node(index));
    net.hosts[index].party = NULL;
}

static void resume(int index)
{
    struct buffer copy = {0};
    struct playback p;
    put_bytes(&copy, net.hosts[index].writer.pending.data, net.hosts[index].writer.pending.size);
    playback_open_bytes(&p, copy.data, copy.size, net.hosts[index].games, RUN_QUIET);
    enum karst_status status = rejoin(start(index), &p, &test_error);
    playback_close(&p, NULL);
    buffer_free(&copy);
    assert_ok(status);
}

#define assert_refused(call, words)                 \
    do {                                            \
        assert_int_equal(call, KARST_REFUSED);      \
        assert_contains(test_error.message, words); \
    } while (0)

/* ---- The lobby ------------------------------------------------------------------------------- */

TEST(only_those_who_joined_set_off_and_the_rest_can_still_talk)
{
    open_net(3, PARTY_RADIO);
    assert_refused(party_answer(node(1), net.now_us, true, &test_error), "Nobody has called");
    call(2, &wumpus_game, true);
    pass(30);
    struct party_call seen;
    require(party_standing_call(node(0), &seen) && seen.seed_chosen &&
            seen.setup.seed == UINT64_MAX);
    assert_string_equal(seen.caller.name, "cy");
    assert_refused(party_begin(node(2), net.now_us, &test_error), "It takes 2");
    assert_refused(party_begin(node(0), net.now_us, &test_error), "cy called");
    assert_ok(party_answer(node(0), net.now_us, true, &test_error));
    assert_ok(party_answer(node(1), net.now_us, false, &test_error));
    pass(10);
    assert_ok(party_begin(node(2), net.now_us, &test_error));
    assert_ok(party_say(node(1), net.now_us, "luck", &test_error));
    pass(10);
    require(game(2)->seat == 0 && game(0)->seat == 1 && game(0)->run->setup.seed == UINT64_MAX);
    require(!party_game(node(1)) && net.hosts[1].news[NEWS_CALL_OFF] == 1);
    assert_string_equal(net.hosts[0].chat, "bo:luck ");
}

TEST(a_start_is_not_obeyed_by_one_who_has_since_stayed)
{
    open_net(2, PARTY_RADIO);
    call(0, &delve_game, false);
    pass(30);
    assert_ok(party_answer(node(1), net.now_us, true, &test_error));
    pass(10);
    assert_ok(party_answer(node(1), net.now_us, false, &test_error));
    assert_ok(party_begin(node(0), net.now_us, &test_error));
    pass(30);
    require(party_game(node(0)) && !party_game(node(1)));
}

TEST(every_member_contributes_to_the_seed)
{
    uint64_t seeds[3];
    for (int changed = 0; changed < 3; changed++) {
        open_net(0, PARTY_WIRE);
        for (int index = 0; index < 3; index++) {
            net.hosts[index].config.random[9] = index > 0 && index == changed;
            start(index);
        }
        set_off(3, false);
        seeds[changed] = game(0)->run->setup.seed;
        require(game(1)->run->setup.seed == seeds[changed] &&
                game(2)->run->setup.seed == seeds[changed]);
        close_net(NULL);
        memset(&net, 0, sizeof net);
    }
    require(seeds[0] != seeds[1] && seeds[0] != seeds[2] && seeds[1] != seeds[2]);
}

TEST(of_two_calls_at_once_one_stands)
{
    open_net(3, PARTY_RADIO);
    pass(30);
    call(0, &delve_game, false);
    call(1, &wumpus_game, false);
    pass(30);
    struct party_call seen[3];
    for (int index = 0; index < 3; index++) {
        require(party_standing_call(node(index), &seen[index]));
        assert_string_equal(seen[index].caller.name, seen[0].caller.name);
    }
    require(seen[0].is_ours != seen[1].is_ours);
}

TEST(other_rules_are_named_on_both_sides_before_play)
{
    static struct karst_game newer;
    newer = delve_game;
    newer.rules_version = 7;
    open_net(2, PARTY_RADIO);
    net.hosts[0].games[0] = &newer;
    call(0, &newer, false);
    pass(30);
    assert_refused(party_answer(node(1), net.now_us, true, &test_error), "7");
    struct party_peer peers[PARTY_MAX_PEERS];
    assert_int_equal(party_peers(node(0), peers), 2);
    require(peers[1].answer == PARTY_CANNOT && peers[1].rules_version == delve_game.rules_version);
}

TEST(a_fifth_is_left_in_the_lobby)
{
    open_net(5, PARTY_RADIO);
    call(0, &delve_game, false);
    pass(60);
    for (int index = 1; index < 5; index++)
        assert_ok(party_answer(node(index), net.now_us, true, &test_error));
    pass(30);
    assert_ok(party_begin(node(0), net.now_us, &test_error));
    pass(30);
    require(game(3)->run->setup.seats == 4 && !party_game(node(4)));
}

TEST(another_passphrase_is_noticed_and_noise_is_not_taken_for_it)
{
    open_net(1, PARTY_RADIO);
    uint8_t noise[PARTY_MAX_FRAME];
    for (uint32_t i = 0; i < 3000; i++) {
        randombytes_buf_deterministic(noise, sizeof noise,
                                      (uint8_t[32]){(uint8_t)i, (uint8_t)(i >> 8)});
        require(!party_receive(node(0), 0, PARTY_RADIO, noise, i % sizeof noise, 0));
    }
    require(party_air(node(0)).noise == 3000 && party_air(node(0)).strangers == 0);
    assert_ok(party_derive_key("open sesame", net.hosts[1].config.key, &test_error));
    start(1);
    pass(30);
    require(party_air(node(0)).strangers > 0 && net.hosts[0].news[NEWS_ARRIVED] == 0);
}

TEST(a_ping_gives_loss_and_signal_each_way)
{
    open_net(2, PARTY_RADIO);
    pass(30);
    net.hosts[1].deaf_to = seat_bit(0);
    pass(130);
    net.hosts[1].deaf_to = 0;
    party_ping(node(0), net.now_us);
    pass(10);
    struct party_peer peers[PARTY_MAX_PEERS];
    require(party_peers(node(0), peers) == 2 && net.hosts[0].news[NEWS_PONG] == 1);
    require(peers[1].inward.received == peers[1].inward.sent && peers[1].inward.rssi_dbm == -70);
    require(peers[1].outward.received < peers[1].outward.sent && peers[1].outward.rssi_dbm == -71);
}

TEST(goodbyes_and_silence_are_both_noticed)
{
    open_net(3, PARTY_RADIO);
    pass(30);
    party_goodbye(node(1), net.now_us);
    pass(5);
    require(party_settled(node(1)) && net.hosts[0].news[NEWS_GONE] == 1);
    stop(1);
    assert_ok(party_say(node(0), net.now_us, "just us", &test_error));
    pass(5);
    require(party_settled(node(0)));
    stop(2);
    pass(300);
    assert_int_equal(net.hosts[0].news[NEWS_GONE], 2);
}

/* ---- Games ----------------------------------------------------------------------------------- */

TEST(frames_of_an_earlier_game_change_nothing)
{
    open_net(2, PARTY_RADIO);
    set_off(2, true);
    play_out(600);
    require(game(1)->signers == 3 && net.taped < TAPE);
    int taped = net.taped;
    start(0);
    start(1);
    for (int round = 0; round < 2; round++) {
        int before[NEWS_NODE + 1];
        memcpy(before, net.hosts[1].news, sizeof before);
        for (int i = 0; i < taped; i++)
            party_receive(node(1), net.now_us, PARTY_RADIO, net.tape[i].bytes, net.tape[i].size, 0);
        assert_memory_equal(before, net.hosts[1].news, sizeof before);
        if (round == 0)
            set_off(2, true);
    }
    require(game(1)->run->turn == 0 && game(1)->awaited == 3);
}

TEST(an_input_survives_a_crash_and_cannot_be_given_again)
{
    open_net(2, PARTY_RADIO);
    set_off(2, false);
    give_input(1);
    struct karst_input given = game(1)->input;
    resume(1);
    pass(30);
    require(game(1)->has_input && input_equal(&game(1)->input, &given) && game(0)->awaited == 1);
    assert_refused(party_input(node(1), net.now_us, &given, &test_error), "cannot be taken back");
}

TEST(chat_is_carried_in_order_and_once_across_crashes)
{
    open_net(3, PARTY_RADIO);
    net.hosts[0].deaf_to = seat_bit(2);
    net.hosts[2].deaf_to = seat_bit(0);
    set_off(3, false);
    assert_ok(party_say(node(0), net.now_us, "one", &test_error));
    pass(30);
    stop(2);
    assert_ok(party_say(node(0), net.now_us, "two", &test_error));
    pass(30);
    assert_ok(party_say(node(0), net.now_us, "Zoë 李雷", &test_error));
    resume(0);
    resume(1);
    resume(2);
    pass(60);
    assert_string_equal(net.hosts[2].chat, "ana:one ana:two ana:Zoë 李雷 ");
}

TEST(chat_that_outruns_the_air_is_refused_in_words)
{
    open_net(2, PARTY_RADIO);
    pass(30);
    const char *longest = test_format("%0200d", 7);
    for (int i = 0; i < 8; i++)
        assert_ok(party_say(node(0), net.now_us, longest, &test_error));
    assert_refused(party_say(node(0), net.now_us, "more", &test_error), "still waiting");
    assert_refused(party_say(node(1), net.now_us, test_format("%s!", longest), &test_error),
                   "200 bytes");
    assert_refused(party_say(node(1), net.now_us, "\xff", &test_error), "UTF-8");
    pass(120);
    require(party_air(node(0)).chat_queued == 0 && net.hosts[1].news[NEWS_CHAT] == 8);
}

TEST(a_drop_needs_all_who_remain_and_an_idle_seat_learns_of_it)
{
    open_net(3, PARTY_RADIO);
    set_off(3, false);
    give_input(0);
    assert_ok(party_drop(node(0), net.now_us, 2, &test_error));
    pass(60);
    require(game(0)->members == 7 && game(1)->drops[0] == 4 &&
            net.hosts[1].news[NEWS_PROPOSED] == 1);
    assert_ok(party_drop(node(1), net.now_us, 2, &test_error));
    pass(30);
    require(game(0)->run->present == 3 && game(0)->has_input && game(2)->ending == PARTY_DROPPED);
    assert_refused(party_drop(node(1), net.now_us, 0, &test_error), "lowest seat");
    play_out(900);
    require(game(0)->signers == 3 && game(1)->signers == 3);
}

TEST(two_silent_seats_can_be_dropped_one_after_the_other)
{
    open_net(4, PARTY_RADIO);
    set_off(4, false);
    stop(1);
    stop(3);
    for (int seat = 1; seat <= 3; seat += 2) {
        assert_ok(party_drop(node(0), net.now_us, seat, &test_error));
        assert_ok(party_drop(node(2), net.now_us, seat, &test_error));
        pass(30);
    }
    require(game(0)->run->present == 5 && game(2)->run->present == 5);
}

TEST(rival_proposals_hold_nothing_up)
{
    open_net(3, PARTY_RADIO);
    set_off(3, false);
    for (int index = 0; index < 3; index++)
        assert_ok(party_drop(node(index), net.now_us, (index + 1) % 3, &test_error));
    play_out(900);
    assert_int_equal(game(0)->signers, 7);
}

TEST(when_the_lowest_seat_leaves_the_other_goes_on)
{
    open_net(2, PARTY_RADIO);
    set_off(2, false);
    assert_ok(party_leave(node(0), net.now_us, &test_error));
    pass(10);
    require(game(0)->ending == PARTY_LEFT && party_phase(node(0)) == PARTY_LOBBY);
    require(net.hosts[1].news[NEWS_LEAVING] == 1 && game(1)->run->present == 2);
}

static bool allow_anything(const void *state, int seat, const struct karst_input *input,
                           struct karst_text *why)
{
    return input->size == 2 || delve_game.check(state, seat, input, why);
}

TEST(an_input_that_the_rules_refuse_is_a_divergence_and_a_wire_swaps_evidence)
{
    static struct karst_game lax;
    lax = delve_game;
    lax.check = allow_anything;
    open_net(3, PARTY_WIRE);
    net.hosts[1].games[0] = &lax;
    set_off(3, false);
    assert_ok(
        party_input(node(1), net.now_us, &(struct karst_input){2, {0xff, 0xff}}, &test_error));
    pass(10);
    for (int index = 0; index < 3; index++) {
        require(game(index)->ending == PARTY_DIVERGED && game(index)->run->turn == 0);
        require(net.hosts[index].news[NEWS_HEARD] > 0 && net.hosts[index].news[NEWS_EVIDENCE] == 3);
        assert_int_equal(party_phase(node(index)), PARTY_LOBBY);
    }
}

TEST(a_missing_signature_is_named_and_collected_on_another_day)
{
    open_net(2, PARTY_RADIO);
    set_off(2, false);
    net.playing = true;
    while (!game(0)->signers && !game(1)->signers) {
        serve(0);
        if (!game(1)->signers)
            serve(1);
        net.now_us += 50 * MILLISECOND_US;
    }
    int late = game(0)->signers ? 1 : 0, early = 1 - late;
    require(!game(late)->signers);
    stop(late);
    pass(400);
    require(party_phase(node(early)) == PARTY_LOBBY && game(early)->awaited == seat_bit(late));
    stop(early);
    net.now_us += 24 * HOUR_US;
    resume(0);
    resume(1);
    pass(60);
    require(game(0)->signers == 3 && game(1)->signers == 3 && party_phase(node(0)) == PARTY_LOBBY);
}

/* ---- Airtime --------------------------------------------------------------------------------- */

TEST(a_node_whose_hour_is_spent_announces_its_wait_and_goes_on)
{
    open_net(2, PARTY_RADIO);
    set_off(2, false);
    struct host *host = &net.hosts[1];
    duty_spend(&host->duty, net.now_us,
               duty_left_us(&host->duty, net.now_us) - 300 * MILLISECOND_US);
    host->sent_us = 0;
    resume(1);
    pass(600);
    require(host->sent_us > 0 && host->sent_us <= 300 * MILLISECOND_US);
    require(host->announced_us > HOUR_US / 2 && net.hosts[0].announced_us > HOUR_US / 2);
    require(party_air(node(1)).wait_us > HOUR_US / 2);
    play_out(2 * 3600);
    assert_int_equal(game(0)->signers, 3);
}

TEST(nothing_is_sent_on_a_link_that_is_down)
{
    open_net(2, PARTY_RADIO);
    set_off(2, false);
    party_set_link(node(1), net.now_us, PARTY_RADIO, false);
    net.hosts[1].sent_us = 0;
    play_out(600);
    require(net.hosts[1].sent_us == 0 && game(0)->run->turn == 0);
    party_set_link(node(1), net.now_us, PARTY_RADIO, true);
    play_out(900);
    assert_int_equal(game(0)->signers, 3);
}

TEST(settings_under_which_a_turn_cannot_fit_are_refused)
{
    const struct band *band;
    assert_ok(band_find("as923", &band, &test_error));
    struct radio radio = radio_on(band, &modules[MODULE_WAVESHARE]);
    radio.sf = 10;
    assert_ok(radio_settle(&radio, &test_error));
    assert_refused(party_check_radio(&radio, &test_error), "lower --sf");
}
