/* The steps of diff_recordings(), between the files that do them. */
#ifndef REPLAY_DIFF_PARTS_H
#define REPLAY_DIFF_PARTS_H

#include "replay/diff/diff.h"
#include "replay/playback/playback.h"

/* diff_setup.c: whether the headers of these opened playbacks differ; if so the diff says how. The
 * first works even on rules that this build lacks. */
bool diff_rules(struct diff *diff, const struct playback *playbacks);
bool diff_setups(struct diff *diff, const struct playback *playbacks);

/* diff_hearing.c: completes the files' accounts of the step that the referee has just taken or
 * refused, and adds those of other seats. If they disagree it sets the cause, sides and blame. */
void diff_hear(struct diff *diff);

/* Whether the next step is the same in every file and there is nothing to check it against, as with
 * most turns of a game that keeps few hashes. */
bool diff_is_routine(const struct diff *diff);

/* diff_cause.c: finds the fields and draws behind a CAUSE_STATE, which may become CAUSE_DRAWS. */
enum karst_status diff_explain(struct diff *diff, int64_t budget, struct karst_error *error);

#endif
