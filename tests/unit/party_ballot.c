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
    return (uint32_t)(dice_bits(dice) % bound);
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
        struct karst_dice dice = dice_open(dice_key(seed, DICE_RADIO), 0);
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
