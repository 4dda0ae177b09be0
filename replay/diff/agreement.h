/* Finds which machines agree about one step, with each other and with the referee. */
#ifndef REPLAY_DIFF_AGREEMENT_H
#define REPLAY_DIFF_AGREEMENT_H

#include "replay/diff/result.h"

/* Adds the party's evidence about the step that the referee has just played or refused, and then
 * compares the machines. If they disagree, it sets the cause, the sides and the blame. */
void diff_compare_machines(struct diff *diff);

/* Whether the next step is the same in every file and has no hash to be checked against. That is
 * true of most turns in a game that records few hashes. */
bool diff_can_skip_step(const struct diff *diff);

#endif
