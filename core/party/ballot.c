#include "core/party/ballot.h"

/* Those who left can be in no quorum, so members who know of different leavers still cannot find
 * two quorums apart: both would be quorums of the seats that really remain. */
bool ballot_is_quorum(const struct ballot *ballot, unsigned seats)
{
    unsigned voters = ballot->members & ~ballot->left;
    if (!seats || seats & ~voters)
        return false;
    int lead = 2 * seats_count(seats) - seats_count(voters);
    return lead > 0 || (lead == 0 && seats_have(seats, seats_first(voters)));
}

static bool doubt_allows(const struct ballot *ballot, unsigned keep)
{
    return !ballot->in_doubt || keep == (ballot->members & ~ballot->left);
}

/* A partner may have forgotten our vote to keep three, and so made it look dead when it is not. */
static bool partners_allow(const struct ballot *ballot, unsigned keep)
{
    return seats_count(keep) > 2 || !(ballot->partners & ~keep & ~ballot->left);
}

static bool may_cast(const struct ballot *ballot, unsigned keep)
{
    return doubt_allows(ballot, keep) && partners_allow(ballot, keep);
}

static void set_vote(struct ballot *ballot, int seat, uint32_t round, unsigned keep)
{
    ballot->votes[seat].round = round;
    ballot->votes[seat].keep = keep;
    ballot->new_partners |= seats_count(keep) == 3 ? keep : 0;
    ballot->partners |= ballot->new_partners;
}

bool ballot_binds(const struct ballot *ballot, int seat)
{
    const struct vote *own = &ballot->votes[seat];
    if (own->round == 0 || own->keep & (ballot->left | ballot->ahead))
        return false;
    FOR_EACH_SEAT (other, own->keep) {
        const struct vote *vote = &ballot->votes[other];
        if (vote->round > own->round || (vote->round == own->round && vote->keep != own->keep))
            return false;
    }
    return true;
}

bool ballot_carried(const struct ballot *ballot, int seat)
{
    const struct vote *own = &ballot->votes[seat];
    FOR_EACH_SEAT (other, own->keep)
        if (ballot->votes[other].round != own->round || ballot->votes[other].keep != own->keep)
            return false;
    /* Only a forged vote drops nobody. A vote to go on alone carried as it was cast. */
    return own->round > 0 && own->keep != ballot->members &&
           (doubt_allows(ballot, own->keep) || own->keep == seat_bit(seat));
}

/* The largest quorum that all its seats want, or 0. The same requests always give the same one. */
static unsigned best_quorum(const struct ballot *ballot)
{
    unsigned requesters = 0, best = 0;
    FOR_EACH_SEAT (seat, ballot->members & ~ballot->ahead)
        requesters |= ballot->votes[seat].drop_request ? seat_bit(seat) : 0;
    for (unsigned keep = requesters; keep; keep = (keep - 1) & requesters) {
        bool wanted =
            keep != ballot->members && ballot_is_quorum(ballot, keep) && may_cast(ballot, keep);
        FOR_EACH_SEAT (seat, keep)
            wanted &= !(ballot->members & ~keep & ~ballot->votes[seat].drop_request);
        if (wanted && seats_count(keep) >= seats_count(best))
            best = keep;
    }
    return best;
}

bool ballot_cast(struct ballot *ballot, int seat)
{
    if (!ballot->votes[seat].drop_request)
        return false;
    unsigned keep = best_quorum(ballot);
    /* A seat that is bound by a vote which needs us cannot change it, so we cast that vote too. */
    FOR_EACH_SEAT (other, ballot->members) {
        unsigned theirs = ballot->votes[other].keep;
        if (seats_have(theirs, seat) &&
            !(ballot->members & ~theirs & ~ballot->votes[seat].drop_request) &&
            ballot_binds(ballot, other) && may_cast(ballot, theirs))
            keep = theirs;
    }
    if (!seats_have(keep, seat))
        return false;
    /* We vote in the lowest round that none of them has used for another vote. */
    uint32_t round = 0;
    FOR_EACH_SEAT (other, keep) {
        const struct vote *vote = &ballot->votes[other];
        round = (uint32_t)max64(round, vote->round + (other == seat || vote->keep != keep));
    }
    if (round > BALLOT_MAX_ROUND)
        return false;
    set_vote(ballot, seat, round, keep);
    return true;
}

void ballot_recall(struct ballot *ballot, int seat, const struct vote *vote)
{
    ballot->votes[seat].drop_request |= vote->drop_request;
    if (vote->round > 0 && partners_allow(ballot, vote->keep))
        set_vote(ballot, seat, vote->round, vote->keep);
}

struct ballot ballot_next(const struct ballot *ballot, bool is_new_turn)
{
    struct ballot next = {.members = ballot->members, .in_doubt = ballot->in_doubt};
    if (is_new_turn) {
        next.left = ballot->left & next.members;
        next.partners = ballot->new_partners;
    }
    FOR_EACH_SEAT (seat, ballot_leavers(ballot) & ~next.left)
        next.votes[seat].drop_request = seat_bit(seat);
    return next;
}

unsigned ballot_leavers(const struct ballot *ballot)
{
    unsigned leavers = ballot->left;
    FOR_EACH_SEAT (seat, ballot->members)
        leavers |= ballot->votes[seat].drop_request & seat_bit(seat);
    return leavers & ballot->members;
}

/* `left` makes a quorum smaller, which is safe only if no vote of ours can have carried at
 * another seat. Of two members, each can vote only to go on alone. */
void ballot_leave(struct ballot *ballot, int seat)
{
    if ((ballot->in_doubt && seats_count(ballot->members) > 2) || ballot->partners)
        ballot->votes[seat].drop_request |= seat_bit(seat);
    else
        ballot->left |= seat_bit(seat);
}

bool vote_is_newer(const struct vote *vote, const struct vote *known)
{
    return vote->drop_request & ~known->drop_request || vote->round > known->round;
}

void vote_merge(struct vote *known, const struct vote *vote)
{
    known->drop_request |= vote->drop_request;
    if (vote->round > known->round) {
        known->round = vote->round;
        known->keep = vote->keep;
    }
}

void vote_encode(const struct vote *vote, struct buffer *out)
{
    put_u8(out, vote->drop_request | vote->keep << PARTY_MAX_SEATS);
    put_varint(out, vote->round);
}

struct vote vote_decode(struct cursor *in)
{
    unsigned both = get_u8(in);
    struct vote vote = {.drop_request = both & seats_below(PARTY_MAX_SEATS),
                        .keep = both >> PARTY_MAX_SEATS};
    vote.round = (uint32_t)get_varint(in, BALLOT_MAX_ROUND);
    in->failed |= (vote.round == 0) != (vote.keep == 0);
    return vote;
}
