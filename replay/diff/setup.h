/* Lists the differences in what the machines were given: rules, set-ups and inputs. */
#ifndef REPLAY_DIFF_SETUP_H
#define REPLAY_DIFF_SETUP_H

#include "replay/diff/result.h"
#include "replay/playback/playback.h"

/* Each returns whether the headers of these opened playbacks differ, and if so completes the diff.
 * diff_rules() works even on a rules version that this build lacks. */
bool diff_rules(struct diff *diff, const struct playback *playbacks);
bool diff_setups(struct diff *diff, const struct playback *playbacks);

/* For CAUSE_INPUT: lists each seat's input that differs, or else the two steps as a whole. */
void diff_inputs(struct diff *diff);

#endif
