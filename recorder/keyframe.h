/* A keyframe: the state of a game, stored among its steps so that a reader can start from there.
 *
 *     u8 seats, players   the roster: the seats that were ever taken, then a player for each
 *     a zstd frame        run_snapshot()
 *
 * Keyframes are a cache. The digest does not cover them, and a recording needs none of them.
 *
 * One is written after every Nth turn, unless that turn ends the game. N is KEYFRAME_MIN_INTERVAL,
 * or KEYFRAME_MIN_LARGE_INTERVAL in a game with `hash_every`, whose turns are slower; or a turn for
 * every KEYFRAME_FIELDS_A_TURN fields of the state if that is more; it is then rounded up to a turn
 * that has a hash. So a reader replays at most N turns, and keyframes add to a turn, on average, no
 * more than that many compressed fields. N depends on the set-up alone, so a game that was resumed
 * has the same keyframes as one that was not. */
#ifndef RECORDER_KEYFRAME_H
#define RECORDER_KEYFRAME_H

#include "recorder/format.h"

enum {
    KEYFRAME_MIN_INTERVAL = 4096,
    KEYFRAME_MIN_LARGE_INTERVAL = 2048,
    KEYFRAME_FIELDS_A_TURN = 64
};

/* N, as above. */
uint64_t keyframe_interval(const struct run *run);
/* Whether a keyframe follows the step that the run has just taken. */
bool keyframe_is_due(const struct run *run, const struct step *step);
/* Appends the payload of a RECORD_KEYFRAME to `out`. */
void keyframe_encode(const struct run *run, struct buffer *out);

/* The payloads that these two take may be any bytes. */

/* Whether it holds exactly the run's roster and snapshot. */
bool keyframe_matches(const struct run *run, struct cursor payload);
/* Gives the keyframe's state to a run that has scanned the steps before it, the last of which was
 * recorded with `hash`. It is false unless the state is valid, has that hash, and agrees with the
 * scan; the run's state may then have changed, but nothing else has. */
bool keyframe_restore(struct run *run, struct cursor payload, uint64_t hash);

#endif
