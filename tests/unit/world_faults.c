/* Real-time play when things go wrong: hosts lost, splits, crashes, other builds and strangers. */
#include <sodium.h>
#include <unistd.h>

#include "core/net/node.h"
#include "replay/playback/playback.h"
#include "tests/support/shell.h"
#include "tests/support/worlds.h"

static const struct karst_game *const games[] = {&beads_game, NULL};

static void assert_one_digest(int first, int count)
{
    uint8_t digests[WORLD_MEMBERS][DIGEST_SIZE];
    for (int number = first; number < first + count; number++) {
        struct playback p;
        assert_int_equal(world_info(number).phase, KARST_NET_STOPPED);
        world_kill(number);
        require(playback_open(&p, test_format("%d.karst", number), games, RUN_QUIET) &&
                playback_game(&p, 0) && playback_drain(&p) && p.ended);
        run_digest(&p.run, digests[number]);
        assert_ok(playback_close(&p, &test_error));
        assert_memory_equal(digests[number], digests[first], DIGEST_SIZE);
    }
}

TEST(a_turn_that_one_survivor_had_outlives_the_host)
{
    world_gather(4, "turns=400");
    wire.members[1].deaf_to = wire.members[2].deaf_to = 1;
    world_take(0, 7);
    world_pass_ms(300);
    assert_int_equal(world_confirmed(3)->held[0], 7);
    assert_int_equal(world_confirmed(1)->held[0], 0);
    world_kill(0);
    world_take(2, 1);
    world_pass_ms(4000);
    assert_int_equal(world_info(1).phase, KARST_NET_HOST);
    assert_int_equal(world_confirmed(1)->held[0], 7);
    assert_int_equal(world_confirmed(1)->held[2], 1);
    assert_int_equal(wire.members[3].events[KARST_NET_MOVING], 0);
    world_pass_ms(20000);
    assert_one_digest(1, 3);
}

TEST(a_host_that_leaves_is_replaced_within_a_second)
{
    world_gather(3, "");
    karst_net_leave(world_net(0));
    world_pass_ms(1000);
    assert_int_equal(world_info(0).phase, KARST_NET_STOPPED);
    assert_int_equal(world_info(1).phase, KARST_NET_HOST);
    assert_int_equal(world_info(2).phase, KARST_NET_GUEST);
    assert_false(world_confirmed(2)->is_here[0]);
}

TEST(a_host_that_leaves_just_after_its_guests_came_has_one_successor)
{
    for (int number = 0; number < 6; number++) {
        struct world_member *member = world_plan(number, "");
        member->contact.bytes[0] = (uint8_t)(number == 0 ? 1 : number - 1);
        world_enter(member, "somebody");
    }
    while (karst_net_seat(world_net(5), 0) < 0)
        world_pass_ms(5);
    karst_net_leave(world_net(0));
    world_pass_ms(5000);
    for (int number = 1; number < 6; number++) {
        assert_int_equal(world_info(number).members, 5);
        assert_int_equal(wire.members[number].events[KARST_NET_MOVING], 0);
    }
}

TEST(one_that_left_and_resumes_in_an_older_copy_of_its_world_is_seated_afresh)
{
    world_gather(2, "");
    world_take(1, 3);
    world_pass_ms(500);
    world_kill(0);
    sh_ok("cp 0.karst older.karst");
    struct world_member *member = world_plan(0, "");
    member->plan.resumed = "0.karst";
    world_enter(member, "p0");
    world_pass_ms(3000);
    uint64_t token = world_net(1)->node->players[0].token;
    karst_net_leave(world_net(1));
    world_pass_ms(1000);

    member = world_plan(0, "");
    member->plan.resumed = "older.karst";
    world_kill(1);
    world_enter(member, "p0");
    world_pass_ms(1600);
    member = world_plan(1, "");
    member->plan.resumed = "1.karst";
    world_enter(member, "p1");
    world_pass_ms(1500);
    assert_int_not_equal(member->net->node->players[0].token, token);
    assert_int_equal(world_confirmed(0)->held[karst_net_seat(member->net, 0)], 3);
}

TEST(after_a_split_the_others_come_back_with_their_characters_and_keep_their_recording)
{
    world_gather(4, "turns=600");
    for (int number = 0; number < 4; number++)
        wire.members[number].deaf_to = number < 2 ? 12 : 3;
    world_pass_ms(6000);
    assert_int_equal(world_info(2).phase, KARST_NET_HOST);
    world_take(3, 42);
    world_pass_ms(1000);
    for (int number = 0; number < 4; number++)
        wire.members[number].deaf_to = 0;
    world_pass_ms(5000);
    assert_int_equal(world_info(0).phase, KARST_NET_HOST);
    assert_int_equal(world_info(0).members, 4);
    assert_int_equal(world_confirmed(0)->held[karst_net_seat(world_net(3), 0)], 42);

    struct karst_session *apart;
    uint32_t last;
    assert_ok(karst_replay("3-apart-1.karst", games, 0, &apart, &test_error));
    assert_ok(karst_last_turn(apart, &last, &test_error));
    assert_ok(karst_seek(apart, last, &test_error));
    assert_int_equal(((const struct beads *)karst_state(apart))->held[3], 42);
    karst_close(apart);
    world_pass_ms(20000);
    assert_one_digest(0, 4);
}

TEST(a_guest_that_was_cut_off_never_takes_the_others_with_it)
{
    world_plan(0, "");
    world_enter(world_plan(1, ""), "early");
    world_enter(&wire.members[0], "host");
    world_pass_ms(5);
    wire.members[0].deaf_to = 2;
    wire.members[1].net->node->id = 1;
    wire.members[1].net->node->config.options.never_founds = true;
    world_pass_ms(2000);
    wire.members[0].deaf_to = 0;
    world_enter(world_plan(2, ""), "third");
    world_pass_ms(2000);
    wire.members[1].deaf_to = 5;
    wire.members[0].deaf_to = wire.members[2].deaf_to = 2;
    world_pass_ms(6000);
    assert_int_equal(world_info(1).phase, KARST_NET_HOST);
    wire.members[0].deaf_to = wire.members[1].deaf_to = wire.members[2].deaf_to = 0;
    world_pass_ms(5000);
    assert_int_equal(world_info(1).phase, KARST_NET_GUEST);
    assert_int_equal(wire.members[2].events[KARST_NET_MOVING], 0);
}

TEST(what_a_crash_tears_off_a_recording_the_others_give_back)
{
    world_gather(2, "turns=300");
    world_take(1, 5);
    world_pass_ms(3000);
    world_kill(1);
    struct buffer whole = file_read("1.karst");
    assert_int_equal(truncate("1.karst", (off_t)whole.size - 31), 0);
    struct world_member *member = world_plan(1, "");
    member->plan.resumed = "1.karst";
    world_enter(member, "p1");
    world_pass_ms(1500);
    assert_int_equal(karst_net_seat(member->net, 0), 1);
    assert_int_equal(world_confirmed(1)->held[1], 5);
    assert_int_equal(member->events[KARST_NET_MOVING], 0);
    world_pass_ms(15000);
    assert_one_digest(0, 2);
}

TEST(a_resumed_member_goes_back_to_its_own_world_with_all_its_players)
{
    world_gather(1, "");
    for (int number = 1; number <= 2; number++) {
        struct world_member *member = world_plan(number, "");
        member->plan.options.world = 2;
        member->contact.bytes[0] = (uint8_t)(number - 1);
        world_enter(member, "first");
        world_pass_ms(2000);
    }
    assert_ok(karst_net_add_player(world_net(2), "second", NULL, NULL, &test_error));
    world_pass_ms(500);
    assert_ok(karst_net_input(world_net(2), 1, TAKE(70), &test_error));
    world_pass_ms(500);
    struct world_member *member = world_plan(2, "");
    member->plan.resumed = "2.karst";
    assert_ok(
        karst_net_add_player(world_enter(member, "first"), "second", NULL, NULL, &test_error));
    world_pass_ms(1500);
    assert_int_equal(world_info(2).world, 2);
    assert_int_equal(karst_net_seat(member->net, 1), 2);
    assert_int_equal(world_confirmed(1)->held[2], 70);
    assert_int_equal(member->events[KARST_NET_MOVING], 0);
}

static enum karst_status create_by_force(void *unused, struct writer *writer,
                                         struct karst_error *error)
{
    (void)unused;
    return writer_create(writer, "nowhere", true, error);
}

TEST(a_recording_that_goes_to_a_device_is_not_set_aside)
{
    assert_int_equal(symlink("/dev/null", "nowhere"), 0);
    world_gather(1, "");
    struct world_member *member = world_plan(1, "");
    member->plan.create = create_by_force;
    member->deaf_to = 1;
    world_enter(member, "apart");
    world_pass_ms(2000);
    member->deaf_to = 0;
    world_pass_ms(4000);
    assert_int_equal(member->events[KARST_NET_MOVING], 1);
    assert_int_equal(world_info(1).phase, KARST_NET_GUEST);
    assert_string_equal(sh_ok("ls -F"), "0.karst\nnowhere@\n");
}

TEST(a_log_too_long_for_memory_is_copied_whole)
{
    world_gather(2, "turns=9000 pile=100000");
    for (int turn = 0; turn < 8600; turn += 20, world_pass_ms(1000))
        for (int number = 0; number < 2; number++)
            assert_ok(
                karst_net_say(world_net(number), 0, test_format("%0200d", turn), &test_error));
    assert_true(world_net(0)->node->log.end > 2 * world_net(0)->spool.tail.capacity);
    world_enter(world_plan(2, ""), "late");
    world_pass_ms(3000);
    assert_int_equal(karst_net_seat(world_net(2), 0), 2);
    world_pass_ms(20000);
    assert_one_digest(0, 3);
}

/* ---- Other builds ---------------------------------------------------------------------------- */

static void apply_greedily(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                           struct karst_events *events)
{
    beads_game.apply(state, inputs, dice, events);
    ((struct beads *)state)->pile -= inputs[0].size;
}

static void gather_with_odd_build(int count, int odd)
{
    static struct karst_game greedy;
    greedy = beads_game;
    greedy.apply = apply_greedily;
    for (int number = 0; number < count; number++) {
        struct world_member *member = world_plan(number, "");
        member->plan.setup.game = number == odd ? &greedy : &beads_game;
        world_enter(member, "somebody");
        world_pass_ms(1700);
    }
    world_take(0, 1);
    world_pass_ms(2000);
}

static void assert_only_one_diverged(int count, int odd, const char *why)
{
    assert_int_equal(wire.members[odd].status, KARST_DIVERGED);
    assert_contains(wire.members[odd].error.message, why);
    world_pass_ms(5000);
    for (int number = 0; number < count; number++)
        if (number != odd)
            assert_int_equal(world_info(number).members, count - 1);
    assert_int_equal(world_confirmed(odd ? 0 : 1)->pile, 99999);
}

TEST(a_guest_with_other_rules_is_outvoted)
{
    gather_with_odd_build(3, 2);
    assert_only_one_diverged(3, 2, "most members");
}

TEST(so_is_a_host)
{
    gather_with_odd_build(3, 0);
    assert_only_one_diverged(3, 0, "most members");
}

TEST(between_two_the_host_goes_on_and_nobody_is_blamed)
{
    gather_with_odd_build(2, 1);
    assert_only_one_diverged(2, 1, "neither had a majority");
}

/* ---- Strangers ------------------------------------------------------------------------------- */

TEST(another_passphrase_gets_no_answer_and_the_host_is_told_once)
{
    world_gather(1, "");
    struct world_member *stranger = world_plan(2, "");
    stranger->plan.key[0] = 1;
    world_enter(stranger, "stranger");
    int first = wire.sent;
    world_pass_ms(30000);
    for (int i = first; i < wire.sent; i++)
        assert_int_not_equal(wire.tape[i].to, 2);
    assert_int_equal(wire.members[0].events[KARST_NET_STRANGER], 1);
    assert_contains(wire.members[0].words, "you must all use the same");
}

TEST(another_game_or_version_of_the_rules_is_named_on_both_sides)
{
    static struct karst_game others[2];
    others[0] = others[1] = beads_game;
    others[0].name = "marbles";
    others[1].rules_version = 2;
    world_gather(1, "");
    for (int number = 1; number <= 2; number++) {
        struct world_member *member = world_plan(number, "");
        member->plan.setup.game = &others[number - 1];
        world_enter(member, "other");
    }
    world_pass_ms(6000);
    assert_contains(wire.members[1].words, "playing beads, and not marbles");
    assert_contains(wire.members[2].words,
                    "version 1 of the rules of beads, and you have version 2");
    assert_int_equal(wire.members[0].events[KARST_NET_STRANGER], 2);
    assert_int_equal(world_info(0).members, 1);
}

TEST(a_missed_datagram_that_is_played_back_from_elsewhere_does_not_part_two_members)
{
    world_gather(2, "");
    world_net(0)->node->contacts[0].bytes[0] = world_net(1)->node->contacts[0].bytes[0] = 8;
    wire.members[0].deaf_to = wire.members[1].deaf_to = 3;
    int first = wire.sent;
    world_pass_ms(300);
    for (int i = first, end = wire.sent; i < end; i++)
        karst_net_receive(world_net(wire.tape[i].to), &(struct karst_address){1, {9}},
                          wire.tape[i].bytes, wire.tape[i].size, wire.now_us);
    world_pass_ms(50);
    assert_int_equal(wire.tape[wire.sent - 1].to, 9);
    wire.members[0].deaf_to = wire.members[1].deaf_to = 0;
    world_pass_ms(6000);
    assert_int_equal(world_info(1).phase, KARST_NET_GUEST);
    assert_int_equal(wire.members[1].events[KARST_NET_HOST_LOST], 0);
}

TEST(datagrams_that_are_played_back_cut_or_damaged_change_nothing)
{
    world_gather(3, "");
    world_take(1, 1);
    world_pass_ms(500);
    struct net *host = world_net(0)->node;
    static struct net before;
    before = *host;
    int count = wire.delivered, sent = wire.sent, tried = 0;
    for (const struct world_datagram *each = wire.tape; each < wire.tape + count; each++) {
        struct world_datagram copy = *each;
        struct karst_address from = {1, {9}};
        if (each->to != 0)
            continue;
        karst_net_receive(world_net(0), &from, copy.bytes, copy.size, wire.now_us);
        karst_net_receive(world_net(0), &from, copy.bytes, (size_t)tried % copy.size, wire.now_us);
        copy.bytes[copy.size - 1 - (size_t)tried++ % 8] ^= 1;
        karst_net_receive(world_net(0), &from, copy.bytes, copy.size, wire.now_us);
    }
    assert_true(tried > 30);
    assert_int_equal(wire.sent, sent);
    assert_memory_equal(host, &before, sizeof before);
}
