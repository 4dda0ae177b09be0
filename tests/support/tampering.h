/* Simulated parties with one node tampered with, and what diff makes of their recordings. */
#ifndef TESTS_SUPPORT_TAMPERING_H
#define TESTS_SUPPORT_TAMPERING_H

#include "replay/diff/diff.h"
#include "sim/network/simulator.h"
#include "tests/support/games.h"

/* A party of the game's default bots. */
struct scenario party_scenario(const struct karst_game *game, int seats);
/* Plays it, leaves seat0.karst and so on, and says whether it diverged. */
bool party_diverges(const struct scenario *scenario, uint64_t seed);
/* The diff of so many seats' recordings, starting from one. It lasts until the test ends. */
const struct diff *party_diff(const struct scenario *scenario, int first, int count);

struct tamperings {
    int diverged, of_fields;
    int explained; /* with the right turn, seat and root field or call site, from all recordings */
    int guessed;   /* fields whose change is among the candidates from one honest recording */
    double slowest_s;
};

/* Tampers at random with any field, by up to 64 either way, or with the dice, until so many parties
 * have diverged. */
struct tamperings tamper_with(const struct karst_game *game, int divergences);

#endif
