/* A hunt that end-to-end tests know by heart. */
#ifndef TESTS_SUPPORT_HUNTS_H
#define TESTS_SUPPORT_HUNTS_H

#include "tests/support/shell.h"

/* With --seed 4 the hunter starts in room 8, is carried about by bats, kills the wumpus on turn 7
 * and falls into a pit on turn 10. */
#define HUNT_TO_TURN_4 "m 9\nm 8\nm 9\nm 6\n"
#define HUNT_FROM_TURN_5 "m 9\nm 14\ns 13\nm 6\nm 7\nm 8\n"
#define HUNT HUNT_TO_TURN_4 HUNT_FROM_TURN_5

/* Runs `karst play FLAGS` with some typed lines. It must succeed. */
struct ran play_typing(const char *typed, const char *flags);
/* The digest of a recording, which must verify, though it may be unfinished. */
const char *digest_of(const char *path);
/* The same, where `karst` is the program with its flags, as in "karst --load pig.so". */
const char *digest_by(const char *karst, const char *path);
/* The digest of a new recording of some typed lines. */
const char *digest_after(const char *typed, const char *flags);

#endif
