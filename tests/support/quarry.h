/* Quarry, a game for tests with the shape of a real-time one: eight seats that come and go, twenty
 * turns a second in most of which nobody does anything, and 300 KiB of state.
 *
 * Diggers keep going the way that they last turned, and take the stone that they cross, while more
 * falls from the roof. The game lasts for the setting `seconds`. */
#ifndef TESTS_SUPPORT_QUARRY_H
#define TESTS_SUPPORT_QUARRY_H

#include "core/karst.h"

enum { QUARRY_TURNS_A_SECOND = 20, QUARRY_HASH_EVERY = 5 * QUARRY_TURNS_A_SECOND };

extern const struct karst_game quarry_game;

#endif
