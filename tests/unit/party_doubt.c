/* Members that resume from a recording which has lost its end. */
#include "tests/support/net.h"

static void isolate(int node, unsigned from)
{
    net.hosts[node].deaf_to = from;
    FOR_EACH_SEAT (other, from)
        net.hosts[other].deaf_to |= seat_bit(node);
}

static void drop(int node, int seat)
{
    assert_ok(party_drop(party_at(node), net.now_us, seat, &test_error));
}

/* Seats 0 and 1 drop seat 2, which hears nothing of it. Then seat 1's disk loses all of that. */
static void drop_and_forget(void)
{
    net_open(3, PARTY_WIRE);
    net_set_off(3, false);
    isolate(2, 0x3);
    struct writer *disk = &net.hosts[1].recording.writer;
    size_t size = disk->pending.size;
    uint64_t chain = disk->chain;
    drop(0, 2);
    drop(1, 2);
    net_pass(10);
    require(game_at(0)->members == 0x3 && game_at(1)->members == 0x3);
    net_stop(1);
    disk->pending.size = size;
    disk->chain = chain;
}

/* Seat 0 goes on alone, while seats 1 and 2 meet and ask to drop it. */
static void part_ways(bool may_be_cut)
{
    drop_and_forget();
    drop(0, 1);
    require(game_at(0)->members == 0x1);
    net.hosts[1].deaf_to = net.hosts[2].deaf_to = 0x1;
    net.hosts[0].deaf_to = 0x6;
    net.hosts[1].config.recording_may_be_cut = may_be_cut;
    net_resume(1);
    drop(1, 0);
    drop(2, 0);
    net_pass(60);
}

TEST(a_member_that_trusts_a_disk_which_lied_splits_the_party)
{
    part_ways(false);
    assert_int_equal(game_at(2)->members, 0x6);
}

TEST(a_member_in_doubt_does_not_vote_even_after_another_restart_until_its_user_vouches)
{
    part_ways(true);
    require(game_at(1)->in_doubt && game_at(2)->members == 0x7);
    net_stop(1);
    net.hosts[1].config.recording_may_be_cut = false;
    net_resume(1);
    net_pass(60);
    require(game_at(1)->in_doubt && game_at(2)->members == 0x7);
    party_trust_recording(party_at(1), net.now_us);
    net_pass(60);
    assert_int_equal(game_at(2)->members, 0x6);
}

TEST(a_member_that_forgot_a_drop_is_brought_through_it_again)
{
    drop_and_forget();
    net.hosts[1].config.recording_may_be_cut = true;
    net_resume(1);
    require(game_at(1)->members == 0x7);
    net_play_out(300);
    require(game_at(1)->ending == PARTY_FINISHED && game_at(1)->signers == 0x3);
}
