/* Games for tests to play. Runs, pictures and matches are closed when the test ends. */
#ifndef TESTS_SUPPORT_GAMES_H
#define TESTS_SUPPORT_GAMES_H

#include "core/match.h"
#include "core/run.h"
#include "replay/view/picture.h"
#include "tests/support/test.h"

/* A settled set-up, with the defaults of a simulation and then `settings`, as "pits=0 bats=0". */
struct karst_setup test_setup(const struct karst_game *game, const char *settings, int seats,
                              uint64_t seed);
/* A run at turn 0, with events. */
struct run *test_run(const struct karst_game *game, const char *settings, int seats, uint64_t seed);
void test_restart(struct run *run, uint64_t seed);

/* A turn of random legal inputs, which follow from the run's seed and turn. */
struct step test_random_turn(struct run *run);
/* Plays a typed line for every due seat. */
enum karst_status test_type(struct run *run, const char *line);

int64_t test_get(const struct run *run, const char *path);
void test_set(struct run *run, const char *path, int64_t value);
/* The latest step's first event of a kind, or NULL. */
const struct karst_event *test_event(const struct run *run, int kind);
/* A game's own screen, as the program would show it. */
struct picture *test_picture(const struct karst_setup *setup);

/* A match in which every seat is played by `spec`, which names one of `bots`. */
struct match *test_match(const struct karst_setup *setup, const struct karst_bot *const *bots,
                         const char *spec);
/* Has a session closed when the test ends, and returns it. */
struct karst_session *test_defer_close(struct karst_session *session);

#endif
