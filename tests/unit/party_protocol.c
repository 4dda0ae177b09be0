/* The protocol as its users meet it. */
#include <sodium.h>

#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "core/radio/settle.h"
#include "tests/support/caps.h"
#include "tests/support/net.h"

#define assert_refused(call, words)                 \
    do {                                            \
        assert_int_equal(call, KARST_REFUSED);      \
        assert_contains(test_error.message, words); \
    } while (0)

/* ---- The lobby ------------------------------------------------------------------------------- */

TEST(only_those_who_joined_set_off_and_the_rest_can_still_talk)
{
    net_open(3, PARTY_RADIO);
    assert_refused(party_answer(party_at(1), net.now_us, true, &test_error), "Nobody has called");
    net_call(2, &wumpus_game, true);
    net_pass(30);
    struct party_invite seen;
    require(party_open_invite(party_at(0), &seen) && seen.seed_chosen &&
            seen.setup.seed == UINT64_MAX);
    assert_string_equal(seen.inviter.name, "cy");
    assert_refused(party_begin(party_at(2), net.now_us, &test_error), "It takes 2");
    assert_refused(party_begin(party_at(0), net.now_us, &test_error), "cy called");
    assert_ok(party_answer(party_at(0), net.now_us, true, &test_error));
    assert_ok(party_answer(party_at(1), net.now_us, false, &test_error));
    net_pass(10);
    assert_ok(party_begin(party_at(2), net.now_us, &test_error));
    assert_ok(party_say(party_at(1), net.now_us, "luck", &test_error));
    net_pass(10);
    require(game_at(2)->seat == 0 && game_at(0)->seat == 1 &&
            game_at(0)->run->setup.seed == UINT64_MAX);
    require(!party_game(party_at(1)) && net.hosts[1].events[PARTY_EVENT_INVITE_OFF] == 1);
    assert_string_equal(net.hosts[0].chat, "bo:luck ");
}

TEST(a_start_is_not_obeyed_by_one_who_has_since_stayed)
{
    net_open(2, PARTY_RADIO);
    net_call(0, &delve_game, false);
    net_pass(30);
    assert_ok(party_answer(party_at(1), net.now_us, true, &test_error));
    net_pass(10);
    assert_ok(party_answer(party_at(1), net.now_us, false, &test_error));
    assert_ok(party_begin(party_at(0), net.now_us, &test_error));
    net_pass(30);
    require(party_game(party_at(0)) && !party_game(party_at(1)));
}

TEST(every_member_contributes_to_the_seed)
{
    uint64_t seeds[3];
    for (int changed = 0; changed < 3; changed++) {
        net_open(0, PARTY_WIRE);
        for (int index = 0; index < 3; index++) {
            net.hosts[index].config.random[9] = index > 0 && index == changed;
            net_start(index);
        }
        net_set_off(3, false);
        seeds[changed] = game_at(0)->run->setup.seed;
        require(game_at(1)->run->setup.seed == seeds[changed] &&
                game_at(2)->run->setup.seed == seeds[changed]);
        net_close(NULL);
        memset(&net, 0, sizeof net);
    }
    require(seeds[0] != seeds[1] && seeds[0] != seeds[2] && seeds[1] != seeds[2]);
}

TEST(of_two_calls_at_once_one_stands)
{
    net_open(3, PARTY_RADIO);
    net_pass(30);
    net_call(0, &delve_game, false);
    net_call(1, &wumpus_game, false);
    net_pass(30);
    struct party_invite seen[3];
    for (int index = 0; index < 3; index++) {
        require(party_open_invite(party_at(index), &seen[index]));
        assert_string_equal(seen[index].inviter.name, seen[0].inviter.name);
    }
    require(seen[0].is_ours != seen[1].is_ours);
}

TEST(other_rules_are_named_on_both_sides_before_play)
{
    static struct karst_game newer;
    newer = delve_game;
    newer.rules_version = 7;
    net_open(2, PARTY_RADIO);
    net.hosts[0].games[0] = &newer;
    net_call(0, &newer, false);
    net_pass(30);
    assert_refused(party_answer(party_at(1), net.now_us, true, &test_error), "7");
    struct party_peer peers[PARTY_MAX_PEERS];
    assert_int_equal(party_peers(party_at(0), peers), 2);
    require(peers[1].answer == PARTY_CANNOT && peers[1].rules_version == delve_game.rules_version);
}

TEST(a_fifth_is_left_in_the_lobby)
{
    net_open(5, PARTY_RADIO);
    net_call(0, &delve_game, false);
    net_pass(60);
    for (int index = 1; index < 5; index++)
        assert_ok(party_answer(party_at(index), net.now_us, true, &test_error));
    net_pass(30);
    assert_ok(party_begin(party_at(0), net.now_us, &test_error));
    net_pass(30);
    require(game_at(3)->run->setup.seats == 4 && !party_game(party_at(4)));
}

TEST(another_passphrase_is_noticed_and_noise_is_not_taken_for_it)
{
    net_open(1, PARTY_RADIO);
    uint8_t noise[PARTY_MAX_FRAME];
    for (uint32_t i = 0; i < 3000; i++) {
        randombytes_buf_deterministic(noise, sizeof noise,
                                      (uint8_t[32]){(uint8_t)i, (uint8_t)(i >> 8)});
        require(!party_receive(party_at(0), 0, PARTY_RADIO, noise, i % sizeof noise, 0));
    }
    require(party_traffic(party_at(0)).noise == 3000 && party_traffic(party_at(0)).strangers == 0);
    assert_ok(party_derive_key("open sesame", net.hosts[1].config.key, &test_error));
    net_start(1);
    net_pass(30);
    require(party_traffic(party_at(0)).strangers > 0 &&
            net.hosts[0].events[PARTY_EVENT_ARRIVED] == 0);
}

TEST(a_ping_gives_loss_and_signal_each_way)
{
    net_open(2, PARTY_RADIO);
    net_pass(30);
    net.hosts[1].deaf_to = seat_bit(0);
    net_pass(130);
    net.hosts[1].deaf_to = 0;
    party_ping(party_at(0), net.now_us);
    net_pass(10);
    struct party_peer peers[PARTY_MAX_PEERS];
    require(party_peers(party_at(0), peers) == 2 && net.hosts[0].events[PARTY_EVENT_PONG] == 1);
    require(peers[1].inward.received == peers[1].inward.sent && peers[1].inward.rssi_dbm == -70);
    require(peers[1].outward.received < peers[1].outward.sent && peers[1].outward.rssi_dbm == -71);
}

TEST(goodbyes_and_silence_are_both_noticed)
{
    net_open(3, PARTY_RADIO);
    net_pass(30);
    party_goodbye(party_at(1), net.now_us);
    net_pass(5);
    require(party_settled(party_at(1)) && net.hosts[0].events[PARTY_EVENT_GONE] == 1);
    net_stop(1);
    assert_ok(party_say(party_at(0), net.now_us, "just us", &test_error));
    net_pass(5);
    require(party_settled(party_at(0)));
    net_stop(2);
    net_pass(300);
    assert_int_equal(net.hosts[0].events[PARTY_EVENT_GONE], 2);
}

/* ---- Games ----------------------------------------------------------------------------------- */

TEST(frames_of_an_earlier_game_change_nothing)
{
    net_open(2, PARTY_RADIO);
    net_set_off(2, true);
    net_play_out(600);
    require(game_at(1)->signers == 3 && net.taped < TAPE);
    int taped = net.taped;
    net_start(0);
    net_start(1);
    for (int round = 0; round < 2; round++) {
        int before[PARTY_EVENT_JOURNAL + 1];
        memcpy(before, net.hosts[1].events, sizeof before);
        for (int i = 0; i < taped; i++)
            party_receive(party_at(1), net.now_us, PARTY_RADIO, net.tape[i].bytes, net.tape[i].size,
                          0);
        assert_memory_equal(before, net.hosts[1].events, sizeof before);
        if (round == 0)
            net_set_off(2, true);
    }
    require(game_at(1)->run->turn == 0 && game_at(1)->awaited == 3);
}

TEST(an_input_survives_a_crash_and_cannot_be_given_again)
{
    net_open(2, PARTY_RADIO);
    net_set_off(2, false);
    net_give_input(1);
    struct karst_input given = game_at(1)->input;
    net_resume(1);
    net_pass(30);
    require(game_at(1)->has_input && input_equal(&game_at(1)->input, &given) &&
            game_at(0)->awaited == 1);
    assert_refused(party_input(party_at(1), net.now_us, &given, &test_error),
                   "cannot be taken back");
}

TEST(chat_is_carried_in_order_and_once_across_crashes)
{
    net_open(3, PARTY_RADIO);
    net.hosts[0].deaf_to = seat_bit(2);
    net.hosts[2].deaf_to = seat_bit(0);
    net_set_off(3, false);
    assert_ok(party_say(party_at(0), net.now_us, "one", &test_error));
    net_pass(30);
    net_stop(2);
    assert_ok(party_say(party_at(0), net.now_us, "two", &test_error));
    net_pass(30);
    assert_ok(party_say(party_at(0), net.now_us, "Zoë 李雷", &test_error));
    net_resume(0);
    net_resume(1);
    net_resume(2);
    net_pass(60);
    assert_string_equal(net.hosts[2].chat, "ana:one ana:two ana:Zoë 李雷 ");
}

TEST(a_line_waits_for_somebody_to_hear_it)
{
    net_open(1, PARTY_RADIO);
    assert_ok(party_say(party_at(0), net.now_us, "anyone?", &test_error));
    net_pass(900);
    net_start(1);
    net_pass(300);
    net_start(2);
    net_pass(60);
    assert_string_equal(net.hosts[1].chat, "ana:anyone? ");
    require(net.hosts[2].events[PARTY_EVENT_ARRIVED] == 2 &&
            net.hosts[2].events[PARTY_EVENT_CHAT] == 0);
}

static bool has_recorded(int node, const char *text)
{
    const struct buffer *file = &net.hosts[node].recording.writer.pending;
    for (size_t at = 0; at + strlen(text) <= file->size; at++)
        if (memcmp(file->data + at, text, strlen(text)) == 0)
            return true;
    return false;
}

TEST(a_recording_holds_the_chat_of_its_own_game_and_no_other)
{
    net_open(3, PARTY_WIRE);
    for (int node = 0; node < 3; node++)
        assert_ok(party_say(party_at(node), net.now_us, "in the lobby", &test_error));
    net_set_off(2, false);
    assert_ok(party_say(party_at(2), net.now_us, "an onlooker", &test_error));
    assert_ok(party_say(party_at(1), net.now_us, "first game", &test_error));
    net_pass(5);
    for (int node = 0; node < 2; node++)
        require(has_recorded(node, "first game") && !has_recorded(node, "lobby") &&
                !has_recorded(node, "onlooker"));

    net_stop(1);
    net.hosts[1].events[PARTY_EVENT_CHAT] = 0;
    net_resume(1);
    assert_ok(party_say(party_at(1), net.now_us, "back", &test_error));
    net_pass(30);
    assert_int_equal(net.hosts[1].events[PARTY_EVENT_CHAT], 2);
    assert_contains(net.hosts[0].chat, "bo:back");
    require(!has_recorded(1, "lobby") && !has_recorded(1, "onlooker"));

    net_play_out(30);
    net_set_off(2, false);
    require(!has_recorded(0, "first game") && !has_recorded(1, "first game"));
}

TEST(chat_that_outruns_the_air_is_refused_in_words)
{
    cap_this_process();
    net_open(2, PARTY_RADIO);
    net_pass(30);
    const char *longest = test_format("%0200d", 7);
    for (int i = 0; i < 8; i++)
        assert_ok(party_say(party_at(0), net.now_us, longest, &test_error));
    assert_refused(party_say(party_at(0), net.now_us, "more", &test_error), "still waiting");
    assert_refused(party_say(party_at(1), net.now_us, test_format("%s!", longest), &test_error),
                   "200 bytes");
    assert_refused(party_say(party_at(1), net.now_us, "\xff", &test_error), "UTF-8");
    net_pass(120);
    require(party_traffic(party_at(0)).chat_queued == 0 &&
            net.hosts[1].events[PARTY_EVENT_CHAT] == 8);
}

TEST(a_drop_needs_all_who_remain_and_an_idle_seat_learns_of_it)
{
    net_open(3, PARTY_RADIO);
    net_set_off(3, false);
    net_give_input(0);
    assert_ok(party_drop(party_at(0), net.now_us, 2, &test_error));
    net_pass(60);
    require(game_at(0)->members == 7 && game_at(1)->drops[0] == 4 &&
            net.hosts[1].events[PARTY_EVENT_PROPOSED] == 1);
    assert_ok(party_drop(party_at(1), net.now_us, 2, &test_error));
    net_pass(30);
    require(game_at(0)->run->present == 3 && game_at(0)->has_input &&
            game_at(2)->ending == PARTY_DROPPED);
    assert_refused(party_drop(party_at(1), net.now_us, 0, &test_error), "lowest seat");
    net_play_out(900);
    require(game_at(0)->signers == 3 && game_at(1)->signers == 3);
}

TEST(two_silent_seats_can_be_dropped_one_after_the_other)
{
    net_open(4, PARTY_RADIO);
    net_set_off(4, false);
    net_stop(1);
    net_stop(3);
    for (int seat = 1; seat <= 3; seat += 2) {
        assert_ok(party_drop(party_at(0), net.now_us, seat, &test_error));
        assert_ok(party_drop(party_at(2), net.now_us, seat, &test_error));
        net_pass(30);
    }
    require(game_at(0)->run->present == 5 && game_at(2)->run->present == 5);
}

TEST(rival_proposals_hold_nothing_up)
{
    net_open(3, PARTY_RADIO);
    net_set_off(3, false);
    for (int index = 0; index < 3; index++)
        assert_ok(party_drop(party_at(index), net.now_us, (index + 1) % 3, &test_error));
    net_play_out(900);
    assert_int_equal(game_at(0)->signers, 7);
}

TEST(when_the_lowest_seat_leaves_the_other_goes_on)
{
    net_open(2, PARTY_RADIO);
    net_set_off(2, false);
    assert_ok(party_leave(party_at(0), net.now_us, &test_error));
    net_pass(10);
    require(game_at(0)->ending == PARTY_LEFT && party_phase(party_at(0)) == PARTY_LOBBY);
    require(net.hosts[1].events[PARTY_EVENT_LEAVING] == 1 && game_at(1)->run->present == 2);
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
    net_open(3, PARTY_WIRE);
    net.hosts[1].games[0] = &lax;
    net_set_off(3, false);
    assert_ok(
        party_input(party_at(1), net.now_us, &(struct karst_input){2, {0xff, 0xff}}, &test_error));
    net_pass(10);
    for (int index = 0; index < 3; index++) {
        require(game_at(index)->ending == PARTY_DIVERGED && game_at(index)->run->turn == 0);
        require(net.hosts[index].events[PARTY_EVENT_HEARD] > 0 &&
                net.hosts[index].events[PARTY_EVENT_EVIDENCE] == 3);
        assert_int_equal(party_phase(party_at(index)), PARTY_LOBBY);
    }
}

static bool is_any(const struct karst_input *input)
{
    return input->size > 0;
}

TEST(a_wizards_input_is_neither_sent_nor_played)
{
    static struct karst_game strict;
    strict = delve_game;
    strict.is_for_wizards = is_any;
    net_open(2, PARTY_WIRE);
    net.hosts[1].games[0] = &strict;
    net_set_off(2, false);
    struct karst_input input;
    assert_int_equal(input_parse(&delve_game, "wait", &input, NULL), KARST_PARSED);
    assert_refused(party_input(party_at(1), net.now_us, &input, &test_error), "Only a wizard");
    assert_ok(party_input(party_at(0), net.now_us, &input, &test_error));
    net_pass(10);
    require(game_at(1)->ending == PARTY_DIVERGED && game_at(1)->run->turn == 0);
}

TEST(a_missing_signature_is_named_and_collected_on_another_day)
{
    net_open(2, PARTY_RADIO);
    net_set_off(2, false);
    net.playing = true;
    while (!game_at(0)->signers && !game_at(1)->signers) {
        net_serve(0);
        if (!game_at(1)->signers)
            net_serve(1);
        net.now_us += 50 * MILLISECOND_US;
    }
    int late = game_at(0)->signers ? 1 : 0, early = 1 - late;
    require(!game_at(late)->signers);
    net_stop(late);
    net_pass(400);
    require(party_phase(party_at(early)) == PARTY_LOBBY &&
            game_at(early)->awaited == seat_bit(late));
    net_stop(early);
    net.now_us += 24 * HOUR_US;
    net_resume(0);
    net_resume(1);
    net_pass(60);
    require(game_at(0)->signers == 3 && game_at(1)->signers == 3 &&
            party_phase(party_at(0)) == PARTY_LOBBY);
}

/* ---- Airtime --------------------------------------------------------------------------------- */

TEST(a_node_whose_hour_is_spent_announces_its_wait_and_goes_on)
{
    net_open(2, PARTY_RADIO);
    net_set_off(2, false);
    struct net_host *host = &net.hosts[1];
    duty_spend(&host->duty, net.now_us,
               duty_left_us(&host->duty, net.now_us) - 300 * MILLISECOND_US);
    host->sent_us = 0;
    net_resume(1);
    net_pass(600);
    require(host->sent_us > 0 && host->sent_us <= 300 * MILLISECOND_US);
    require(host->announced_us > HOUR_US / 2 && net.hosts[0].announced_us > HOUR_US / 2);
    require(party_traffic(party_at(1)).wait_us > HOUR_US / 2);
    net_play_out(2 * 3600);
    assert_int_equal(game_at(0)->signers, 3);
}

TEST(chat_that_uses_up_the_burst_has_its_wait_announced)
{
    net_open(2, PARTY_RADIO);
    net_pass(30);
    duty_spend(&net.hosts[0].duty, net.now_us, 5 * SECOND_US);
    for (int i = 0; i < 8; i++)
        assert_ok(party_say(party_at(0), net.now_us, test_format("%0200d", i), &test_error));
    net_pass(90);
    require(net.hosts[0].events[PARTY_EVENT_QUIET] > 0 &&
            net.hosts[1].events[PARTY_EVENT_QUIET] > 0);
}

TEST(an_allowance_that_runs_out_in_a_game_is_told_to_user_and_party)
{
    net_open(3, PARTY_RADIO);
    net_set_off(3, false);
    struct net_host *host = &net.hosts[1];
    duty_spend(&host->duty, net.now_us, 8 * SECOND_US);
    net_give_input(1);
    net_pass(5);
    for (int index = 0; index < 3; index++)
        assert_near((double)net.hosts[index].announced_us, (double)host->announced_us, 1e6);
    require(host->announced_us > 60 * SECOND_US && game_at(0)->quiet_until_us[1] > net.now_us);
    net_play_out(3600);
    assert_int_equal(game_at(0)->signers, 7);
}

TEST(nothing_is_sent_on_a_link_that_is_down)
{
    net_open(2, PARTY_RADIO);
    net_set_off(2, false);
    party_set_link(party_at(1), net.now_us, PARTY_RADIO, false);
    net.hosts[1].sent_us = 0;
    net_play_out(600);
    require(net.hosts[1].sent_us == 0 && game_at(0)->run->turn == 0);
    party_set_link(party_at(1), net.now_us, PARTY_RADIO, true);
    net_play_out(900);
    assert_int_equal(game_at(0)->signers, 3);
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

TEST(a_node_knows_11_others_at_most)
{
    cap_this_process();
    net_open(1, PARTY_WIRE);
    struct party_config *config = &net.hosts[1].config;
    for (int others = 1; others <= 12; others++) {
        crypto_sign_seed_keypair(config->player.key, config->secret, config->random);
        snprintf(config->player.name, sizeof config->player.name, "p%d", others);
        net_start(1);
        net_pass(2);
        int known = party_peers(party_at(0), (struct party_peer[PARTY_MAX_PEERS]){0}) - 1;
        assert_int_equal(known, min64(others, 11));
        assert_int_equal(net.hosts[0].events[PARTY_EVENT_ARRIVED], known);
    }
}
