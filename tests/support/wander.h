/* A classic hunt as long as you like: the hunter peeks at the state, and only walks where it is
 * safe. */
#ifndef TESTS_SUPPORT_WANDER_H
#define TESTS_SUPPORT_WANDER_H

#include "tests/support/games.h"

/* The next turn. Runs with different `whim`s soon take different tunnels. */
struct step wander_turn(const struct run *run, uint64_t whim);
/* Records that many turns of seed 1, and leaves the game unfinished. */
void wander_record(const char *path, uint32_t turns);
/* The same, but after `wandered` turns the hunter only goes to and fro between two rooms. */
void wander_then_pace(const char *path, uint32_t wandered, uint32_t turns);

#endif
