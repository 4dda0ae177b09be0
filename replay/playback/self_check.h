/* The self-check catches state that a game's field list misses.
 *
 * A twin run takes every step a second time, starting from nothing but the state of turn 0 and a
 * snapshot. Whatever a turn wrote outside the fields is thereby lost, and the twin differs as soon
 * as that matters. It listens to events only if the run does not, so it also catches a rule that
 * depends on being listened to, and tells the two faults apart by trying the step the other way. */
#ifndef REPLAY_PLAYBACK_SELF_CHECK_H
#define REPLAY_PLAYBACK_SELF_CHECK_H

#include "replay/playback/verify.h"

/* A zeroed one is ready to begin, and may be closed. */
struct self_check {
    bool omits_turn; /* from its messages, for a caller that names the turn itself */
    struct run twin;
    struct buffer opening; /* the bytes of the state at turn 0 */
    struct buffer snapshot;
    struct watcher watcher;
};

/* Call the first after each run_start(), and the second after each step that run_apply() accepts.
 * A fault is KARST_DIVERGED, with a message that names the turn and the field. */
enum karst_status self_check_begin(struct self_check *self_check, const struct run *run,
                                   struct karst_error *error);
enum karst_status self_check_follow(struct self_check *self_check, const struct run *run,
                                    const struct step *step, struct karst_error *error);
void self_check_close(struct self_check *self_check);

/* Gives a watcher that calls both of those, and that lasts as long as the self-check. */
const struct watcher *self_check_watcher(struct self_check *self_check);

#endif
