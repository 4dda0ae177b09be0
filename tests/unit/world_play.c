/* Real-time play through karst.h: predicting, seats, chat, pausing, and what is refused. */
#include <unistd.h>

#include "tests/support/worlds.h"

TEST(an_input_shows_at_once_and_is_confirmed_a_round_trip_later)
{
    world_gather(2, "");
    world_take(1, 3);
    world_pass_ms(5);
    assert_int_equal(world_predicted(1)->held[1], 3);
    assert_int_equal(world_confirmed(1)->held[1], 0);
    world_pass_ms(200);
    for (int number = 0; number < 2; number++)
        assert_int_equal(world_confirmed(number)->held[1], 3);
    assert_in_range(world_info(1).round_trip_us, 90 * NET_MS, 160 * NET_MS);
}

TEST(an_event_comes_once_as_a_prediction_and_once_as_a_repeat_whatever_is_rolled_back)
{
    world_gather(3, "");
    world_take(2, 1);
    world_pass_ms(40);
    world_take(1, 2);
    uint32_t rollback = 0;
    for (int i = 0; i < 80; i++, world_pass_ms(5))
        rollback += world_info(1).last_rollback;
    assert_true(rollback > 0);
    assert_int_equal(wire.members[1].predictions, 1);
    assert_int_equal(wire.members[1].repeats, 1);
    assert_int_equal(wire.members[1].events[KARST_NET_GAME_EVENT], 3);
}

TEST(a_prediction_that_loses_a_race_is_taken_back_and_its_player_told)
{
    world_gather(2, "pile=5");
    world_take(0, 5);
    world_take(1, 4);
    world_pass_ms(5);
    assert_int_equal(world_predicted(1)->held[1], 4);
    world_pass_ms(500);
    assert_int_equal(world_predicted(1)->held[1], 0);
    assert_int_equal(world_predicted(1)->held[0], 5);
    assert_int_equal(wire.members[1].events[KARST_NET_REFUSED], 1);
    assert_int_equal(karst_net_input(world_net(1), 0, TAKE(1), &test_error), KARST_REFUSED);
    assert_contains(test_error.message, "too small");
}

TEST(inputs_that_come_faster_than_turns_are_played_in_order_until_too_many_wait)
{
    world_gather(2, "");
    int given = 0;
    while (karst_net_input(world_net(1), 0, TAKE(1), &test_error) == KARST_OK)
        given++;
    assert_contains(test_error.message, "earlier moves");
    assert_in_range(given, 16, 64);
    world_pass_ms(4000);
    assert_int_equal(world_confirmed(0)->held[1], given);
}

TEST(one_member_can_seat_several_players_or_none)
{
    int second;
    world_gather(2, "");
    world_enter(world_plan(2, ""), NULL);
    assert_ok(karst_net_add_player(world_net(1), "twin", NULL, &second, &test_error));
    world_pass_ms(1000);
    assert_int_equal(karst_net_seat(world_net(1), second), 2);
    assert_int_equal(world_info(2).phase, KARST_NET_GUEST);
    assert_int_equal(world_info(2).members, 3);
    assert_int_equal(karst_net_input(world_net(2), 0, TAKE(1), NULL), KARST_REFUSED);
    karst_net_remove_player(world_net(1), second);
    world_pass_ms(300);
    assert_false(world_confirmed(2)->is_here[2]);
    assert_contains(wire.members[2].words, "twin has left.");
}

TEST(chat_reaches_everybody_a_line_a_second)
{
    world_gather(3, "");
    assert_ok(karst_net_say(world_net(1), 0, "over here", &test_error));
    assert_int_equal(karst_net_say(world_net(1), 0, "again", NULL), KARST_REFUSED);
    assert_int_equal(karst_net_say(world_net(2), 0, "\xff", NULL), KARST_REFUSED);
    world_pass_ms(400);
    for (int number = 0; number < 3; number++)
        assert_contains(wire.members[number].words, "over here\n");
}

TEST(a_member_can_pause_only_while_it_is_alone)
{
    world_gather(1, "");
    assert_ok(karst_net_pause(world_net(0), true, &test_error));
    int before = world_confirmed(0)->turns_left;
    world_pass_ms(5000);
    assert_int_equal(world_confirmed(0)->turns_left, before);
    world_enter(world_plan(1, ""), "late");
    world_pass_ms(1000);
    assert_in_range(before - world_confirmed(0)->turns_left, 5, 20);
    assert_int_equal(karst_net_pause(world_net(0), true, NULL), KARST_REFUSED);
}

TEST(the_last_turns_before_a_pause_are_synced_even_if_the_disk_was_busy)
{
    world_gather(1, "");
    struct karst_net *net = world_net(0);
    syncer_finish(&net->syncer);
    net->syncer.is_busy = true;
    world_pass_ms(500);
    assert_ok(karst_net_pause(net, true, &test_error));
    world_pass_ms(2000);
    net->syncer.is_busy = false;
    world_pass_ms(2000);
    assert_true(net->syncer.has_thread);
}

TEST(the_ninth_player_goes_to_world_two_unless_it_asked_for_world_one)
{
    world_gather(8, "");
    world_enter(world_plan(8, ""), "ninth");
    world_pass_ms(5000);
    assert_contains(wire.members[8].words, "World 1 is full, so you are going to world 2.");
    assert_int_equal(world_info(8).phase, KARST_NET_HOST);
    assert_int_equal(world_info(8).world, 2);

    struct world_member *patient = world_plan(9, "");
    patient->plan.options.world = 1;
    world_enter(patient, "tenth");
    world_pass_ms(4000);
    assert_contains(patient->words, "Wait for a seat");
    karst_net_leave(world_net(3));
    world_pass_ms(2000);
    assert_int_equal(karst_net_seat(patient->net, 0), 3);
}

TEST(a_watcher_is_told_when_a_world_has_all_the_machines_that_it_can)
{
    world_gather(1, "");
    for (int number = 1; number < WORLD_MEMBERS; number++) {
        struct world_member *member = world_plan(number, "");
        member->plan.options.never_founds = true;
        world_enter(member, NULL);
        world_pass_ms(500);
    }
    world_pass_ms(5000);
    assert_int_equal(wire.members[16].events[KARST_NET_FULL], 1);
    karst_net_leave(world_net(1));
    world_pass_ms(2000);
    assert_int_equal(world_info(16).phase, KARST_NET_GUEST);
}

TEST(in_a_game_that_cannot_be_joined_a_newcomer_takes_an_idle_seat)
{
    static struct karst_game fixed;
    fixed = beads_game;
    fixed.join = fixed.leave = NULL;
    for (int number = 0; number < 2; number++) {
        struct world_member *member = world_plan(number, "");
        member->plan.setup = test_setup(&fixed, "", 2, 1);
        world_enter(member, "somebody");
        world_pass_ms(2000);
    }
    world_take(1, 2);
    karst_net_leave(world_net(1));
    world_pass_ms(1000);
    assert_int_equal(world_info(1).phase, KARST_NET_STOPPED);
    assert_true(world_confirmed(0)->is_here[1]);
    assert_int_equal(world_confirmed(0)->held[1], 2);
}

static const char *refusal_of(const struct karst_game *game, struct karst_net_options options)
{
    struct karst_net *net;
    assert_int_equal(karst_net_open(game, &options, &net, &test_error), KARST_REFUSED);
    assert_null(net);
    return test_error.message;
}

TEST(options_that_cannot_work_are_refused_with_the_reason)
{
    struct karst_net_options options = {.size = sizeof options}, bad = options;
    bad.world = 65536;
    assert_contains(refusal_of(&beads_game, bad), "from 1 to 65535");
    bad = options;
    assert_contains(refusal_of(karst_game_named("wumpus"), options), ".tick_hz");
    assert_contains(refusal_of(&beads_game, (struct karst_net_options){0}), ".size");
    bad.send = karst_udp_send;
    assert_contains(refusal_of(&beads_game, bad), ".passphrase");
    bad = options;
    bad.resumes = true;
    assert_contains(refusal_of(&beads_game, bad), ".path");
    bad = options;
    bad.never_founds = true;
    assert_contains(refusal_of(&beads_game, bad), ".send");
}

static bool never_idle(const void *state, int seat, const struct karst_input *input,
                       struct karst_text *why)
{
    (void)state, (void)seat;
    return input->size > 0 || karst_say(why, "Do something.");
}

TEST(a_game_that_will_not_let_a_seat_be_idle_stops_and_says_so)
{
    static struct karst_game strict;
    strict = beads_game;
    strict.check = never_idle;
    struct world_member *member = world_plan(0, "");
    member->plan.setup.game = &strict;
    world_enter(member, "ana");
    world_pass_ms(2000);
    assert_int_equal(member->status, KARST_REFUSED);
    assert_contains(member->error.message, "must let every seat be idle");
}

TEST(with_no_transport_it_plays_at_once_and_records)
{
    struct karst_options game = {sizeof game, 7, .settings = "turns=40", .path = "alone.karst"};
    struct karst_net_options options = {sizeof options, .game_options = &game};
    struct karst_net *net;
    struct karst_session *replay;
    int player;
    assert_ok(karst_net_open(&beads_game, &options, &net, &test_error));
    assert_ok(karst_net_add_player(net, "ana", NULL, &player, &test_error));
    int64_t now_us = 5;
    assert_ok(karst_net_update(net, now_us, &now_us, &test_error));
    assert_ok(karst_net_input(net, player, TAKE(9), &test_error));
    while (!karst_outcome(karst_net_confirmed(net)))
        assert_ok(karst_net_update(net, now_us, &now_us, &test_error));
    karst_net_close(net);
    assert_in_range(now_us, 2 * NET_SECOND, 2300 * NET_MS);

    const struct karst_game *games[] = {&beads_game, NULL};
    assert_ok(karst_replay("alone.karst", games, 0, &replay, &test_error));
    assert_ok(karst_seek(replay, 40, &test_error));
    assert_int_equal(((const struct beads *)karst_state(replay))->held[0], 9);
    karst_close(replay);
    assert_contains(refusal_of(&beads_game, options), "exists already");
}

TEST(a_guest_or_a_host_can_move_to_another_world_and_takes_its_character)
{
    world_gather(3, "");
    for (int number = 0; number < 2; number++)
        world_take(number, number + 1);
    world_pass_ms(500);
    assert_int_equal(karst_net_move(world_net(1), 1, NULL), KARST_REFUSED);
    assert_int_equal(karst_net_move(world_net(1), 0, NULL), KARST_REFUSED);
    assert_ok(karst_net_move(world_net(1), 2, &test_error));
    world_pass_ms(4000);
    require(world_info(1).world == 2 && world_info(1).phase == KARST_NET_HOST);
    assert_int_equal(karst_due(karst_net_confirmed(world_net(2))), 5);

    assert_ok(karst_net_move(world_net(0), 2, &test_error));
    world_pass_ms(4000);
    require(world_info(2).world == 1 && world_info(2).phase == KARST_NET_HOST);
    assert_int_equal(karst_due(karst_net_confirmed(world_net(2))), 4);
    require(world_info(0).world == 2 && world_info(0).members == 2);
    for (int number = 0; number < 2; number++)
        assert_int_equal(world_confirmed(0)->held[karst_net_seat(world_net(number), 0)],
                         number + 1);
}
