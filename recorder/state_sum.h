/* A weighted sum of a state's fields, for the turns that a game with `hash_every` leaves unhashed.
 *
 * It is the sum of weight(i) x value(i) modulo the prime 2^32 - 5, where the turn's count of draws
 * is one more value after the last field. A hash has to read every field, but a sum is brought up
 * to date from the few that changed. And where two sums differ because one field does, the
 * difference says by how much, whichever field that is. It guards against accidents only, and only
 * `karst diff` reads it. Recordings hold these sums, so the weights must never change. */
#ifndef RECORDER_STATE_SUM_H
#define RECORDER_STATE_SUM_H

#include "core/run.h"

#define STATE_SUM_MODULUS INT64_C(4294967291)

/* A zeroed one is closed. */
struct state_sum {
    uint8_t *state;   /* a copy of the one that was last summed */
    uint32_t *owners; /* for each of its bytes, 1 more than the number of its field, or 0 */
    uint32_t total;   /* of that state's fields */
};

/* Prepares for runs that have the fields of this one. False if memory runs out. */
bool state_sum_open(struct state_sum *sum, const struct run *run);
void state_sum_close(struct state_sum *sum);
/* The sum of a run as it stands, at about the cost of a memcmp() of its state. */
uint32_t state_sum_of(struct state_sum *sum, const struct run *run);

/* A number modulo STATE_SUM_MODULUS, from 0 up. */
uint32_t state_sum_reduce(int64_t value);
/* What a field would have to gain, reduced, to take the sum from `ours` to `theirs`. */
uint32_t state_sum_gain(uint32_t field, uint32_t ours, uint32_t theirs);

#endif
