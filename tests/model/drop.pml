/* Turns, leaving and the drop vote, for up to four seats whose disks may lose committed records.
 * docs/protocol-model.md says what is abstracted, and why that loses no split.
 *
 * A split needs two votes that both carry. The search begins by choosing those two, A and B, in
 * every possible way, and then follows only what bears on them. Any other vote counts only for
 * making A or B dead, so rounds need no bound.
 *
 * Whatever a seat has said may reach any other seat at any later time, or never, and may be
 * forgotten again. That covers loss, delay, partial frames, every topology, and crashes.
 *
 * TEARS is how many times in all a seat may lose the end of its recording, which puts it in doubt.
 * The rules that guard against this are on, unless RELEASE_1_0 turns off all of them or one of
 * these turns off one:
 *
 *     DOUBT_VOTES       a seat in doubt may vote to drop a seat that has not left
 *     DOUBT_COUNTS      it may find by itself that such a vote has carried
 *     DOUBT_ANNOUNCES   it announces that it leaves
 *     DROPS_PARTNERS    a seat that voted to keep three may then vote for fewer without one of them
 *     LEAVES_PARTNERS   it announces that it leaves
 *
 * These change the question:
 *
 *     HEARING_IS_ENOUGH   doubt ends once every member is heard at the same position
 *     LEAVERS_COUNT       a side may count a seat that announced leaving, and forgot
 *     DEEP_TEARS          one tear may lose both a drop and the turn before it
 *     CHAIN_SPLIT         only {0, 1, 2} against {2, 3} counts, after seats 1 and 2 both tore
 *     MEMBERS             only a party of this size is searched
 *     B_IS                only this timing of B is searched, which takes less memory */

#ifdef RELEASE_1_0
#define DOUBT_VOTES
#define DOUBT_COUNTS
#define DOUBT_ANNOUNCES
#define DROPS_PARTNERS
#define LEAVES_PARTNERS
#endif

/* A set of seats is a mask, as in core/party. */
#define BIT(seat) (1 << (seat))
#define HAS(seats, seat) (((seats) >> (seat)) & 1)
#define COUNT(seats) (HAS(seats, 0) + HAS(seats, 1) + HAS(seats, 2) + HAS(seats, 3))
#define LOWEST(seats) ((seats) & -(seats))

/* ---- The two votes --------------------------------------------------------------------------- */

mtype = { same_round, later_round, next_turn };
mtype b_is; /* when B is cast, compared with A */
byte members, keep_a, keep_b;

/* ---- What has ever been said ----------------------------------------------------------------- */

byte voted_a, voted_b, left;
byte sure_a, sure_b;     /* has been in a smaller group of three, and not in doubt */
byte quit_a, quit_b;     /* has announced there that it leaves */
bool dead_a, dead_b;     /* a seat that it keeps has cast a rival vote, played the turn, or left */

/* ---- What each seat has recorded ------------------------------------------------------------- */

/* A recording is a set of these records, which can only be written in this order. */
#define VOTE_A 1
#define PAST_A 2 /* another vote of A's turn, from A's round on but before B's */
#define TURN 4   /* A's turn, if B is at the next */
#define VOTE_B 8
#define PAST_B 16 /* another vote from B's round on, or B's turn */
#define LEFT 32
#define GROUP_A 64
#define GROUP_B 128
#define FROM(record) (256 - (record))

byte records[4];
byte doubt, tears;
byte past_in_doubt; /* it was in doubt when it wrote its last PAST record */

#define BEFORE(seat, record) (records[seat] < (record))
#define LAST_IS(seat, record) (!BEFORE(seat, record) && BEFORE(seat, 2 * (record)))
#define WITH(seat, any) ((records[seat] & (any)) -> BIT(seat) : 0)
#define SEATS_WITH(any) (WITH(0, any) | WITH(1, any) | WITH(2, any) | WITH(3, any))

/* ---- The rules of core/party/ballot.c -------------------------------------------------------- */

#define IS_QUORUM(seats, voters) \
    (2 * COUNT(seats) > COUNT(voters) || \
     (2 * COUNT(seats) == COUNT(voters) && ((seats) & LOWEST(voters))))

/* A seat is freest to vote if it knows of every leaver outside the vote, and of none inside. */
#define VOTERS(keep) (members & ~(left & ~(keep)))
#define IS_BOUND(seat) ((LAST_IS(seat, VOTE_A) && !dead_a) || (LAST_IS(seat, VOTE_B) && !dead_b))
#define IS_SAFE(seat, keep) (!HAS(doubt, seat) || VOTERS(keep) == (keep))

#ifdef DOUBT_VOTES
#define MAY_CAST(seat, keep) true
#else
#define MAY_CAST(seat, keep) IS_SAFE(seat, keep)
#endif

#ifdef DOUBT_COUNTS
#define MAY_COUNT(seat, keep) true
#else
#define MAY_COUNT(seat, keep) (IS_SAFE(seat, keep) || COUNT(keep) == 1)
#endif

#ifdef DOUBT_ANNOUNCES
#define MAY_ANNOUNCE(seat, among) true
#else
#define MAY_ANNOUNCE(seat, among) (!HAS(doubt, seat) || COUNT(among) < 3)
#endif

#ifdef DROPS_PARTNERS
#define KEEPS_PARTNERS(seat) true
#else
#define KEEPS_PARTNERS(seat) \
    (!(records[seat] & VOTE_A) || COUNT(keep_a) < 3 || COUNT(keep_b) > 2 || \
     !(keep_a & ~keep_b & ~left))
#endif

#ifdef LEAVES_PARTNERS
#define HAS_PARTNERS(seat) false
#else
#define HAS_PARTNERS(seat) \
    (((records[seat] & VOTE_A) && COUNT(keep_a) == 3) || \
     ((records[seat] & VOTE_B) && COUNT(keep_b) == 3))
#endif

#define MAY_VOTE(seat, keep) \
    (HAS(keep, seat) && !IS_BOUND(seat) && IS_QUORUM(keep, VOTERS(keep)) && MAY_CAST(seat, keep))
#define B_IS_OPEN(seat) \
    (b_is == same_round -> BEFORE(seat, VOTE_A) : \
     (b_is == later_round -> BEFORE(seat, VOTE_B) : LAST_IS(seat, TURN)))
#define SEES_CARRY(seat, vote, voted, keep) \
    (LAST_IS(seat, vote) && voted == keep && MAY_COUNT(seat, keep))

/* A seat follows a smaller group if its last vote, of whatever round, keeps the same seats. A vote
 * that the model does not follow may be such a one, unless doubt forbade it. */
#define MAY_FOLLOW(seat, group, keep, rival) \
    (SEATS_WITH(group) && HAS(keep, seat) && BEFORE(seat, LEFT) && !LAST_IS(seat, rival) && \
     (!HAS(past_in_doubt, seat) || MAY_CAST(seat, keep)))

/* ---- Splitting ------------------------------------------------------------------------------- */

#ifdef LEAVERS_COUNT
#define STAYERS members
#else
#define STAYERS (members & ~left & ~quit_a & ~quit_b)
#endif

#define NOW_IN(group) (SEATS_WITH(group) & STAYERS)

/* A group goes on if those in it now are a quorum of it. So does one seat of three that may have
 * dropped the third with the help of another, and then dropped that helper or seen it leave. */
#define GOES_ON(now, keep, sure, quit) \
    ((now) && (IS_QUORUM(now, keep & ~quit) || \
               (((now) & sure) && ((sure & ~(now)) > LOWEST(now) || (sure & quit)))))
#define A_GOES_ON GOES_ON(NOW_IN(GROUP_A), keep_a, sure_a, quit_a)
#define B_GOES_ON GOES_ON(NOW_IN(GROUP_B), keep_b, sure_b, quit_b)

#ifdef CHAIN_SPLIT
#define GROUPS_ARE(a, b) (keep_a == a && keep_b == b)
#define IS_SPLIT \
    (A_GOES_ON && B_GOES_ON && (GROUPS_ARE(7, 12) || GROUPS_ARE(12, 7)) && doubt == 6 && \
     left < BIT(2) && !quit_a && !quit_b)
#else
#define IS_SPLIT (A_GOES_ON && B_GOES_ON)
#endif

/* ---- Leaving out what cannot lead to a split ------------------------------------------------- */

#define PAST_A_MATTERS(seat) (b_is != same_round && HAS(keep_a, seat))
#define TURN_MATTERS(seat) (b_is == next_turn && HAS(keep_a | keep_b, seat))
#define PAST_B_MATTERS(seat) \
    (b_is == same_round -> HAS(keep_a | keep_b, seat) : \
     HAS(keep_b, seat) && (b_is == later_round || records[seat] & TURN))

/* Each of these seats has passed a vote that it must yet cast, and so needs a tear. */
#define TOO_FAR \
    ((keep_a & ~voted_a & SEATS_WITH(FROM(VOTE_A))) | \
     (keep_b & ~voted_b & SEATS_WITH(FROM(b_is == same_round -> VOTE_A : VOTE_B))))

/* ---- A seat ---------------------------------------------------------------------------------- */

#ifdef DEEP_TEARS
#define IS_TOO_DEEP(seat, record) false
#else
#define IS_TOO_DEEP(seat, record) \
    (record <= TURN && records[seat] & TURN && records[seat] & GROUP_B)
#endif

#define MAY_LOSE(seat, record) \
    (tears < TEARS && records[seat] & record && !IS_TOO_DEEP(seat, record))

inline write(record) {
    records[us] = records[us] | record;
    dead_a = dead_a || (HAS(keep_a, us) && record > VOTE_A && record <= LEFT);
    dead_b = dead_b || (HAS(keep_b, us) && (record == PAST_B || record == LEFT ||
                                            (record == VOTE_A && b_is == same_round)));
    past_in_doubt = past_in_doubt & ~BIT(us);
    if
    :: (record == PAST_A || record == PAST_B) && HAS(doubt, us) ->
        past_in_doubt = past_in_doubt | BIT(us)
    :: else
    fi;
    assert(!IS_SPLIT)
}

inline tear(first_lost) {
    printf("seat %d loses records %d\n", us, records[us] & FROM(first_lost));
    records[us] = records[us] & ~FROM(first_lost);
    past_in_doubt = past_in_doubt & ~BIT(us);
    doubt = doubt | BIT(us);
    tears++
}

proctype seat(byte us) provided (COUNT(TOO_FAR) <= TEARS - tears) {
    do
    :: d_step { BEFORE(us, VOTE_A) && MAY_VOTE(us, keep_a) ->
        printf("seat %d votes for A\n", us);
        voted_a = voted_a | BIT(us);
        write(VOTE_A) }
    :: d_step { B_IS_OPEN(us) && MAY_VOTE(us, keep_b) && KEEPS_PARTNERS(us) ->
        printf("seat %d votes for B\n", us);
        voted_b = voted_b | BIT(us);
        write(VOTE_B) }

    :: d_step { BEFORE(us, VOTE_A) && HAS(voted_a, us) ->
        printf("seat %d reads its forgotten vote for A\n", us);
        write(VOTE_A) }
    :: d_step { B_IS_OPEN(us) && HAS(voted_b, us) && KEEPS_PARTNERS(us) ->
        printf("seat %d reads its forgotten vote for B\n", us);
        write(VOTE_B) }

    :: d_step { BEFORE(us, PAST_A) && !IS_BOUND(us) && PAST_A_MATTERS(us) ->
        printf("seat %d goes past A\n", us);
        write(PAST_A) }
    :: d_step { BEFORE(us, TURN) && !IS_BOUND(us) && TURN_MATTERS(us) ->
        printf("seat %d plays the turn\n", us);
        write(TURN) }
    :: d_step { BEFORE(us, PAST_B) && !IS_BOUND(us) && PAST_B_MATTERS(us) ->
        printf("seat %d goes past B\n", us);
        write(PAST_B) }
    :: d_step { BEFORE(us, LEFT) && !IS_BOUND(us) && MAY_ANNOUNCE(us, members) &&
                !HAS_PARTNERS(us) ->
        printf("seat %d leaves\n", us);
        left = left | BIT(us);
        write(LEFT) }

    :: d_step { SEES_CARRY(us, VOTE_A, voted_a, keep_a) ||
                (MAY_FOLLOW(us, GROUP_A, keep_a, VOTE_B) && !(records[us] & TURN)) ->
        printf("seat %d joins group A\n", us);
        sure_a = sure_a | (COUNT(keep_a) == 3 -> BIT(us) & ~doubt : 0);
        write(GROUP_A) }
    :: d_step { SEES_CARRY(us, VOTE_B, voted_b, keep_b) ||
                (MAY_FOLLOW(us, GROUP_B, keep_b, VOTE_A) &&
                 (b_is != next_turn || records[us] & TURN)) ->
        printf("seat %d joins group B\n", us);
        sure_b = sure_b | (COUNT(keep_b) == 3 -> BIT(us) & ~doubt : 0);
        write(GROUP_B) }

    :: d_step { LAST_IS(us, GROUP_A) && COUNT(keep_a) > 1 && MAY_ANNOUNCE(us, keep_a) ->
        printf("seat %d leaves group A\n", us);
        quit_a = quit_a | BIT(us);
        assert(!IS_SPLIT) }
    :: d_step { LAST_IS(us, GROUP_B) && COUNT(keep_b) > 1 && MAY_ANNOUNCE(us, keep_b) ->
        printf("seat %d leaves group B\n", us);
        quit_b = quit_b | BIT(us);
        assert(!IS_SPLIT) }

    :: d_step { MAY_LOSE(us, VOTE_A) -> tear(VOTE_A) }
    :: d_step { MAY_LOSE(us, PAST_A) -> tear(PAST_A) }
    :: d_step { MAY_LOSE(us, TURN) -> tear(TURN) }
    :: d_step { MAY_LOSE(us, VOTE_B) -> tear(VOTE_B) }
    :: d_step { MAY_LOSE(us, PAST_B) -> tear(PAST_B) }
    :: d_step { MAY_LOSE(us, (LEFT | GROUP_A | GROUP_B)) -> tear(LEFT) }

#ifdef HEARING_IS_ENOUGH
    :: d_step { HAS(doubt, us) && b_is != next_turn && !SEATS_WITH(FROM(PAST_B)) ->
        printf("seat %d has heard every member\n", us);
        doubt = doubt & ~BIT(us) }
#endif
    od
}

init {
    byte us;
    atomic {
#ifdef MEMBERS
        members = BIT(MEMBERS) - 1;
#else
        if
        :: members = 15
        :: members = 7
        :: members = 3
        fi;
#endif
#ifdef B_IS
        b_is = B_IS;
#else
        if
        :: b_is = same_round
        :: b_is = later_round
        :: b_is = next_turn
        fi;
#endif
        select(keep_a : 1 .. members - 1);
        select(keep_b : 1 .. members - 1);
        printf("members %d; A keeps %d; B keeps %d, %e\n", members, keep_a, keep_b, b_is);
        /* Votes of one turn that keep the same seats make one group. */
        do
        :: HAS(members, us) && (keep_a != keep_b || b_is == next_turn) ->
            run seat(us);
            us++
        :: else -> break
        od
    }
}
