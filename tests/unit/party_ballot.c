/* The rules of a drop, with every member acting and hearing in any order at all. */
#include "core/party/ballot.h"
#include "tests/support/test.h"

struct voter {
    struct ballot ballot;
    unsigned outcome; /* those with whom it went on, or 0 */
    bool gone;
};

static uint32_t below(struct karst_dice *dice, uint32_t bound)
{
    return (uint32_t)(karst_dice_bits(dice) % bound);
}

static void hear(struct voter *voter, const struct voter *from, int us, int sender)
{
    if (from->outcome == voter->ballot.members) {
        voter->ballot.ahead |= seat_bit(sender);
    } else if (from->outcome) {
        voter->gone |= !seats_have(from->outcome, us);
        voter->outcome = seats_have(from->outcome, us) ? from->outcome : 0;
    } else {
        voter->ballot.left |= from->ballot.left;
        voter->ballot.votes[us].drop_request |= from->ballot.left;
        for (int seat = 0; seat < PARTY_MAX_SEATS; seat++)
            vote_merge(&voter->ballot.votes[seat], &from->ballot.votes[seat]);
    }
}

static void settle(struct voter *voter, int us)
{
    if (!ballot_carried(&voter->ballot, us) && !ballot_binds(&voter->ballot, us))
        ballot_cast(&voter->ballot, us);
    if (ballot_carried(&voter->ballot, us))
        voter->outcome = voter->ballot.votes[us].keep;
    else if (voter->ballot.ahead && !ballot_binds(&voter->ballot, us))
        voter->outcome = voter->ballot.members;
}

static void act(struct voter *voters, int seats, struct karst_dice *dice, bool meddling)
{
    int us = (int)below(dice, (uint32_t)seats), other = (int)below(dice, (uint32_t)seats);
    struct voter *voter = &voters[us];
    uint32_t choice = meddling ? below(dice, 40) : 39;
    bool free = !ballot_binds(&voter->ballot, us);
    if (voter->outcome || voter->gone || us == other)
        return;
    if (choice < 12)
        voter->ballot.votes[us].drop_request |= seat_bit(other);
    else if (choice == 12 && free)
        voter->outcome = voter->ballot.members;
    else if (choice == 13 && free)
        voter->ballot.left |= seat_bit(us);
    else
        hear(voter, &voters[other], us, other);
    voter->gone |= seats_have(voter->ballot.left, us);
    if (!voter->outcome && !voter->gone)
        settle(voter, us);
}

TEST(one_vote_at_most_carries_and_nobody_stays_bound)
{
    int drops = 0, later_rounds = 0;
    for (uint64_t seed = 0; seed < 20000; seed++) {
        struct karst_dice dice = karst_dice_open(karst_dice_key(seed, DICE_RADIO), 0);
        int seats = 2 + (int)below(&dice, 3);
        struct voter voters[PARTY_MAX_SEATS];
        for (int seat = 0; seat < seats; seat++)
            voters[seat] = (struct voter){.ballot.members = seats_below(seats)};
        for (int step = 0; step < 300; step++)
            act(voters, seats, &dice, step < 50);

        unsigned carried = 0;
        for (int seat = 0; seat < seats; seat++) {
            unsigned outcome = voters[seat].outcome;
            if (outcome && outcome != seats_below(seats)) {
                require(!carried || carried == outcome);
                carried = outcome;
            }
            require(outcome || voters[seat].gone || !ballot_binds(&voters[seat].ballot, seat));
            later_rounds += voters[seat].ballot.votes[seat].round > 1;
        }
        FOR_EACH_SEAT (seat, carried)
            assert_int_equal(voters[seat].outcome, carried);
        drops += carried != 0;
    }
    require(drops > 5000 && later_rounds > 100);
}

TEST(half_needs_the_lowest_seat_that_has_not_left)
{
    struct ballot ballot = {.members = 0xf};
    require(ballot_is_quorum(&ballot, 0xe) && ballot_is_quorum(&ballot, 0x9));
    require(!ballot_is_quorum(&ballot, 0xc) && !ballot_is_quorum(&ballot, 0x1));
    ballot = (struct ballot){.members = 0x3};
    require(ballot_is_quorum(&ballot, 0x1) && !ballot_is_quorum(&ballot, 0x2));
    ballot.left = 0x1;
    require(ballot_is_quorum(&ballot, 0x2) && !ballot_is_quorum(&ballot, 0x3));
}

static struct ballot requesting(unsigned members, unsigned drops)
{
    struct ballot ballot = {.members = members};
    FOR_EACH_SEAT (seat, members & ~drops)
        ballot.votes[seat].drop_request = drops;
    return ballot;
}

TEST(a_seat_in_doubt_drops_only_those_who_left_and_leaves_without_shrinking_the_quorum)
{
    struct ballot ballot = requesting(0x7, 0x4);
    ballot.in_doubt = true;
    ballot.votes[1] = (struct vote){0x4, 1, 0x3};
    require(!ballot_cast(&ballot, 0));
    ballot_recall(&ballot, 0, &ballot.votes[1]);
    require(ballot_binds(&ballot, 0) && !ballot_carried(&ballot, 0));
    ballot.left = 0x4;
    require(ballot_carried(&ballot, 0));

    ballot = (struct ballot){.members = 0x7, .in_doubt = true};
    ballot_leave(&ballot, 0);
    require(ballot_leavers(&ballot) == 0x1 && !ballot_is_quorum(&ballot, 0x2));
    ballot = ballot_next(&ballot, true);
    assert_int_equal(ballot_leavers(&ballot), 0x1);
}

TEST(a_seat_that_voted_to_keep_three_drops_none_of_them_for_two_turns)
{
    struct ballot ballot = requesting(0xf, 0x8);
    require(ballot_cast(&ballot, 0));
    for (int turn = 1; turn <= 2; turn++) {
        ballot = ballot_next(&ballot, true);
        ballot.votes[0].drop_request = ballot.votes[1].drop_request = 0xc;
        assert_int_equal(ballot_cast(&ballot, 0), turn == 2);
    }
}
