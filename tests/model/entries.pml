/* Entries and hashes over two turns, for four seats whose disks may lose committed records. As in
 * drop.pml, whatever a seat has said may reach any other at any later time, or never.
 *
 * A seat's input for the first turn is 0 or 1, and the hash after that turn is all four inputs.
 * Its entry for the second turn counts only for seats that have the same hash.
 *
 * The search looks for two seats that pass the second turn with different hashes of the first.
 * With FIRST_TURN it looks for two that differ after the first turn. */

#define SEATS 4
#define BIT(index) (1 << (index))

#define STARTED 0
#define ENTERED 1
#define PLAYED_ONE 2
#define PLAYED_TWO 3

byte stage[SEATS], hash[SEATS]; /* what each has recorded */
byte inputs[SEATS];             /* the set of inputs that each has ever given */
int confirmed[SEATS];           /* the set of hashes with which each has ever entered turn two */
byte tears;

#ifdef FIRST_TURN
#define COMPARED PLAYED_ONE
#else
#define COMPARED PLAYED_TWO
#endif

#define WAS_GIVEN(seat, all) (inputs[seat] & BIT(((all) >> (seat)) & 1))
#define AGREES(other) (stage[other] < COMPARED || hash[other] == hash[us])

inline reach(next) {
    stage[us] = next;
    assert(next < COMPARED || (AGREES(0) && AGREES(1) && AGREES(2) && AGREES(3)))
}

inline enter(input) {
    printf("seat %d gives input %d\n", us, input);
    inputs[us] = inputs[us] | BIT(input);
    reach(ENTERED)
}

inline tear(back_to) {
    printf("seat %d goes back to stage %d\n", us, back_to);
    stage[us] = back_to;
    hash[us] = (back_to < PLAYED_ONE -> 0 : hash[us]);
    tears++
}

active [SEATS] proctype seat() {
    byte us = _pid, all;
    do
    :: d_step { stage[us] == STARTED -> enter(0) }
    :: d_step { stage[us] == STARTED -> enter(1) }
    :: atomic { stage[us] == ENTERED && inputs[0] && inputs[1] && inputs[2] && inputs[3] ->
        select(all : 0 .. 15);
        if
        :: WAS_GIVEN(0, all) && WAS_GIVEN(1, all) && WAS_GIVEN(2, all) && WAS_GIVEN(3, all) ->
            printf("seat %d plays turn 1 with inputs %d\n", us, all);
            hash[us] = all;
            confirmed[us] = confirmed[us] | BIT(all);
            reach(PLAYED_ONE)
        :: else
        fi;
        all = 0 }
    :: d_step { stage[us] == PLAYED_ONE &&
                confirmed[0] & confirmed[1] & confirmed[2] & confirmed[3] & BIT(hash[us]) ->
        printf("seat %d plays turn 2\n", us);
        reach(PLAYED_TWO) }
    :: d_step { tears < TEARS && stage[us] > STARTED -> tear(STARTED) }
    :: d_step { tears < TEARS && stage[us] > ENTERED -> tear(ENTERED) }
    :: d_step { tears < TEARS && stage[us] > PLAYED_ONE -> tear(PLAYED_ONE) }
    od
}
