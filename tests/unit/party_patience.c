/* When a member that holds up a turn is dropped, and when it is not. */
#include "core/radio/settle.h"
#include "tests/support/net.h"

enum { EVERYBODY = (1 << NODES) - 1 };

/* Begins a delve by radio, with the same patience for all. */
static void set_off(int count, int patience_s)
{
    for (int node = 0; node < count; node++) {
        net.hosts[node].config.patience_us = patience_s * SECOND_US;
        net_start(node);
    }
    net_set_off(count, false);
}

static void deafen(unsigned first, unsigned second, unsigned third)
{
    net.hosts[0].deaf_to = first;
    net.hosts[1].deaf_to = second;
    net.hosts[2].deaf_to = third;
}

TEST(a_member_that_is_ahead_relays_the_votes_that_drop_it)
{
    net_open(0, PARTY_RADIO);
    set_off(3, 0);
    /* The ends of a chain ask to drop its middle, which then relays their requests. */
    deafen(EVERYBODY, 0, EVERYBODY);
    for (int node = 0; node <= 2; node += 2) {
        net_give_input(node);
        assert_ok(party_drop(party_at(node), net.now_us, 1, &test_error));
    }
    net_pass(10);
    deafen(seat_bit(2), EVERYBODY, seat_bit(0));
    net_pass(120);
    /* Both have voted, and it plays the turn without having heard that. */
    net_give_input(1);
    net_pass(60);
    require(game_at(1)->run->turn == 1 && game_at(0)->run->turn == 0);
    require(game_at(0)->members == 0x7 && game_at(2)->members == 0x7);
    net.hosts[1].deaf_to = 0;
    net_pass(600);
    require(game_at(0)->members == 0x5 && game_at(2)->members == 0x5);
    assert_int_equal(game_at(1)->ending, PARTY_DROPPED);
}

TEST(a_request_that_patience_made_ends_with_its_turn)
{
    net_open(0, PARTY_RADIO);
    set_off(3, 200);
    net_give_input(0);
    net_give_input(2);
    net_pass(10);
    deafen(EVERYBODY, 0, EVERYBODY);
    net_pass(220);
    require(game_at(0)->drops[0] == 0x2 && game_at(2)->drops[2] == 0x2);
    net_give_input(1);
    deafen(seat_bit(2), 0, seat_bit(0));
    net_pass(10);
    deafen(0, 0, 0);
    net_give_input(0);
    net_give_input(2);
    net_pass(60);
    require(game_at(0)->run->turn == 1 && game_at(0)->members == 0x7);
}

TEST(nobody_is_late_while_we_have_no_airtime_to_ask_again)
{
    net_open(0, PARTY_RADIO);
    set_off(2, 60);
    net_stop(1);
    duty_spend(&net.hosts[0].duty, net.now_us, 30 * SECOND_US);
    net_give_input(0);
    net_pass(1200);
    assert_int_equal(game_at(0)->members, 0x3);
    net_pass(7200);
    assert_int_equal(game_at(0)->members, 0x1);
}

TEST(the_least_patience_lasts_for_four_frames)
{
    net_open(0, PARTY_RADIO);
    const struct band *band;
    assert_ok(band_find("eu869", &band, &test_error));
    net.radio = radio_on(band, &modules[MODULE_RYLR896]);
    net.radio.sf = 10;
    assert_ok(radio_settle(&net.radio, &test_error));
    for (int node = 0; node < 2; node++)
        duty_init(&net.hosts[node].duty, radio_allowance_us(&net.radio));
    set_off(2, 1);
    net_give_input(0);
    net_give_input(1);
    net_pass(5);
    net_stop(1);
    net.taped = 0;
    net_give_input(0);
    int frames = 0;
    for (int seconds = 0; game_at(0)->members == 0x3; net_pass(1)) {
        require(++seconds < 600);
        frames = net.taped;
    }
    assert_in_range(frames, 4, 6);
}
